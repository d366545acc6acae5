import assert from 'node:assert/strict';
import { mock } from 'node:test';
import fc from 'fast-check';
import { Board } from '../../../src/engine/board';
import { flatten, sameGrid } from '../../../src/engine/grid';
import { capacity } from '../../../src/engine/rule';
import { zeros } from '../../support/grids';

const side = fc.constantFrom(1, 2, 3, 33, 34, 65, 97);
const patch = fc.tuple(fc.nat(96), fc.nat(96), fc.nat(30), fc.nat(30), fc.nat(4));

/** A background that soon becomes periodic, under patches that disturb it late. */
function gridOf(rows, columns, ground, patches) {
  return zeros(rows, columns).map((cells, r) =>
    cells.map((_, c) => {
      const room = capacity({ rows, columns }, r, c);
      const over = patches.find(
        ([y, x, h, w]) =>
          r >= y % rows && r <= (y % rows) + h && c >= x % columns && c <= (x % columns) + w,
      );
      const grounds = [r + c ? room - 1 : room, room, (r + c) % 2 ? room : 0, r % 2 ? room : 2];
      const items = over?.[4] ?? grounds[ground];
      return items >= room || (r * c) % 3 ? items : 0 - items;
    }),
  );
}

const recipes = fc.tuple(side, side, fc.nat(3), fc.array(patch, { maxLength: 4 }));

describe('periodic tiles', function () {
  this.timeout(60_000);

  it('give the frames of a board that is woken before any can', () => {
    let mostPeriodic = 0;
    const property = fc.property(fc.noBias(recipes), (recipe) => {
      const grid = gridOf(...recipe);
      const board = Board.of(flatten(grid));
      let wakeful = Board.of(flatten(grid));
      for (let step = 1; step <= 400 && wakeful.overflowing; step++) {
        board.step();
        wakeful.step();
        mostPeriodic = Math.max(mostPeriodic, board.stepper.tiles.periodic);
        assert.equal(board.overflowing, wakeful.overflowing);
        if (step % 8 === 0) wakeful = new Board(wakeful.snapshot());
        // Reading catches the sleepers up, so most steps go unread.
        if (step % 51 === 0) assert.ok(sameGrid(board.toGrid(), wakeful.toGrid()));
      }
      assert.ok(board.equals(wakeful.snapshot()));
    });
    // There a tile comes to rest in the very step in which its periodic neighbour feeds it.
    const examples = [[[97, 3, 3, [[0, 0, 0, 2, 0]]]]];
    fc.assert(property, { seed: 2027, numRuns: 600, examples });
    assert.ok(mostPeriodic >= 9);
  });

  it('stay asleep while a run looks for its cycle', () => {
    // A fuse burns along the top, and far below it a chessboard alternates.
    const grid = zeros(200, 400).map((cells, r) =>
      cells.map((_, c) => (r === 0 && c < 300 ? 2 : 0) || (r >= 64 && (r + c) % 2 ? 4 : 0)),
    );
    const board = Board.of(flatten(grid));
    for (let step = 0; step < 20; step++) board.step();
    const reference = board.snapshot();
    const catchUpAll = mock.method(board.stepper, 'catchUpAll');
    for (let step = 0; step < 40; step++) {
      board.step();
      assert.ok(!board.equals(reference));
    }
    assert.ok(board.stepper.tiles.periodic > 0);
    assert.ok(catchUpAll.mock.callCount() < 5);
  });
});
