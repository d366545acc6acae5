import assert from 'node:assert/strict';
import { chooseStandardGrids } from '../../../src/check/judging/choose-grids';
import { everyTwoByTwo, localPatterns } from '../../../src/check/judging/fixed-grids';
import { Position } from '../../../src/check/judging/position';
import { describeSituations } from '../../../src/check/judging/situations';
import { standardTrials } from '../../../src/check/judging/standard-trials';
import { makeTrials } from '../../../src/check/judging/trial';
import { STOP_RULES } from '../../../src/engine/outcome';
import { naiveList, naiveRun } from '../../support/reference';

for (const stop of STOP_RULES) {
  describe(`the checker's grids under ${stop}`, () => {
    it('are those that `npm run grids` would write', () => {
      assert.deepEqual(
        standardTrials(stop).map(({ grid }) => grid),
        chooseStandardGrids(stop),
      );
    });

    it('are all defined by the assignment, with the answers that the plain rule gives', () => {
      for (const { grid, list, frames } of standardTrials(stop)) {
        assert.ok(grid.length >= 2 && grid[0].length >= 2);
        assert.deepEqual(list, naiveList(grid));
        assert.ok(new Set(list.map(([row, column]) => grid[row][column] > 0)).size <= 1);
        const expected = naiveRun(grid, stop, 200);
        assert.match(expected.result.outcome, /stable|takeover/);
        assert.deepEqual(frames, expected.frames.slice(1));
      }
    });

    it('meet every situation of every 2×2 grid and every local pattern', () => {
      const met = new Set(standardTrials(stop).flatMap((trial) => [...describeSituations(trial)]));
      const patterns = [...localPatterns()];
      // Cells of a kind × sets of neighbours × values, for each sign.
      assert.equal(patterns.length, 2 * (4 * 4 * 5 + 4 * 8 * 7 + 16 * 9));
      for (const trial of makeTrials([...everyTwoByTwo(), ...patterns], stop)) {
        assert.deepEqual(
          [...describeSituations(trial)].filter((situation) => !met.has(situation)),
          [],
        );
      }
    });

    it('hold a long cascade, large values, and large boards with dozens of overflowing cells', () => {
      const trials = standardTrials(stop).filter(({ frames }) => frames.length > 0);
      assert.ok(trials.some(({ frames }) => frames.length === 150));
      const values = new Set(trials.flatMap(({ grid }) => grid.flat()));
      for (const value of [10, -10, 100, -100, 999, -999]) assert.ok(values.has(value), `${value}`);
      const large = trials.filter(
        ({ grid, list }) => grid.length > 10 && grid[0].length > 10 && list.length >= 24,
      );
      const checks = new Set(large.map(({ grid }) => new Position(grid).check));
      assert.deepEqual([...checks].sort(), ['step', 'touching']);
    });
  });
}
