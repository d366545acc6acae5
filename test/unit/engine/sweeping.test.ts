import assert from 'node:assert/strict';
import fc from 'fast-check';
import { Board } from '../../../src/engine/board';
import { flatten, sameGrid, toRows } from '../../../src/engine/grid';
import { capacity } from '../../../src/engine/rule';
import { seededBelow, zeros } from '../../support/grids';
import { naiveStep } from '../../support/reference';

const side = fc.constantFrom(1, 2, 31, 32, 33, 70, 161);

/** Changing nearly everywhere, but for a corner that is at rest or alternates like a chessboard. */
const busyGrids = (size, slack) =>
  fc
    .tuple(size, size, slack, fc.nat(40), fc.boolean(), fc.integer({ min: 1 }))
    .map(([rows, columns, lacking, corner, alternates, seed]) => {
      const below = seededBelow(seed);
      return zeros(rows, columns).map((cells, r) =>
        cells.map((_, c) => {
          const room = capacity({ rows, columns }, r, c);
          if (r < corner && c < corner) return alternates && (r + c) % 2 ? room : 0;
          const items = Math.max(room - below(lacking + 1), 0);
          return items < room && below(2) ? 0 - items : items;
        }),
      );
    });

describe('busy boards', function () {
  this.timeout(60_000);

  it('follow the naive rule into and out of sweeps, while they take turns in the shared buffer', () => {
    const turns = new Set();
    const any = busyGrids(side, fc.constantFrom(2, 4));
    const pairs = fc.noShrink(fc.noBias(fc.tuple(any, any)));
    const property = fc.property(pairs, (grids) => {
      const boards = grids.map((grid) => Board.of(flatten(grid)));
      for (let step = 1; step <= 60; step++) {
        boards.forEach((board, at) => {
          if (!board.overflowing) return;
          const was = board.stepper.sweeping;
          board.step();
          grids[at] = naiveStep(grids[at]).next;
          if (board.stepper.tiles.total > 4) turns.add(`${was} ${board.stepper.sweeping}`);
        });
        if (step % 15 !== 0) continue;
        boards.forEach((board, at) => assert.deepEqual(toRows(board.toGrid()), grids[at]));
      }
    });
    fc.assert(property, { seed: 2027, numRuns: 30 });
    assert.equal(turns.size, 4);
  });

  it('leave no overflow behind in a tile that comes to rest as the sweeps end', () => {
    const dying = busyGrids(fc.constantFrom(33, 34, 65), fc.constant(4));
    const property = fc.property(fc.noShrink(fc.noBias(dying)), (grid) => {
      const board = Board.of(flatten(grid));
      // A new board visits every tile in its first step.
      let wakeful = Board.of(flatten(grid));
      for (let step = 0; step < 40; step++) {
        board.step();
        wakeful.step();
        wakeful = new Board(wakeful.snapshot());
      }
      assert.ok(sameGrid(board.toGrid(), wakeful.toGrid()));
    });
    fc.assert(property, { seed: 2027, numRuns: 1500 });
  });
});
