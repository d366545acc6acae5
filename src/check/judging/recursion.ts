import type { StopRule } from '../../engine/outcome';
import type { Solution } from '../running/solution';
import { attempt } from './attempts';
import type { Attempt } from './fault';
import { trialsOf } from './trial';

/** One cell overflows in each of its eight steps, and the negative cells rule out a takeover. */
const FUSE = [
  [2, 2, 2, 2, 2, 2, 2, 2, 0, -1, 0],
  [0, 0, 0, 0, 0, 0, 0, 0, 0, -1, 0],
];

/**
 * Finds a fault unless one of the solution's functions nests deeper on a run than on its last two
 * steps. Those differ in little else, so recursion over rows, cells or the list does not count.
 */
export async function judgeRecursion(solution: Solution, stop: StopRule): Promise<Attempt[]> {
  const [whole] = trialsOf([FUSE], stop);
  const trials = [...trialsOf(whole.frames.slice(-3, -2), stop), whole];
  const attempts = await attempt(solution, 'recursion', trials, { nesting: true, fresh: true });
  if (attempts.length < 2) return [];
  const [short, long] = attempts.map(({ reply: { nesting = {}, frames = [] } }) => ({
    depths: new Map(Object.entries(nesting)),
    steps: frames.length,
  }));
  const judged: Attempt = { ...attempts[1], faults: [], shown: [] };
  if ([...long.depths].some(([name, depth]) => depth > (short.depths.get(name) ?? 1))) {
    judged.shown.push('recursion');
  } else if (long.steps > short.steps + 1 && judged.reply.count) {
    judged.faults.push({ check: 'recursion', kind: 'not-recursive', step: long.steps });
  }
  return [judged];
}
