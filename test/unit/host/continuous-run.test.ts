import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { ContinuousRun } from '../../../src/host/solutions/continuous-run';
import type { TrackedSolution } from '../../../src/host/solutions/tracked-solution';

const solution = (name: string, state = {}) =>
  ({ path: resolve(name), needsCheck: true, isChecking: false, ...state }) as TrackedSolution;

describe('a continuous run', () => {
  let runs: TrackedSolution[][];
  const continuous = (solutions: TrackedSolution[], coversAll: boolean) => {
    runs = [];
    return new ContinuousRun(
      solutions,
      () => coversAll,
      async (due) => void runs.push(due),
    );
  };

  it('checks together, and afterwards, what changes while it is busy', async () => {
    const [a, b, c] = ['a.py', 'b.py', 'c.py'].map((name) => solution(name));
    const run = continuous([], true);
    await run.start(async () => {
      for (const changed of [a, b, c, a]) await run.recheck(changed);
      Object.assign(b, { needsCheck: false }); // The work has come to it since.
      assert.deepEqual(runs, []);
    });
    assert.deepEqual(runs, [[a, c]]);
  });

  it('replaces a check of old text at once, and leaves a current one', async () => {
    const old = solution('a.py', { isChecking: true });
    const run = continuous([], true);
    await run.start(async () => {
      await run.recheck(old);
      await run.recheck(solution('b.py', { isChecking: true, needsCheck: false }));
      assert.deepEqual(runs, [[old]]);
    });
  });

  it('follows its one solution through renames, and checks no other', async () => {
    const run = continuous([solution('work/a.py')], false);
    run.followRename(resolve('work/a.py'), resolve('work/b.py'));
    run.followRename(resolve('work'), resolve('final'));
    await run.recheck(solution('final/b.py'));
    await run.recheck(solution('final/c.py'));
    assert.deepEqual(runs, [[solution('final/b.py')]]);
  });
});
