import { availableParallelism } from 'node:os';
import type { StopRule } from '../../../src/engine/outcome';
import { PYTHON } from '../../support/python';

/** One more than the cores, as some solutions only wait. */
const AT_ONCE = Math.min(availableParallelism() + 1, 6);

/** The options of a check that need not search for Python. */
export const under = (stop: StopRule) => ({ stop, python: PYTHON });

/**
 * While Mocha waits for one test of a suite, the next ones run too, and each is reported in its
 * turn. Call it first in a suite whose tests share nothing that changes.
 */
export function overlapTests(): void {
  const running = new Set<Promise<unknown>>();
  after(() => Promise.all(running));
  before(function () {
    const tests = this.test.parent.tests.filter(({ pending }) => !pending);
    const bodies = tests.map(({ fn }) => fn as () => unknown);
    const results: Promise<unknown>[] = [];
    const endings: Promise<unknown>[] = [];
    const start = (index: number) => {
      results[index] = Promise.resolve().then(bodies[index]);
      endings[index] = Promise.allSettled([results[index]]).then(() =>
        running.delete(endings[index]),
      );
      running.add(endings[index]);
    };
    tests.forEach((test, index) => {
      test.timeout(test.timeout() * AT_ONCE);
      test.fn = async () => {
        if (!results[index]) start(index);
        while (running.has(endings[index])) {
          while (running.size < AT_ONCE && results.length < tests.length) start(results.length);
          await Promise.race(running);
        }
        await results[index];
      };
    });
  });
}
