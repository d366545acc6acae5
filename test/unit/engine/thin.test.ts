import assert from 'node:assert/strict';
import { Board } from '../../../src/engine/board';
import { flatten, toRows } from '../../../src/engine/grid';
import { capacity } from '../../../src/engine/rule';
import { seededBelow, zeros } from '../../support/grids';
import { naiveStep } from '../../support/reference';

const STRETCH = 400;

/** What a cell with room for so many items holds, in one stretch of the board. */
const stretches = {
  empty: () => 0,
  fuse: (room) => room - 1,
  foreign: (room) => 1 - room,
  periodic: (room, parity) => parity * room,
  changing: (room, _, below) => Math.max(room - below(3), 0),
  foreignChanging: (room, _, below) => below(2) - room,
};

/** A board long enough for tiles of several strips. It keeps changing at both ends. */
function thinGrid(rows, columns, kinds, seed) {
  const below = seededBelow(seed);
  const size = { rows, columns };
  return zeros(rows, columns).map((cells, r) =>
    cells.map((_, c) => {
      const atEnd = c < 40 || c >= columns - 40;
      const kind = atEnd ? 'changing' : kinds[Math.floor(c / STRETCH) % kinds.length];
      return stretches[kind](capacity(size, r, c), (r + c) % 2, below);
    }),
  );
}

const transposed = (grid) => grid[0].map((_, c) => grid.map((cells) => cells[c]));

describe('thin boards', function () {
  this.timeout(60_000);

  const sizes = [
    [1, 6200],
    [2, 4225],
    [3, 6177],
    [5, 3168],
  ];
  const mixes = {
    sweeps: [['changing', 'changing', 'changing', 'foreign'], ({ sweeping }) => sweeping],
    'has periodic tiles': [
      ['fuse', 'periodic', 'periodic', 'foreign', 'empty'],
      ({ tiles }) => tiles.periodic > 0,
    ],
    'has both sides overflowing': [
      ['periodic', 'empty', 'empty', 'foreignChanging', 'empty'],
      (_, board) => !!board.nextSigns,
    ],
  };

  for (const [name, [kinds, shows]] of Object.entries(mixes)) {
    it(`follow the naive rule when one ${name}`, () => {
      sizes.forEach(([rows, columns], at) => {
        let grid = thinGrid(rows, columns, kinds, 2027 + at);
        if (at % 2) grid = transposed(grid);
        const board = Board.of(flatten(grid));
        assert.ok(board.stepper.tiles.total < board.layout.strips);
        let shown = false;
        for (let step = 0; step < 100; step++) {
          const { next, contested } = naiveStep(grid);
          assert.deepEqual(board.contested, contested);
          if (contested) break;
          shown ||= shows(board.stepper, board);
          board.step();
          grid = next;
        }
        assert.deepEqual(toRows(board.toGrid()), grid);
        assert.ok(shown, `${rows}×${columns}`);
      });
    });
  }
});
