// Grids that are the same whatever the seed.
import type { Cell } from '../../engine/grid';
import { capacity, neighbours } from '../../engine/rule';
import { bySize, makeGrid } from './rows';

// prettier-ignore
export const WORKED_EXAMPLES = [
  [[2, 0, 0, 0, 0], [0, -3, 0, 0, 0], [0, 0, -2, 0, 0], [-1, 0, 0, 0, 3]],
  [[-2, 0, 2, 0, 0], [0, -4, 0, -5, 0], [0, 0, -2, 0, 1], [-2, 0, 0, 0, 1]],
  [[-2, 2, -3, 0, 0], [0, -4, 0, 0, 0], [0, 0, 3, 0, 1], [-1, 0, 0, 0, 1]],
  [[-1, 0, -1, -1, 0], [-1, 4, 4, 0, 0], [0, -1, 3, 0, 1], [-1, 0, 0, 0, 1]],
];

/** Runs for 150 steps under either stop rule. Random boards of this size seldom pass 50. */
export const LONGEST_CASCADE = [
  [1, 2, 3, 1, 1, 2, 2, 1],
  [2, 1, 3, 2, 3, 1, 3, 2],
  [2, 3, 0, 1, 1, 3, 2, 1],
  [2, 3, 3, 3, 2, 2, 2, 2],
  [1, 0, 2, 2, 3, 2, 3, 1],
  [3, 3, 3, 4, 2, 2, 3, 0],
  [2, 1, 2, 0, 1, 1, 0, -1],
];

function range(low: number, high: number): number[] {
  return Array.from({ length: high - low + 1 }, (_, index) => low + index);
}

export function everyTwoByTwo(): number[][][] {
  const values = range(-4, 4);
  const rows = values.flatMap((left) => values.map((right) => [left, right]));
  return rows.flatMap((top) => rows.map((bottom) => [top, bottom])).sort(bySize);
}

/** Each corner, each edge and an inner cell, at each value, with each set of neighbours overflowing. */
export function* localPatterns(): Generator<number[][]> {
  const size = { rows: 5, columns: 6 };
  const cells = [0, 2, 4].flatMap((row) => [0, 2, 5].map((column): Cell => [row, column]));
  for (const [row, column] of cells) {
    const room = capacity(size, row, column);
    for (const givers of subsets(neighbours(size, [row, column]))) {
      for (const value of range(1 - room, room + 1)) {
        const grid = makeGrid(size.rows, size.columns, () => 0);
        grid[row][column] = value;
        for (const giver of givers) grid[giver[0]][giver[1]] = capacity(size, ...giver);
        grid[row < 2 ? 4 : 0][column < 3 ? 5 : 0] = -1; // Out of reach, so no takeover ends the run.
        yield grid;
        yield makeGrid(size.rows, size.columns, (r, c) => -grid[r][c]);
      }
    }
  }
}

function subsets<Item>(items: Item[]): Item[][] {
  return range(0, 2 ** items.length - 1).map((mask) => items.filter((_, i) => mask & (1 << i)));
}
