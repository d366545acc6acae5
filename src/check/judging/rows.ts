// Helpers for a grid that is held as rows of numbers, as a solution holds it.
import type { Cell, Grid, Size } from '../../engine/grid';

export function sameRows(a: Grid, b: Grid | null | undefined): boolean {
  return (
    a.length === b?.length &&
    a.every((row, r) => row.length === b[r].length && row.every((value, c) => value === b[r][c]))
  );
}

export function sizeOf(grid: Grid): Size {
  return { rows: grid.length, columns: grid[0].length };
}

export function cellCount(grid: Grid): number {
  return grid.length * grid[0].length;
}

export function cellsWhere(
  grid: Grid,
  test: (value: number, row: number, column: number) => boolean,
): Cell[] {
  const cells: Cell[] = [];
  for (let row = 0; row < grid.length; row++) {
    for (let column = 0; column < grid[row].length; column++) {
      if (test(grid[row][column], row, column)) cells.push([row, column]);
    }
  }
  return cells;
}

export function hasCell(cells: readonly Cell[], [row, column]: Cell): boolean {
  return cells.some(([r, c]) => r === row && c === column);
}

/** Fewer cells first, then fewer items, then fewer negative cells. */
export function bySize(a: Grid, b: Grid): number {
  const byCells = cellCount(a) - cellCount(b);
  if (byCells !== 0) return byCells;
  const [first, second] = [a, b].map(countContents);
  return first.items - second.items || first.negativeCells - second.negativeCells;
}

function countContents(grid: Grid) {
  const contents = { items: 0, negativeCells: 0 };
  for (const row of grid) {
    for (const value of row) {
      contents.items += Math.abs(value);
      if (value < 0) contents.negativeCells++;
    }
  }
  return contents;
}

export function makeGrid(
  rows: number,
  columns: number,
  valueOf: (row: number, column: number) => number,
): number[][] {
  // Adding 0 turns −0 into 0.
  const makeRow = (row: number) => Array.from({ length: columns }, (_, c) => valueOf(row, c) + 0);
  return Array.from({ length: rows }, (_, row) => makeRow(row));
}

export function mapGrid(
  grid: Grid,
  change: (value: number, row: number, column: number) => number,
): number[][] {
  return grid.map((values, row) => values.map((value, column) => change(value, row, column) + 0));
}
