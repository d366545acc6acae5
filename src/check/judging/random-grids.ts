// Seeded random grids, of the kinds on which solutions go wrong.
import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import type { Cell, Size } from '../../engine/grid';
import { capacity, neighbours } from '../../engine/rule';
import { makeGrid, mapGrid, sizeOf } from './rows';

/** Gives a whole number from `low` to `high`. */
export type PickNumber = (low: number, high: number) => number;

/** Where text, a byte or a fixed table would go wrong: "10" sorts before "2", and 256 wraps to 0. */
const LARGE_VALUES = [10, 11, 12, 19, 20, 21, 35, 99, 100, 101, 128, 256, 257, 300, 999];

export function seededPicker(seed: number): PickNumber {
  const generator = xoroshiro128plus(seed);
  return (low, high) => uniformInt(generator, low, high);
}

/** From sparse to crowded, and from one-sided to even, with overflowing cells that often touch. */
export function randomBoard(
  pick: PickNumber,
  size: Size = { rows: pick(2, 7), columns: pick(2, 8) },
): number[][] {
  const grid = quietBoard(pick, size, pick(0, 1) * pick(0, 50), [0, 5, 30, 50, 50][pick(0, 4)]);
  let cell: Cell = [pick(0, size.rows - 1), pick(0, size.columns - 1)];
  for (let count = pick(0, 7); count > 0; count--) {
    grid[cell[0]][cell[1]] = capacity(size, ...cell) + (pick(0, 2) === 0 ? pick(1, 5) : 0);
    const around = neighbours(size, cell);
    const anywhere: Cell = [pick(0, size.rows - 1), pick(0, size.columns - 1)];
    cell = pick(0, 2) === 0 ? anywhere : around[pick(0, around.length - 1)];
  }
  const sign = pick(0, 1) * 2 - 1;
  const least = pick(0, 5) === 0 ? 1 : 0; // Some faults need a board with no empty cell.
  return makeGrid(size.rows, size.columns, (row, column) => sign * (grid[row][column] || least));
}

/** A board on which nothing overflows. The shares of full and of negative cells are percentages. */
function quietBoard(pick: PickNumber, size: Size, full: number, negative: number): number[][] {
  return makeGrid(size.rows, size.columns, (row, column) => {
    const most = capacity(size, row, column) - 1;
    const items = pick(1, 100) <= full ? most : pick(0, most);
    return pick(1, 100) <= negative ? -items : items;
  });
}

/** Nearly full, and set off in one corner, so that it is likely to run for long. */
export function crowdedBoard(pick: PickNumber): number[][] {
  const grid = quietBoard(pick, { rows: 7, columns: 8 }, pick(30, 60), 50);
  grid[0][0] = pick(0, 1) === 0 ? 2 : -2;
  return grid;
}

/** A small board whose overflowing cells hold values of two and three digits. */
export function boardWithLargeValues(pick: PickNumber): number[][] {
  const grid = randomBoard(pick, { rows: pick(2, 4), columns: pick(2, 4) });
  return mapGrid(grid, (value, row, column) => {
    if (Math.abs(value) < capacity(sizeOf(grid), row, column)) return value;
    return Math.sign(value) * LARGE_VALUES[pick(0, LARGE_VALUES.length - 1)];
  });
}

/** Over ten rows, columns or both, with up to dozens of overflowing cells, touching or not. */
export function largeBoard(pick: PickNumber): number[][] {
  const [long, other] = [pick(12, 14), pick(12, 14)];
  const [rows, columns] = [
    [long, other],
    [pick(2, 3), long + pick(0, 1) * 20],
    [long + pick(0, 1) * 20, pick(2, 3)],
  ][pick(0, 2)];
  const [sign, mayTouch, percent] = [
    pick(0, 1) * 2 - 1,
    pick(0, 1) === 0,
    [0, 20, 40, 55, 70][pick(0, 4)],
  ];
  const colour = pick(0, 1);
  return makeGrid(rows, columns, (row, column) => {
    // Cells of one colour on a chessboard never touch.
    const mayOverflow = mayTouch ? pick(0, 1) === 0 : (row + column) % 2 === colour;
    if (mayOverflow && pick(1, 100) <= percent) {
      return sign * capacity({ rows, columns }, row, column);
    }
    return pick(0, 3) === 0 ? pick(0, 1) * 2 - 1 : 0;
  });
}
