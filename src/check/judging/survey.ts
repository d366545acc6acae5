import type { StopRule } from '../../engine/outcome';
import type { Solution } from '../running/solution';
import type { CheckId } from '../verdict';
import { attempt, type Extras } from './attempts';
import { type Attempt, type Failure, failuresOf } from './fault';
import type { Trial } from './trial';

/** A run from a wrongly listed grid says little of the other checks, so one in this many will do. */
const SAMPLE = 4;

/** What a solution did on a set of grids. */
export class Survey {
  private constructor(
    readonly solution: Solution,
    readonly stop: StopRule,
    readonly lists: Attempt[],
    readonly runs: Attempt[],
    /** Whether `overflow` was tried on every grid meant for it. */
    readonly complete: boolean,
    private readonly extras: Extras,
  ) {}

  /** Tries the list on the `listed` grids, and then `overflow` on the trials. */
  static async of(
    solution: Solution,
    trials: readonly Trial[],
    { listed = trials, fresh = false } = {},
  ): Promise<Survey> {
    const lists = solution.has('get_overflow_list') ? await attempt(solution, 'list', listed) : [];
    const failures = failuresOf(lists, 'list');
    // To tell which faults of a run are only those of the list again.
    const listEach = failures.length > 0;
    const misListed = new Set(
      failures.filter(({ fault }) => fault.kind !== 'not-none').map(({ trial }) => trial),
    );
    const chosen = trials.filter((trial, index) => index % SAMPLE === 0 || !misListed.has(trial));
    const canRun = solution.has('overflow') && !lists.at(-1)?.reply.last;
    const runs = canRun ? await attempt(solution, 'step', chosen, { fresh, listEach }) : [];
    const complete = runs.length === chosen.length;
    return new Survey(solution, trials[0].stop, lists, runs, complete, { listEach });
  }

  attemptsAt(check: CheckId): Attempt[] {
    return check === 'list' ? this.lists : this.runs;
  }

  failures(check: CheckId): Failure[] {
    return failuresOf(this.attemptsAt(check), check);
  }

  /** More calls, judged in the same way. */
  attempt(check: CheckId, trials: readonly Trial[], extras: Extras = {}): Promise<Attempt[]> {
    return attempt(this.solution, check, trials, { ...this.extras, ...extras });
  }
}
