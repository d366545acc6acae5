// The types for grids and cells, and the checks on a grid that a caller passes in.
import { grouped } from './humanize';

/** Rows of whole numbers. A cell holds |value| items and belongs to the side that its sign names. */
export type Grid = readonly (readonly number[])[];

export type Cell = [row: number, column: number];

export interface Size {
  readonly rows: number;
  readonly columns: number;
}

/** A grid in one array, row after row: how grids travel inside the product. */
export interface FlatGrid extends Size {
  /** One byte a cell, unless some value needs more. */
  readonly values: Int8Array | Float64Array;
}

/** A rectangle of cells, by its first cell and its size. */
export interface Area extends Size {
  readonly row: number;
  readonly column: number;
}

export const MAX_CELLS = 2048 * 2048;

/** A grid that is ragged, empty, too large, or holds something other than whole numbers. */
export class InvalidGridError extends Error {
  override readonly name = 'InvalidGridError';

  constructor(
    message: string,
    readonly cell?: Cell,
  ) {
    super(message);
  }
}

export function isByte(value: number): boolean {
  return (value << 24) >> 24 === value;
}

export function cellName([row, column]: Cell): string {
  return `(${row}, ${column})`;
}

export function cellAt({ columns }: Size, index: number): Cell {
  return [Math.floor(index / columns), index % columns];
}

/** Copies a caller's grid, checking every cell on the way. */
export function flatten(grid: Grid): FlatGrid {
  const { rows, columns } = sizeOf(grid);
  let values: FlatGrid['values'] = new Int8Array(rows * columns);
  for (let row = 0; row < rows; row++) {
    const cells = grid[row];
    checkRow(cells, row, columns);
    for (let column = 0; column < columns; column++) {
      const value = cells[column];
      if (!Number.isSafeInteger(value)) throw notWhole(value, [row, column]);
      if (!isByte(value) && values instanceof Int8Array) values = new Float64Array(values);
      values[row * columns + column] = value === 0 ? 0 : value; // −0 is just an empty cell.
    }
  }
  return { rows, columns, values };
}

export function toRows({ rows, columns, values }: FlatGrid): number[][] {
  const grid = new Array<number[]>(rows);
  for (let row = 0; row < rows; row++) {
    const cells = (grid[row] = new Array<number>(columns));
    for (let column = 0; column < columns; column++) cells[column] = values[row * columns + column];
  }
  return grid;
}

export function sameSize(a: Size, b: Size): boolean {
  return a.rows === b.rows && a.columns === b.columns;
}

export function sameGrid(a: FlatGrid, b: FlatGrid): boolean {
  return sameSize(a, b) && (a === b || differingCells(a, b, 1).length === 0);
}

/** Where two grids of one size disagree, in row order, up to `most` cells. */
export function differingCells(a: FlatGrid, b: FlatGrid, most = Infinity): Cell[] {
  const cells: Cell[] = [];
  if (!sameSize(a, b)) return cells;
  const [ours, theirs] = [a.values, b.values];
  for (let i = 0; i < ours.length; i++) {
    if (ours[i] === theirs[i]) continue;
    cells.push(cellAt(a, i));
    if (cells.length === most) break;
  }
  return cells;
}

/** A copy of the part of `area` that lies on the grid, with each value changed. */
export function mapArea(grid: FlatGrid, area: Area, change: (value: number) => number): FlatGrid {
  const rows = Math.max(0, Math.min(area.rows, grid.rows - area.row));
  const columns = Math.max(0, Math.min(area.columns, grid.columns - area.column));
  const values = new Float64Array(rows * columns);
  for (let row = 0; row < rows; row++) {
    const first = (area.row + row) * grid.columns + area.column;
    for (let i = 0; i < columns; i++) values[row * columns + i] = change(grid.values[first + i]);
  }
  return { rows, columns, values };
}

function sizeOf(grid: Grid): Size {
  if (!Array.isArray(grid)) throw new InvalidGridError('A grid is an array of rows');
  const rows = grid.length;
  const columns = Array.isArray(grid[0]) ? grid[0].length : 0;
  if (rows > 0) checkRow(grid[0] as unknown, 0, columns);
  if (columns === 0) {
    throw new InvalidGridError('Cell (0, 0) is missing: the grid is empty', [0, 0]);
  }
  if (rows * columns > MAX_CELLS) {
    throw new InvalidGridError(
      `A ${rows}×${columns} grid is past the limit of ${grouped(MAX_CELLS)} cells`,
    );
  }
  return { rows, columns };
}

function checkRow(cells: unknown, row: number, columns: number): void {
  if (!Array.isArray(cells)) {
    throw new InvalidGridError(`Cell (${row}, 0) is missing: row ${row} is not an array`, [row, 0]);
  }
  if (cells.length !== columns) {
    const cell: Cell = [row, Math.min(cells.length, columns)];
    const fault = cells.length < columns ? 'missing' : 'extra';
    const lengths = `row ${row} has length ${cells.length}, but row 0 has length ${columns}`;
    throw new InvalidGridError(`Cell ${cellName(cell)} is ${fault}: ${lengths}`, cell);
  }
}

function notWhole(value: unknown, cell: Cell): InvalidGridError {
  const shown = typeof value === 'number' ? value : `of type ${typeof value}`;
  const message = `Cell ${cellName(cell)} is ${shown}, not a whole number within ±(2^53 − 1)`;
  return new InvalidGridError(message, cell);
}
