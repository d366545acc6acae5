import type { StopRule } from '../../engine/outcome';
import type { Fault } from './fault';
import type { Survey } from './survey';

export const OTHER_RULE = { stable: 'takeover', takeover: 'stable' } as const;

/** How much more often than otherwise a takeover must end a run, for that to be the intention. */
const CLEAR_MARGIN = 0.2;

/** Whether the other stop rule would have had the solution do what it did. */
export function isMatterOfRule(fault: Fault, stop: StopRule): boolean {
  if (fault.kind === 'early') return fault.from.ends(OTHER_RULE[stop]);
  return fault.kind === 'late' && !fault.repeats && !fault.from.ends(OTHER_RULE[stop]);
}

/**
 * Goes by what it does after one step, when cells still overflow: whether it stops more often
 * with one side left than with two. That holds even if its test for one side has a mistake.
 */
export function followsOtherRule({ runs, stop }: Survey): boolean {
  const [oneSide, twoSides] = [true, false].map((oneSided) => {
    const choices = runs.flatMap(({ course = [] }) => {
      const [, after, ...later] = course;
      const isChoice = course.length > 1 && after.overflowing.length > 0;
      if (!isChoice || after.oneSided !== oneSided) return [];
      return [later.length <= 1 && later.every(({ grid }) => String(grid) === String(after.grid))];
    });
    return choices.filter(Boolean).length / choices.length;
  });
  return stop === 'stable' ? oneSide > twoSides + CLEAR_MARGIN : oneSide === 0;
}
