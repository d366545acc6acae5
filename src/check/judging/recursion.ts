import { attempt } from './attempts';
import type { Judgement } from './checklist';
import type { Survey } from './survey';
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
export async function judgeRecursion({ solution, stop, runs }: Survey): Promise<Judgement> {
  // A solution that has hung once is not waited for again.
  if (runs.length === 0 || runs.at(-1)?.reply.last) return 'unknown';
  const [whole] = trialsOf([FUSE], stop);
  const trials = [...trialsOf(whole.frames.slice(-3, -2), stop), whole];
  const attempts = await attempt(solution, 'recursion', trials, { nesting: true, fresh: true });
  if (attempts.length < 2) return 'unknown';
  const [short, long] = attempts.map(({ reply: { nesting = {}, frames = [] } }) => ({
    depths: new Map(Object.entries(nesting)),
    steps: frames.length,
  }));
  if ([...long.depths].some(([name, depth]) => depth > (short.depths.get(name) ?? 1))) {
    return 'pass';
  }
  if (long.steps <= short.steps + 1 || !attempts[1].reply.count) return 'unknown';
  return { ...attempts[1], fault: { check: 'recursion', kind: 'not-recursive', step: long.steps } };
}
