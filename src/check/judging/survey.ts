import type { StopRule } from '../../engine/outcome';
import type { Solution } from '../running/solution';
import type { CheckId } from '../verdict';
import { attempt, type Extras } from './attempts';
import { type Attempt, type Failure, failuresOf } from './fault';
import type { Trial } from './trial';

/** What a solution did on a set of grids. */
export class Survey {
  private constructor(
    readonly solution: Solution,
    readonly stop: StopRule,
    readonly lists: Attempt[],
    readonly runs: Attempt[],
    /** Whether `overflow` was tried on every grid. */
    readonly complete: boolean,
    private readonly extras: Extras,
  ) {}

  static async of(
    solution: Solution,
    trials: readonly Trial[],
    extras: Extras = {},
    listed = trials,
  ) {
    const hasList = solution.has('get_overflow_list');
    const lists = hasList ? await attempt(solution, 'list', listed, extras) : [];
    // To tell which faults of a run are only those of the list again.
    const listEach = lists.some(({ faults }) => faults.length > 0);
    const canRun = solution.has('overflow') && !lists.at(-1)?.reply.last;
    const runs = canRun ? await attempt(solution, 'step', trials, { ...extras, listEach }) : [];
    const complete = runs.length === trials.length;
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
