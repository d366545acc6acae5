import type { StopRule } from '../../engine/outcome';
import type { Solution } from '../running/solution';
import type { CheckId } from '../verdict';
import { attempt, type Extras } from './attempts';
import { type Attempt, type Failure, failuresOf, type Fault } from './fault';
import { hasCell, mapGrid, type Trial, trialsOf } from './trial';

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

  failures(check: CheckId): Failure[] {
    return failuresOf(check === 'list' ? this.lists : this.runs, check);
  }

  /** More calls, judged in the same way. */
  attempt(check: CheckId, trials: readonly Trial[], extras: Extras = {}): Promise<Attempt[]> {
    return attempt(this.solution, check, trials, { ...this.extras, ...extras });
  }

  /**
   * Whether a fault is the check's own. A wrong step is wrong where cells touch as well, so there
   * the fault must lie in the touching cells, and each must step rightly when it overflows alone.
   */
  async owns(fault: Fault, trial: Trial): Promise<boolean> {
    if (fault.check !== 'touching' || !this.failsSteps()) return true;
    if (fault.kind === 'wrong-step') {
      const { touching } = fault.from;
      if (!fault.cells.every((cell) => hasCell(touching, cell))) return false;
    } else if (fault.step > 1) return false;
    const { grid, overflowing } =
      'from' in fault ? fault.from : { grid: trial.grid, overflowing: trial.list };
    const alone = overflowing.map(([row, column]) =>
      mapGrid(grid, (value, r, c) =>
        (r !== row || c !== column) && hasCell(overflowing, [r, c]) ? Math.sign(value) : value,
      ),
    );
    const attempts = await this.attempt('step', trialsOf(alone, this.stop));
    const stepsRightly = ({ steps, faults }: Attempt) =>
      steps.length > 0 && !faults.some(({ check, step }) => check === 'step' && step === 1);
    return attempts.length === alone.length && attempts.every(stepsRightly);
  }

  private failsSteps(): boolean {
    return this.runs.some(({ faults }) => faults.some(({ check }) => check === 'step'));
  }
}
