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

/** The row-order index of each overflowing cell. */
export function overflowingIndices(grid: FlatGrid): number[] {
  const found: number[] = [];
  forEachOverflow(grid, (index) => found.push(index));
  return found;
}

/** The overflowing cells in row order, for grids on which a list of them would itself be a burden. */
export function* overflowingCells(grid: FlatGrid): Generator<Cell> {
  for (let row = 0; row < grid.rows; row++) {
    const found: number[] = [];
    forEachOverflow(grid, (index) => found.push(index), row, row + 1);
    for (const index of found) yield cellAt(grid, index);
  }
}

export function forEachOverflow(
  grid: FlatGrid,
  visit: (index: number) => void,
  firstRow = 0,
  endRow = grid.rows,
): void {
  const { columns, values } = grid;
  for (let row = firstRow, index = row * columns; row < endRow; row++) {
    const inner = capacity(grid, row, 1);
    for (let column = 0; column < columns; column++, index++) {
      const atEnd = column === 0 || column === columns - 1;
      if (atEnd ? overflows(grid, row, column) : Math.abs(values[index]) >= inner) visit(index);
    }
  }
}

/** The overflowing cells in row order, or null if there are none. */
export function getOverflowList(grid: Grid): Cell[] | null {
  const flat = flatten(grid);
  const found = overflowingIndices(flat);
  return found.length > 0 ? found.map((index) => cellAt(flat, index)) : null;
}
