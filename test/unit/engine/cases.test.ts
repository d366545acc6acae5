import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { overflow } from '../../../src/engine/overflow';
import { Queue } from '../../../src/engine/queue';
import { getOverflowList } from '../../../src/engine/rule';
import { simulate } from '../../../src/engine/simulate';
import rules from '../../fixtures/rules.json';
// The long runs use the build: under tsx, every imported constant costs a call.
import { simulate as simulateBuilt } from '../../../dist/index.js';
import { ring, slowStrip } from '../../support/workloads';

describe('grids with known answers', () => {
  for (const { name, grid, overflowList, last, frames, ...expected } of rules) {
    it(name, () => {
      assert.deepEqual(getOverflowList(grid), overflowList);
      const { frame, ...result } = simulate(grid, { stop: expected.stop });
      assert.deepEqual(result, expected);
      assert.deepEqual(frame(result.steps), last);
      frames?.forEach((each, i) => assert.deepEqual(frame(i + 1), each));
    });
  }

  it('finds the period of a 512×512 ring', () => {
    const { outcome, start, period } = simulateBuilt(ring(512));
    assert.deepEqual({ outcome, start, period }, { outcome: 'cycle', start: 0, period: 262_144 });
  });

  it('settles a 2×2048 strip after 2,786,655 steps', function () {
    this.timeout(120_000);
    const { outcome, steps } = simulateBuilt(slowStrip(2048, 1364), { maxSteps: 3_000_000 });
    assert.deepEqual({ outcome, steps }, { outcome: 'stable', steps: 2_786_655 });
  });
});

// These cases are the course's own, so they stay outside the project.
const COURSE_CASES = '../shared/cases/course.json';

(existsSync(COURSE_CASES) ? it : it.skip)("gives the answers of the course's tests", () => {
  const cases = JSON.parse(readFileSync(COURSE_CASES, 'utf8'));
  assert.ok(cases.length > 0);
  for (const { id, grid, stop, overflowList, frames, count } of cases) {
    if (frames) {
      const queue = new Queue();
      assert.equal(overflow(grid, queue, { stop }), count, id);
      assert.deepEqual([...queue], frames, id);
    } else {
      assert.deepEqual(getOverflowList(grid), overflowList, id);
    }
  }
});
