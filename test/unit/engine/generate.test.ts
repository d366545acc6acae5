import assert from 'node:assert/strict';
import fc from 'fast-check';
import { toRows } from '../../../src/engine/grid';
import { generateGrid } from '../../../src/engine/generate';
import { complete } from '../../../src/engine/job';
import { naiveList, naiveRun } from '../../support/reference';

const generated = (rows, columns, steps, stop = 'stable', seed = 1) => {
  const grid = complete(generateGrid({ size: { rows, columns }, steps, stop, seed }));
  return grid && toRows(grid);
};

describe('inventing a grid', () => {
  it('gives both signs, one overflowing sign and exactly the steps, by the naive rule', () => {
    const side = fc.integer({ min: 3, max: 9 });
    const steps = fc.option(fc.integer({ min: 0, max: 6 }), { nil: undefined });
    const stops = fc.constantFrom('stable', 'takeover');
    const property = fc.property(side, side, steps, stops, fc.nat(), (...spec) => {
      const [rows, columns, wanted, stop] = spec;
      const grid = generated(...spec);
      const { result } = naiveRun(grid, stop, 1000);
      assert.deepEqual([grid.length, grid[0].length], [rows, columns]);
      assert.match(result.outcome, /stable|takeover/);
      assert.equal(result.steps, wanted ?? Math.max(1, result.steps));
      assert.ok(grid.flat().some((value) => value > 0) && grid.flat().some((value) => value < 0));
      assert.ok(new Set(naiveList(grid).map(([r, c]) => Math.sign(grid[r][c]))).size <= 1);
    });
    fc.assert(property, { seed: 2027, numRuns: 200 });
  });

  it('gives one grid for each seed, in every release', () => {
    assert.deepEqual(generated(4, 5, 3), [
      [-1, 1, 2, 2, 0],
      [2, -2, -3, -1, -2],
      [1, -3, 0, -4, 0],
      [1, -1, -2, -2, -1],
    ]);
    const grids = Array.from({ length: 50 }, (_, seed) =>
      String(generated(4, 5, 3, 'stable', seed)),
    );
    assert.equal(new Set(grids).size, 50);
  });

  it('gives up where there is none', () => {
    assert.equal(generated(1, 1, undefined), undefined);
    assert.equal(generated(2, 2, 50), undefined);
  });
});
