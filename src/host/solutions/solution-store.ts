// The one owner of which solutions there are, and of their results. It knows nothing of VS Code:
// workspace-events.ts tells it what happens, and the Testing view, CodeLens and reports show it.
import { stat } from 'node:fs/promises';
import { basename, dirname, isAbsolute, relative, sep } from 'node:path';
import { searchForSolutions } from '../../check';
import { type EditorFacts, TrackedSolution } from './tracked-solution';

export interface StoreEvent {
  /**
   * `scanned`: it has just been found, or looked at again on disk.
   * `updated`: a check has started or ended, or a result's freshness has changed.
   */
  kind: 'scanned' | 'updated' | 'removed';
  solution: TrackedSolution;
}

export class SolutionStore {
  private readonly solutions = new Map<string, TrackedSolution>();
  private readonly listeners = new Set<(event: StoreEvent) => void>();
  private readonly unscanned = new Set<string>();
  private scanning = Promise.resolve();

  constructor(private readonly editor: EditorFacts) {}

  get all(): TrackedSolution[] {
    return [...this.solutions.values()];
  }

  onDidChange(listener: (event: StoreEvent) => void): { dispose(): void } {
    this.listeners.add(listener);
    return { dispose: () => void this.listeners.delete(listener) };
  }

  find(path: string): TrackedSolution | undefined {
    return this.solutions.get(path);
  }

  /** Takes a file for a solution, whatever it holds, because the user has chosen it. */
  async track(path: string): Promise<TrackedSolution> {
    if (!(await isFile(path))) throw new Error(`${basename(path)} was not found. Save it first.`);
    return this.find(path) ?? this.add(path);
  }

  /** An editor has unsaved changes to this file. */
  async fileEdited(path: string): Promise<void> {
    await Promise.all(this.all.map((solution) => solution.fileEdited(path)));
  }

  boardEdited(uri: string): void {
    for (const solution of this.all) solution.boardEdited(uri);
  }

  /**
   * Looks at a file or a folder that may have been made, saved, reverted, replaced or deleted. Only
   * what is on disk counts, so it does no harm to hear of a change late, or twice.
   */
  scan(path: string): Promise<void> {
    this.unscanned.add(path);
    // Scans take turns, and the paths that come during one are scanned together in the next.
    const next = (): Promise<void> => this.scanWaitingPaths();
    this.scanning = this.scanning.then(next, next);
    return this.scanning;
  }

  /**
   * Drops the solutions at a path without looking at the disk. On Windows, `A1.py` still seems to
   * exist after it is renamed to `a1.py`, so a scan would keep it.
   */
  forget(path: string): void {
    for (const solution of this.all) {
      if (isWithin(solution.path, path)) this.remove(solution);
    }
  }

  dispose(): void {
    this.listeners.clear();
    for (const solution of this.all) solution.dispose();
  }

  private async scanWaitingPaths(): Promise<void> {
    const paths = [...this.unscanned];
    this.unscanned.clear();
    for (const solution of this.all) {
      if (paths.some((path) => mayAffect(path, solution))) await this.refresh(solution);
    }
    for (const path of await findSolutions(paths.filter((path) => !this.find(path)))) {
      if (!this.find(path)) this.add(path);
    }
  }

  private async refresh(solution: TrackedSolution): Promise<void> {
    if (await isFile(solution.path)) {
      await solution.refresh();
      this.emit({ kind: 'scanned', solution });
    } else {
      this.remove(solution);
    }
  }

  private add(path: string): TrackedSolution {
    const solution: TrackedSolution = new TrackedSolution(path, this.editor, () =>
      this.emit({ kind: 'updated', solution }),
    );
    this.solutions.set(path, solution);
    this.emit({ kind: 'scanned', solution });
    return solution;
  }

  private remove(solution: TrackedSolution): void {
    if (this.find(solution.path) !== solution) return;
    this.solutions.delete(solution.path);
    solution.dispose();
    this.emit({ kind: 'removed', solution });
  }

  /** A solution that has been removed sends no more events, even when its last check ends. */
  private emit(event: StoreEvent): void {
    if (event.kind !== 'removed' && this.find(event.solution.path) !== event.solution) return;
    for (const listener of this.listeners) listener(event);
  }
}

/** Whether a path is this file or folder, or lies in it. */
export function isWithin(path: string, outer: string): boolean {
  const route = relative(outer, path);
  return route.split(sep)[0] !== '..' && !isAbsolute(route);
}

/**
 * A change matters if it is in the solution's folder, from which it imports. It also matters if it
 * is to a folder above, because deleting a folder gives one event and none for the files in it.
 */
function mayAffect(path: string, solution: TrackedSolution): boolean {
  return isWithin(path, dirname(solution.path)) || isWithin(solution.path, path);
}

/** The solutions that are among these files, or in these folders. */
async function findSolutions(paths: string[]): Promise<string[]> {
  const files = new Set(paths.filter((path) => /\.py$/i.test(path)));
  const found: string[] = [];
  // Only its neighbours can tell a solution from a helper, so a file's whole folder is read.
  for (const folder of new Set([...files].map((file) => dirname(file)))) {
    found.push(...(await searchForSolutions(folder, 0)).filter((path) => files.has(path)));
  }
  for (const path of paths) found.push(...(await searchForSolutions(path)));
  return found;
}

async function isFile(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isFile() ?? false;
}
