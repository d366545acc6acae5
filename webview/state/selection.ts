import { type Area, type Cell, cellAt, type Size } from '../../src/engine/grid';
import { overflows } from '../../src/engine/rule';
import { contains } from '../../src/engine/area';
import { clamp } from '../clamp';
import type { UserAction } from './events';
import { type Selection, type State, withEffects } from './state';

/** A distance or index that is clamped to the edge of the grid, or to the end of the run. */
export const FAR = Infinity;

/** The grid's size after the pending edits, so that an arrow key can enter a row just inserted. */
export function expectedSize({ frame, unanswered }: State): Size {
  const size = { rows: frame.grid.rows, columns: frame.grid.columns };
  for (const request of unanswered) {
    if (request.type !== 'edit' || !('axis' in request.intent)) continue;
    const { kind, axis, count } = request.intent;
    const length = size[`${axis}s`] + (kind === 'insert' ? count : -count);
    if (length > 0) size[`${axis}s`] = length;
  }
  return size;
}

export function singleCell(cell: Cell): Selection {
  return { active: cell, corner: cell };
}

export function clampCell({ rows, columns }: Size, [row, column]: Cell): Cell {
  return [clamp(row, 0, rows - 1), clamp(column, 0, columns - 1)];
}

export function clampSelection(size: Size, { active, corner }: Selection): Selection {
  return { active: clampCell(size, active), corner: clampCell(size, corner) };
}

export function selectionArea({ active, corner }: Selection): Area {
  return {
    row: Math.min(active[0], corner[0]),
    column: Math.min(active[1], corner[1]),
    rows: Math.abs(active[0] - corner[0]) + 1,
    columns: Math.abs(active[1] - corner[1]) + 1,
  };
}

export function currentSelection(state: State): Selection {
  return clampSelection(expectedSize(state), state.selection);
}

export function move(state: State, rows: number, columns: number, extend = false): State {
  const { active, corner } = currentSelection(state);
  const [row, column] = extend ? corner : active;
  const cell = clampCell(expectedSize(state), [row + rows, column + columns]);
  const moved = select(state, extend ? { active, corner: cell } : singleCell(cell));
  return withEffects({ ...moved, hovered: undefined }, { type: 'reveal', cell });
}

/** The cell that Tab goes to, in row order. Undefined where it leaves the board. */
export function tabTarget(state: State, places: 1 | -1): Cell | undefined {
  const size = expectedSize(state);
  const [row, column] = currentSelection(state).active;
  const index = row * size.columns + column + places;
  const stays = !state.tabLeaves && index >= 0 && index < size.rows * size.columns;
  return stays ? cellAt(size, index) : undefined;
}

export function tab(state: State, places: 1 | -1): State {
  const cell = tabTarget(state, places);
  if (!cell) return state;
  const [row, column] = currentSelection(state).active;
  const tabStart = cell[0] === row ? (state.tabStart ?? column) : undefined;
  return { ...move(select(state, singleCell(cell)), 0, 0), tabStart };
}

/** Goes down a row. After Tab it also goes back to where the row was begun, as in a spreadsheet. */
export function enter(state: State): State {
  const [, column] = currentSelection(state).active;
  return move(state, 1, (state.tabStart ?? column) - column);
}

export function press(
  state: State,
  { cell, extend, forMenu }: Extract<UserAction, { type: 'press' }>,
): State {
  const [row, column] = cell;
  const { rows, columns } = expectedSize(state);
  const selection = currentSelection(state);
  if (row >= rows || column >= columns || (row < 0 && column < 0)) return state;
  if (forMenu && contains(selectionArea(selection), row, column)) return state;
  if (row < 0) return select(state, { active: [0, column], corner: [FAR, column] });
  if (column < 0) return select(state, { active: [row, 0], corner: [row, FAR] });
  return select(state, extend ? { active: selection.active, corner: cell } : singleCell(cell));
}

export function dragTo(state: State, corner: Cell): State {
  return select(state, { active: state.selection.active, corner });
}

export function selectAll(state: State): State {
  return select(state, { active: [0, 0], corner: [FAR, FAR] });
}

export function collapse(state: State): State {
  return select(state, singleCell(state.selection.active));
}

/** Selects a cell, wherever it is, and brings it close enough to read. */
export function jumpTo(state: State, cell: Cell): State {
  const jumped = { ...select(state, singleCell(cell)), hovered: undefined };
  return withEffects(
    jumped,
    { type: 'zoomToCell', cell: jumped.selection.active },
    { type: 'focus' },
  );
}

/** Goes to the nearest overflowing cell after or before the active one, and round at the ends. */
export function jumpToOverflow(state: State, direction: 1 | -1): State {
  const { grid } = state.frame;
  const [row, column] = clampCell(grid, state.selection.active);
  const count = grid.values.length;
  for (let places = 1; places <= count; places++) {
    const cell = cellAt(grid, (row * grid.columns + column + direction * places + count) % count);
    if (overflows(grid, cell[0], cell[1])) return jumpTo(state, cell);
  }
  return state;
}

function select(state: State, selection: Selection): State {
  return {
    ...state,
    selection: clampSelection(expectedSize(state), selection),
    tabLeaves: false,
    tabStart: undefined,
  };
}
