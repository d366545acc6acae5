// One solution's results, and whether they still hold. This file knows nothing of VS Code.
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import {
  type CheckOptions,
  checkSolution,
  compareSolution,
  listSourceFiles,
  traceSolution,
  type Verdict,
} from '../../check';
import type { Trace } from '../../trace/trace';
import type { StopRule } from '../../engine/outcome';

/** What only the editor knows. */
export interface EditorFacts {
  isTrusted(): boolean;
  isUnsaved(path: string): boolean;
  stopRule(path: string): StopRule;
  python(path: string): Promise<string | undefined>;
}

/** A board's grid to try a solution on, under the stop rule that the board shows. */
export interface BoardGrid {
  uri: string;
  grid: number[][];
  stop: StopRule;
}

/**
 * A result is `edited` while one of its files has unsaved changes. It is `obsolete`, for good, once
 * a file on disk, the stop rule or the board differs from what was checked.
 */
export type Freshness = 'current' | 'edited' | 'obsolete';

export interface SolutionResult {
  readonly verdict: Verdict;
  /** Set if this is a comparison on one grid. */
  readonly board: BoardGrid | undefined;
  readonly freshness: Freshness;
}

/** A hash of each of a solution's files, by path. A file's time may survive a change, as in a copy. */
type Fingerprint = Map<string, string>;

/** A check or a comparison. It has its freshness from the start, as files may change while it runs. */
interface CheckTask {
  board: BoardGrid | undefined;
  stop: StopRule;
  files: Promise<Fingerprint>;
  freshness: Freshness;
  controller: AbortController;
  /** The result of the newer task that cancelled this one. */
  replacement?: Promise<SolutionResult | undefined>;
}

/** The tasks of one kind: the last that finished, and the one whose result will replace it. */
interface Slot {
  finished?: CheckTask & SolutionResult;
  running?: CheckTask;
}

export class TrackedSolution {
  private readonly check: Slot = {};
  private readonly comparison: Slot = {};
  private lastToFinish = this.check;
  private readonly lifetime = new AbortController();

  constructor(
    readonly path: string,
    private readonly editor: EditorFacts,
    private readonly onChange: () => void,
  ) {}

  /** The last result on the checker's own grids. */
  get checked(): SolutionResult | undefined {
    return this.check.finished;
  }

  /** The last result of a check or a comparison. */
  get latest(): SolutionResult | undefined {
    return this.lastToFinish.finished;
  }

  get isChecking(): boolean {
    return !!this.check.running;
  }

  /** Whether a check or a comparison is running. */
  get isJudging(): boolean {
    return this.isChecking || !!this.comparison.running;
  }

  /** Whether the files that are on disk have no check yet, finished or running. */
  get needsCheck(): boolean {
    const newest = this.check.running ?? this.check.finished;
    return !newest || newest.freshness === 'obsolete';
  }

  get stopRule(): StopRule {
    return this.editor.stopRule(this.path);
  }

  private get tasks(): CheckTask[] {
    const all = [this.check, this.comparison].flatMap((slot) => [slot.finished, slot.running]);
    return all.filter((task) => task !== undefined);
  }

  /**
   * Checks the files as they are on disk, or compares them on a board's grid. If a second call comes
   * in the meantime, both get its result. Undefined if it is cancelled.
   */
  judge(board?: BoardGrid, cancel?: AbortSignal): Promise<SolutionResult | undefined> {
    const slot = board ? this.comparison : this.check;
    const previous = slot.running;
    slot.running = {
      board,
      stop: board?.stop ?? this.stopRule,
      files: fingerprint(this.path),
      freshness: 'current',
      controller: new AbortController(),
    };
    const result = this.perform(slot.running, slot, cancel);
    if (previous) {
      previous.replacement = result;
      previous.controller.abort();
    }
    this.onChange();
    return result;
  }

  async trace(subject: Parameters<typeof traceSolution>[1], stop: StopRule): Promise<Trace> {
    return traceSolution(this.path, subject, await this.options(stop, this.lifetime.signal));
  }

  async fileEdited(path: string): Promise<void> {
    for (const task of this.tasks) {
      if ((await task.files).has(path)) this.setFreshness(task, 'edited');
    }
  }

  boardEdited(uri: string): void {
    for (const task of this.tasks) {
      if (task.board?.uri === uri) this.setFreshness(task, 'obsolete');
    }
  }

  /** Works out each result's freshness again, from the disk and the settings as they are now. */
  async refresh(): Promise<void> {
    for (const task of this.tasks) {
      if (task.freshness === 'obsolete') continue;
      const checked = await task.files;
      const isSameCode = isDeepStrictEqual(checked, await fingerprint(this.path));
      const isSameRule = task.stop === (task.board?.stop ?? this.stopRule);
      this.setFreshness(task, isSameCode && isSameRule ? this.readFreshness(checked) : 'obsolete');
    }
  }

  dispose(): void {
    this.lifetime.abort();
    for (const task of this.tasks) task.freshness = 'obsolete';
  }

  private async perform(
    task: CheckTask,
    slot: Slot,
    cancel?: AbortSignal,
  ): Promise<SolutionResult | undefined> {
    const signals = [task.controller.signal, this.lifetime.signal];
    if (cancel) signals.push(cancel);
    const signal = AbortSignal.any(signals);
    try {
      this.setFreshness(task, this.readFreshness(await task.files));
      const options = await this.options(task.stop, signal);
      const verdict = await (task.board
        ? compareSolution(this.path, task.board.grid, options)
        : checkSolution(this.path, options));
      signal.throwIfAborted();
      slot.finished = Object.assign(task, { verdict });
      this.lastToFinish = slot;
      return slot.finished;
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      if (slot.running === task) slot.running = undefined;
      this.onChange();
    }
    return task.replacement;
  }

  private readFreshness(files: Fingerprint): Freshness {
    return [...files.keys()].some((path) => this.editor.isUnsaved(path)) ? 'edited' : 'current';
  }

  private setFreshness(task: CheckTask, freshness: Freshness): void {
    if (task.freshness === freshness || task.freshness === 'obsolete') return;
    task.freshness = freshness;
    this.onChange();
  }

  private async options(stop: StopRule, signal: AbortSignal): Promise<CheckOptions> {
    if (!this.editor.isTrusted()) {
      throw new Error('Checking a solution runs its code, so it needs a trusted workspace.');
    }
    return { stop, signal, python: await this.editor.python(this.path) };
  }
}

async function fingerprint(solution: string): Promise<Fingerprint> {
  const hashes: Fingerprint = new Map();
  for (const path of await listSourceFiles(solution)) {
    const bytes = await readFile(path).catch(() => '');
    hashes.set(path, createHash('sha256').update(bytes).digest('hex'));
  }
  return hashes;
}
