import type { Area, Cell, FlatGrid, Size } from '../../src/engine/grid';
import { cellAt } from '../../src/engine/grid';
import { overflows } from '../../src/engine/rule';
import { clamp } from '../dom';

/** As in a spreadsheet: typing goes to `active`, and Shift moves the opposite corner. */
export interface Selection {
  readonly active: Cell;
  readonly corner: Cell;
}

export function only(cell: Cell): Selection {
  return { active: cell, corner: cell };
}

export function within({ rows, columns }: Size, { active, corner }: Selection): Selection {
  const inside = ([row, column]: Cell): Cell => [
    clamp(row, 0, rows - 1),
    clamp(column, 0, columns - 1),
  ];
  return { active: inside(active), corner: inside(corner) };
}

export function covered({ active, corner }: Selection): Area {
  return {
    row: Math.min(active[0], corner[0]),
    column: Math.min(active[1], corner[1]),
    rows: Math.abs(active[0] - corner[0]) + 1,
    columns: Math.abs(active[1] - corner[1]) + 1,
  };
}

/** The cell that is so many places on in row order, if there is one. */
export function offset(size: Size, [row, column]: Cell, places: number): Cell | undefined {
  const index = row * size.columns + column + places;
  return index >= 0 && index < size.rows * size.columns ? cellAt(size, index) : undefined;
}

/** The nearest overflowing cell after or before a cell, going round at the ends. */
export function nextOverflow(
  grid: FlatGrid,
  [row, column]: Cell,
  direction: 1 | -1,
): Cell | undefined {
  const count = grid.values.length;
  for (let places = 1; places <= count; places++) {
    const cell = cellAt(grid, (row * grid.columns + column + direction * places + count) % count);
    if (overflows(grid, cell[0], cell[1])) return cell;
  }
  return undefined;
}
