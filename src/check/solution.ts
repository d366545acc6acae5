import { basename, dirname, join } from 'node:path';
import { listed } from '../engine/words';
import { type Fault, findFault } from './fault';
import { MAX_QUEUED, MAX_RUN_CELLS, MAX_STEPS, MEGABYTES, SECONDS } from './limits';
import { type Launch, runJob } from './process';
import { findPython } from './python';
import { describeProblem, type Loaded, type Reply, TOO_SLOW } from './reply';
import { readSources } from './sources';
import { makeGrid, type Trial } from './trial';
import { CannotCheck, type Crash } from './verdict';

const LARGE_GRID = 100;

export interface Attempt {
  trial: Trial;
  reply: Reply;
  fault?: Fault;
}

export type Failure = Required<Attempt>;

/** A student's code as it was when the check began. Each use of it starts a fresh process. */
export class Solution {
  /** What is unusual about it, but not wrong. */
  readonly notes = new Set<string>();

  private constructor(
    private readonly file: string,
    private readonly launch: Launch,
  ) {}

  static async open(file: string, python?: string, signal?: AbortSignal): Promise<Solution> {
    const sources = await readSources(file);
    return new Solution(file, { sources, python: await findPython(python, signal), signal });
  }

  async firstFailure(trials: readonly Trial[]): Promise<Failure | undefined> {
    if (trials.length === 0) return undefined;
    for await (const { fault, ...attempt } of this.attempts(trials)) {
      if (fault) return { ...attempt, fault };
    }
    return undefined;
  }

  /** Tries the grids in order, up to the first that it gets wrong. */
  async *attempts(
    trials: readonly Trial[],
    { measureNesting = false } = {},
  ): AsyncGenerator<Attempt, void> {
    const job = { ...jobFor(trials), file: basename(this.file), measureNesting };
    let index = -1;
    for await (const line of runJob(this.launch, job)) {
      if (index < 0) this.checkImport(line);
      else {
        const attempt = this.judge(trials[index], line);
        yield attempt;
        if (attempt.fault) return;
      }
      if (++index === trials.length) return;
    }
  }

  judge(trial: Trial, reply: Reply): Attempt {
    if (reply.problem?.kind === 'slow') throw new CannotCheck(TOO_SLOW);
    const fault = findFault(trial, reply, this.where);
    if (!fault) this.noteListForm(trial, reply);
    return { trial, reply, fault };
  }

  /** Where in the student's own files a problem arose. */
  crashOf({ problem }: Reply): Crash | undefined {
    const place = problem?.place;
    if (!place || !this.launch.sources.has(place.file)) return undefined;
    return { file: join(dirname(this.file), place.file), line: place.line };
  }

  private readonly where = ({ file, line }: Crash): string =>
    file === basename(this.file) ? `line ${line}` : `line ${line} of ${file}`;

  private checkImport({ problem, missing = [], cutShort }: Loaded): void {
    if (problem) {
      const message = `Importing the solution ${describeProblem(problem, this.where)}.`;
      throw new CannotCheck(message, this.crashOf({ problem }));
    }
    if (missing.length > 0) {
      const functions = missing.length > 1 ? 'functions' : 'function';
      throw new CannotCheck(`The solution is missing the ${functions} ${listed(missing)}.`);
    }
    if (cutShort) {
      const what = describeProblem(cutShort, this.where);
      this.notes.add(
        `Importing the solution ${what}, which would stop a test that imports it. Move that code under if __name__ == "__main__".`,
      );
    }
  }

  private noteListForm(trial: Trial, { list }: Reply): void {
    if (!list?.cells) return;
    const note = (habit: string, usual: string) =>
      this.notes.add(`get_overflow_list returns ${habit}; a stricter test may expect ${usual}.`);
    if (list.type !== 'list') {
      note(`the cells ${list.type === 'dict' ? 'as dict keys' : `in a ${list.type}`}`, 'a list');
    }
    for (const type of list.cellTypes) {
      if (type !== 'tuple') note(`each cell as a ${type}`, 'tuples');
    }
    if (String(list.cells) !== String(trial.list)) note('the cells in another order', 'row order');
  }
}

/** The starting grids and the limits. Nothing here depends on the right answers. */
function jobFor(trials: readonly Trial[]) {
  const cells = Math.max(...trials.map(({ grid }) => grid.length * grid[0].length));
  return {
    trials: trials.map(({ grid, held }) => ({ grid, earlier: earlierGrids(grid, held) })),
    importSeconds: SECONDS.import,
    callSeconds: cells > LARGE_GRID ? SECONDS.largeCall : SECONDS.call,
    totalSeconds: SECONDS.total,
    megabytes: MEGABYTES,
    mostQueued: MAX_QUEUED,
    mostFrames: Math.min(MAX_STEPS, Math.floor(MAX_RUN_CELLS / cells)) + 1,
    mostCells: 4 * cells + LARGE_GRID,
  };
}

/** Quiet boards of the same size, all different, as an earlier move of a game might leave. */
function earlierGrids(grid: number[][], held: number): number[][][] {
  return Array.from({ length: held }, (_, index) =>
    makeGrid(grid.length, grid[0].length, (row, column) => ((row + column + index) % 3) - 1),
  );
}
