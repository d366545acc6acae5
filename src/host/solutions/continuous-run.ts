// Decides when a continuous run checks which solutions. This file knows nothing of VS Code.
import { join, relative } from 'node:path';
import { isWithin } from './solution-store';
import type { TrackedSolution } from './tracked-solution';

export class ContinuousRun {
  /** A file that is renamed, or deleted and made again, is a new solution. So the run goes by path. */
  private readonly paths: Set<string>;
  private readonly waiting = new Set<TrackedSolution>();
  private isBusy = false;

  /** @param isRequested Whether the user's request covers a solution, which may be a new one. */
  constructor(
    solutions: TrackedSolution[],
    private readonly isRequested: (solution: TrackedSolution) => boolean,
    private readonly runChecks: (solutions: TrackedSolution[]) => Promise<void>,
  ) {
    this.paths = new Set(solutions.map(({ path }) => path));
  }

  /** Does this work, and then checks the solutions that have changed in the meantime. */
  async start(work: () => Promise<void>): Promise<void> {
    this.isBusy = true;
    try {
      await work();
    } finally {
      this.isBusy = false;
    }
    await this.checkWaiting();
  }

  followRename(from: string, to: string): void {
    const moved = [...this.paths].filter((path) => isWithin(path, from));
    for (const path of moved) this.paths.add(join(to, relative(from, path)));
  }

  /** Call this when a solution has been looked at on disk. */
  async recheck(solution: TrackedSolution): Promise<void> {
    if (!solution.needsCheck) return;
    if (!this.paths.has(solution.path) && !this.isRequested(solution)) return;
    // A check of old text is replaced at once. Others wait, or a class would all run together.
    if (solution.isChecking) return this.runChecks([solution]);
    this.waiting.add(solution);
    if (!this.isBusy) await this.checkWaiting();
  }

  private async checkWaiting(): Promise<void> {
    const due = [...this.waiting].filter((solution) => solution.needsCheck);
    this.waiting.clear();
    if (due.length > 0) await this.start(() => this.runChecks(due));
  }
}
