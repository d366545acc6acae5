// The changes that a user can make to a grid, and the grid that each one should give.
import { type Area, cellName, type FlatGrid, isByte, MAX_CELLS } from '../engine/grid';
import type { StopRule } from '../engine/outcome';
import { TOO_MANY_CELLS, VALUE_LIMIT } from './error';

const NOT_A_CELL = `A cell holds a whole number within ${VALUE_LIMIT}`;

export type Axis = 'row' | 'column';

/** What a user can do to a grid, whatever form its text has. */
export type GridChange =
  /** Writes `block` with its first cell at (row, column). The grid grows, with zeros, to hold it. */
  | { kind: 'set'; row: number; column: number; block: FlatGrid }
  /** Adds `count` empty rows or columns before `at`, which may be one past the last. */
  | { kind: 'insert'; axis: Axis; at: number; count: number }
  | { kind: 'delete'; axis: Axis; at: number; count: number }
  | { kind: 'stop'; stop: StopRule };

/** Rows or columns that are removed and added at one index, as by `Array.prototype.splice`. */
export interface Splice {
  at: number;
  removed: number;
  added: number;
}

/** A change in the form that edit/rows.ts needs: what comes and goes, and the grid to end with. */
export interface Plan {
  grid: FlatGrid;
  row: Splice;
  column: Splice;
  /** The cells that may have been given other values. */
  written: Area;
}

export function planChange(before: FlatGrid, change: Exclude<GridChange, { kind: 'stop' }>): Plan {
  const size = { row: before.rows, column: before.columns };
  const growTo = (axis: Axis, length: number): Splice => ({
    at: size[axis],
    removed: 0,
    added: Math.max(length - size[axis], 0),
  });

  if (change.kind === 'set') {
    const { row, column, block } = change;
    if (!isCount(row) || !isCount(column)) {
      throw new Error(`There is no cell ${cellName([row, column])}`);
    }
    const [bottom, right] = [row + block.rows, column + block.columns];
    const small = block.values instanceof Int8Array || block.values.every(isByte);
    const plan = resize(before, growTo('row', bottom), growTo('column', right), small);
    const { values, columns } = plan.grid;
    if (!small && !block.values.every(Number.isSafeInteger)) throw new Error(NOT_A_CELL);
    for (let down = 0; down < block.rows; down++) {
      const cells = block.values.subarray(down * block.columns, (down + 1) * block.columns);
      values.set(cells, (row + down) * columns + column);
    }
    return { ...plan, written: { row, column, rows: block.rows, columns: block.columns } };
  }

  const { kind, axis, at, count } = change;
  const [removed, added] = kind === 'insert' ? [0, count] : [count, 0];
  if (!isCount(at) || !isCount(count) || at + removed > size[axis]) {
    throw new Error(`The grid has no such ${axis}`);
  }
  if (removed === size[axis]) throw new Error(`A grid needs at least one ${axis}`);
  const along = (other: Axis) => (other === axis ? { at, removed, added } : growTo(other, 0));
  return {
    ...resize(before, along('row'), along('column')),
    written: { row: 0, column: 0, rows: 0, columns: 0 },
  };
}

export function altersSize({ removed, added }: Splice): boolean {
  return removed + added > 0;
}

/** Where a row or column is after a splice, if it is still there. */
export function indexAfterSplice(
  index: number,
  { at, removed, added }: Splice,
): number | undefined {
  if (index < at) return index;
  return index < at + removed ? undefined : index - removed + added;
}

function isCount(value: number): boolean {
  return Number.isSafeInteger(value) && value >= 0;
}

/** @param small Whether a byte will hold each value that is yet to be put in. */
function resize(before: FlatGrid, row: Splice, column: Splice, small = true) {
  const rows = before.rows - row.removed + row.added;
  const columns = before.columns - column.removed + column.added;
  if (rows * columns > MAX_CELLS) throw new Error(TOO_MANY_CELLS);
  const Values = small && before.values instanceof Int8Array ? Int8Array : Float64Array;
  const values = new Values(rows * columns);
  const copyAround = ({ at, removed, added }: Splice, from: number, length: number, to: number) => {
    values.set(before.values.subarray(from, from + at), to);
    values.set(before.values.subarray(from + at + removed, from + length), to + at + added);
  };
  if (altersSize(column)) {
    for (let oldRow = 0; oldRow < before.rows; oldRow++) {
      const newRow = indexAfterSplice(oldRow, row);
      if (newRow === undefined) continue;
      copyAround(column, oldRow * before.columns, before.columns, newRow * columns);
    }
  } else {
    const [at, removed, added] = [row.at, row.removed, row.added].map((count) => count * columns);
    copyAround({ at, removed, added }, 0, before.values.length, 0);
  }
  return { grid: { rows, columns, values }, row, column };
}
