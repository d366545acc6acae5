// One solution's results, and whether they still hold. This file knows nothing of VS Code.
import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { isDeepStrictEqual } from 'node:util';
import {
  type CheckOptions,
  checkSolution,
  compareSolution,
  filesOf,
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

export interface CheckResult {
  readonly verdict: Verdict;
  /** Set if this is a comparison on one grid. */
  readonly board: BoardGrid | undefined;
  readonly freshness: Freshness;
}

/** A hash of each of a solution's files, by path. A file's time may survive a change, as in a copy. */
type Fingerprint = Map<string, string>;

/** A check or a comparison. It has its freshness from the start, as files may change while it runs. */
interface Job {
  board: BoardGrid | undefined;
  stop: StopRule;
  files: Promise<Fingerprint>;
  freshness: Freshness;
  controller: AbortController;
  /** The result of the newer job that cancelled this one. */
  replacement?: Promise<CheckResult | undefined>;
}

/** The jobs of one kind: the last that finished, and the one whose result will replace it. */
interface Slot {
  finished?: Job & CheckResult;
  running?: Job;
}

export class TrackedSolution {
  private readonly check: Slot = {};
  private readonly comparison: Slot = {};
  private lastToFinish = this.check;
  private readonly lifetime = new AbortController();

  constructor(
    readonly path: string,
    private readonly editor: EditorFacts,
    private readonly announce: () => void,
  ) {}

  /** The last result on the checker's own grids. */
  get checked(): CheckResult | undefined {
    return this.check.finished;
  }

  /** The last result of a check or a comparison. */
  get latest(): CheckResult | undefined {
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

  private get jobs(): Job[] {
    const all = [this.check, this.comparison].flatMap((slot) => [slot.finished, slot.running]);
    return all.filter((job) => job !== undefined);
  }

  /**
   * Checks the files as they are on disk, or compares them on a board's grid. If a second call comes
   * in the meantime, both get its result. Undefined if it is cancelled.
   */
  judge(board?: BoardGrid, cancel?: AbortSignal): Promise<CheckResult | undefined> {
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
    this.announce();
    return result;
  }

  async trace(subject: Parameters<typeof traceSolution>[1], stop: StopRule): Promise<Trace> {
    return traceSolution(this.path, subject, await this.options(stop, this.lifetime.signal));
  }

  async fileEdited(path: string): Promise<void> {
    for (const job of this.jobs) {
      if ((await job.files).has(path)) this.setFreshness(job, 'edited');
    }
  }

  boardEdited(uri: string): void {
    for (const job of this.jobs) {
      if (job.board?.uri === uri) this.setFreshness(job, 'obsolete');
    }
  }

  /** Holds each result against the disk and the settings as they are now. */
  async refresh(): Promise<void> {
    for (const job of this.jobs) {
      if (job.freshness === 'obsolete') continue;
      const checked = await job.files;
      const isSameCode = isDeepStrictEqual(checked, await fingerprint(this.path));
      const isSameRule = job.stop === (job.board?.stop ?? this.stopRule);
      this.setFreshness(job, isSameCode && isSameRule ? this.freshnessOf(checked) : 'obsolete');
    }
  }

  dispose(): void {
    this.lifetime.abort();
    for (const job of this.jobs) job.freshness = 'obsolete';
  }

  private async perform(
    job: Job,
    slot: Slot,
    cancel?: AbortSignal,
  ): Promise<CheckResult | undefined> {
    const signal = AbortSignal.any(
      [job.controller.signal, this.lifetime.signal, cancel ?? []].flat(),
    );
    try {
      this.setFreshness(job, this.freshnessOf(await job.files));
      const options = await this.options(job.stop, signal);
      const verdict = await (job.board
        ? compareSolution(this.path, job.board.grid, options)
        : checkSolution(this.path, options));
      signal.throwIfAborted();
      slot.finished = Object.assign(job, { verdict });
      this.lastToFinish = slot;
      return slot.finished;
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      if (slot.running === job) slot.running = undefined;
      this.announce();
    }
    return job.replacement;
  }

  private freshnessOf(files: Fingerprint): Freshness {
    return [...files.keys()].some((path) => this.editor.isUnsaved(path)) ? 'edited' : 'current';
  }

  private setFreshness(job: Job, freshness: Freshness): void {
    if (job.freshness === freshness || job.freshness === 'obsolete') return;
    job.freshness = freshness;
    this.announce();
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
  for (const path of await filesOf(solution)) {
    const bytes = await readFile(path).catch(() => '');
    hashes.set(path, createHash('sha256').update(bytes).digest('hex'));
  }
  return hashes;
}
