import { type Cell, cellAt, type FlatGrid, flatten, type Grid, type Size } from './grid';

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

/** The overflowing cells in row order, for grids on which a list of them would itself be a burden. */
export function* overflowingCells(grid: FlatGrid): Generator<Cell> {
  for (let row = 0; row < grid.rows; row++) {
    const found: number[] = [];
    forEachOverflowIn(grid, row, (index) => found.push(index));
    for (const index of found) yield cellAt(grid, index);
  }
}

/** Visits the index of each overflowing cell, in row order. */
export function forEachOverflow(grid: FlatGrid, visit: (index: number) => void): void {
  for (let row = 0; row < grid.rows; row++) forEachOverflowIn(grid, row, visit);
}

function forEachOverflowIn(grid: FlatGrid, row: number, visit: (index: number) => void): void {
  const { columns, values } = grid;
  const first = row * columns;
  const last = first + columns - 1;
  const inner = capacity(grid, row, 1);
  if (overflows(grid, row, 0)) visit(first);
  for (let index = first + 1; index < last; index++) {
    if (Math.abs(values[index]) >= inner) visit(index);
  }
  if (last > first && overflows(grid, row, columns - 1)) visit(last);
}

/** The overflowing cells in row order, or null if there are none. */
export function getOverflowList(grid: Grid): Cell[] | null {
  const flat = flatten(grid);
  const found: Cell[] = [];
  forEachOverflow(flat, (index) => found.push(cellAt(flat, index)));
  return found.length > 0 ? found : null;
}
