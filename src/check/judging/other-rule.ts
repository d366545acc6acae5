// A solution that fails `stop` may only have been written for the other edition's stop rule.
import type { StopRule } from '../../engine/outcome';
import type { Program } from '../running/program';
import { isRequired } from '../verdict';
import { tryOverflow } from './attempts';
import { type Fault, findFailures } from './fault';
import type { Observations } from './observations';
import { sameRows } from './rows';
import { standardTrials } from './standard-trials';

export const OTHER_RULE = { stable: 'takeover', takeover: 'stable' } as const;

/** How much more often than otherwise a takeover must end a run, for that to be the intention. */
const CLEAR_MARGIN = 0.2;

/** Whether the other stop rule would have had the solution do what it did. */
export function isRightUnderOtherRule(fault: Fault, stop: StopRule): boolean {
  if (fault.kind === 'early') return fault.from.ends(OTHER_RULE[stop]);
  return fault.kind === 'late' && !fault.repeats && !fault.from.ends(OTHER_RULE[stop]);
}

/**
 * Looks at the runs in which cells still overflow after the first step. A solution for `takeover`
 * stops there more often when one side is left than when two are, even if its test for one side
 * has a mistake. A solution for `stable` never stops there, and stops rightly everywhere else.
 */
export function followsOtherRule({ runs, stop }: Observations): boolean {
  const shareThatStops = (oneSided: boolean) => {
    const stops = runs.flatMap(({ positions = [] }) => {
      const [after, ...later] = positions.slice(1);
      const isChoice = positions.length > 1 && after.overflowing.length > 0;
      if (!isChoice || after.oneSided !== oneSided) return [];
      return [later.length <= 1 && later.every(({ grid }) => sameRows(grid, after.grid))];
    });
    return stops.filter(Boolean).length / stops.length;
  };
  if (stop === 'takeover') {
    const faults = findFailures(runs, 'stop').map(({ fault }) => fault);
    return (
      shareThatStops(true) === 0 && faults.every((fault) => isRightUnderOtherRule(fault, stop))
    );
  }
  return shareThatStops(true) > shareThatStops(false) + CLEAR_MARGIN;
}

/** Whether `overflow` has no fault under a stop rule. */
export async function passesUnder(program: Program, stop: StopRule): Promise<boolean> {
  const trials = standardTrials(stop);
  const runs = await tryOverflow(program, trials, { fresh: true });
  const faults = runs.flatMap((run) => run.faults);
  return runs.length === trials.length && faults.every(({ check }) => !isRequired(check, stop));
}
