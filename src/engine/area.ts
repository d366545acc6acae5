// Helpers for rectangles of cells.
import type { Area, Cell, Size } from './grid';

/** The area that holds just this cell. */
export function areaOf([row, column]: Cell): Area {
  return { row, column, rows: 1, columns: 1 };
}

export function forEachCell(area: Area, visit: (row: number, column: number) => void): void {
  for (let row = area.row; row < area.row + area.rows; row++) {
    for (let column = area.column; column < area.column + area.columns; column++) {
      visit(row, column);
    }
  }
}

export function contains(area: Area, row: number, column: number): boolean {
  return (
    row >= area.row &&
    row < area.row + area.rows &&
    column >= area.column &&
    column < area.column + area.columns
  );
}

export function isOnGrid({ rows, columns }: Size, cell: Cell): boolean {
  return contains({ row: 0, column: 0, rows, columns }, ...cell);
}
