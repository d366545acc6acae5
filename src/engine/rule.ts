// The rule for a single cell: its neighbours, its capacity, and whether it overflows.
import { type Cell, cellAt, type FlatGrid, flatten, type Grid, type Size } from './grid';

/** How many cells `overflowingCells` looks ahead. */
const BATCH = 4096;

/** How many neighbours a cell has, which is how many items make it overflow. */
export function capacity({ rows, columns }: Size, row: number, column: number): number {
  return +(row > 0) + +(row < rows - 1) + +(column > 0) + +(column < columns - 1);
}

export function overflows(grid: FlatGrid, row: number, column: number): boolean {
  const items = Math.abs(grid.values[row * grid.columns + column]);
  return items >= capacity(grid, row, column) && items > 0;
}

/** A cell's neighbours in row order. */
export function neighbours({ rows, columns }: Size, [row, column]: Cell): Cell[] {
  const around: Cell[] = [
    [row - 1, column],
    [row, column - 1],
    [row, column + 1],
    [row + 1, column],
  ];
  return around.filter(([r, c]) => r >= 0 && r < rows && c >= 0 && c < columns);
}

/** Yields the overflowing cells in row order, without building a list of millions. */
export function* overflowingCells(grid: FlatGrid): Generator<Cell> {
  const { length } = grid.values;
  for (let first = 0; first < length; first += BATCH) {
    const found: number[] = [];
    forEachOverflow(grid, (index) => found.push(index), first, Math.min(first + BATCH, length));
    for (const index of found) yield cellAt(grid, index);
  }
}

/** Visits the index of each overflowing cell, from `first` up to `end`, in row order. */
export function forEachOverflow(
  grid: FlatGrid,
  visit: (index: number) => void,
  first = 0,
  end = grid.values.length,
): void {
  const { columns, values } = grid;
  for (let row = Math.floor(first / columns); row * columns < end; row++) {
    const west = row * columns;
    const east = west + columns - 1;
    const inner = capacity(grid, row, 1);
    const stop = Math.min(east, end);
    if (west >= first && overflows(grid, row, 0)) visit(west);
    for (let index = Math.max(west + 1, first); index < stop; index++) {
      if (Math.abs(values[index]) >= inner) visit(index);
    }
    if (east > west && east < end && overflows(grid, row, columns - 1)) visit(east);
  }
}

/** The overflowing cells in row order, or null if there are none. */
export function getOverflowList(grid: Grid): Cell[] | null {
  const flat = flatten(grid);
  const found: Cell[] = [];
  forEachOverflow(flat, (index) => found.push(cellAt(flat, index)));
  return found.length > 0 ? found : null;
}
