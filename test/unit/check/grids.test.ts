import assert from 'node:assert/strict';
import { localPatterns, suite } from '../../../src/check/judging/grids';
import { STOP_RULES } from '../../../src/engine/outcome';
import { naiveList, naiveRun } from '../../support/reference';

for (const stop of STOP_RULES) {
  describe(`the checker's grids under ${stop}`, () => {
    it('are all defined by the assignment, with the answers that the plain rule gives', () => {
      for (const { grid, list, frames } of suite(stop)) {
        assert.ok(grid.length >= 2 && grid.length <= 7);
        assert.ok(grid[0].length >= 2 && grid[0].length <= 8);
        assert.deepEqual(list, naiveList(grid));
        assert.ok(new Set(list.map(([row, column]) => grid[row][column] > 0)).size <= 1);
        const expected = naiveRun(grid, stop, 200);
        assert.match(expected.result.outcome, /stable|takeover/);
        assert.deepEqual(frames, expected.frames.slice(1));
      }
    });

    it('hold every local pattern', () => {
      const grids = new Set(suite(stop).map(({ grid }) => grid.join(';')));
      const patterns = [...localPatterns()];
      // Cells of a kind × sets of neighbours × values, for each sign.
      assert.equal(patterns.length, 2 * (4 * 4 * 5 + 4 * 8 * 7 + 16 * 9));
      assert.ok(patterns.every((grid) => grids.has(grid.join(';'))));
    });

    it('hold long cascades, and large boards on which neighbours overflow together', () => {
      const large = suite(stop).filter(({ grid }) => grid.length > 5);
      assert.ok(large.some(({ frames }) => frames.length === 150));
      for (const [down, right] of [
        [0, 1],
        [1, 0],
      ]) {
        const touching = large.filter(({ list }) =>
          list.some(([y, x]) => list.some(([r, c]) => r === y + down && c === x + right)),
        );
        assert.ok(touching.length > 100);
      }
    });
  });
}
