// What makes a grid worth trying. choose-grids.ts keeps each grid that adds a situation.
import type { Cell, Size } from '../../engine/grid';
import { capacity } from '../../engine/rule';
import { Position } from './position';
import { cellsWhere, sizeOf } from './rows';
import type { Trial } from './trial';

/**
 * Names each thing in a trial that a solution could get wrong while it gets the others right.
 * The names are only compared with each other: a grid is worth trying if it has a new one.
 */
export function* describeSituations({ grid, frames }: Trial): Generator<string> {
  const positions = [grid, ...frames].map((frame) => new Position(frame));
  yield* listSituations(positions[0]);
  const start = `${positions[0].overflowing.length > 0} ${frames.length > 0}`;
  yield* [`${grid.length} rows ${start}`, `${grid[0].length} columns ${start}`];
  yield `${Math.min(frames.length, 12)} steps`;
  for (const [step, position] of positions.entries()) {
    const isLast = step === frames.length;
    for (const sides of sideSituations(position)) {
      yield `stop ${Math.min(step, 2)} ${isLast} ${sides}`;
    }
    if (isLast) return;
    for (const situation of stepSituations(position, step === 0)) {
      yield `${position.check} ${situation}`;
    }
  }
}

function* listSituations({ grid, size }: Position): Generator<string> {
  for (const [row, column] of cellsWhere(grid, () => true)) {
    const value = grid[row][column];
    const surplus = Math.abs(value) - capacity(size, row, column);
    const place = namePlace(size, [row, column]);
    if (surplus >= -1) yield `list ${place} ${Math.sign(value)} ${Math.min(surplus, 1)}`;
    if (surplus >= 0) yield `list ${place} ${Math.sign(size.rows - size.columns)}`;
    if (surplus >= 0) yield `list ${value}`;
  }
}

function* stepSituations(position: Position, isFirstStep: boolean): Generator<string> {
  const { grid, size, sign, overflowing } = position;
  const magnitude = Math.floor(Math.log2(overflowing.length));
  yield `about 2^${magnitude} cells of sign ${sign}`;
  for (const cell of cellsWhere(grid, () => true)) {
    const [row, column] = cell;
    const givers = position.givers(cell);
    const isFull = position.overflows(row, column);
    if (!isFull && givers.length === 0) continue;
    const value = sign * grid[row][column];
    const held = isFull ? 'full' : value;
    yield `${sign} ${held} ${givers.length}`;
    if (isFull) {
      const surplus = Math.min(value - capacity(size, row, column), 2);
      yield `${sign} ${capacity(size, row, column)} ${surplus} ${String(value).length} digits`;
      // In the first step, so that a solution which is wrong here has not gone astray before.
      if (isFirstStep && row >= 10) yield `row ${Math.min(row, 13)} ${column >= 10}`;
      if (isFirstStep && column >= 10) yield `column ${Math.min(column, 13)} ${row >= 10}`;
      // Written without a comma, (1, 11) and (11, 1) are the same.
      if (isFirstStep && size.rows > 11 && size.columns > 11 && row === 1 && column === 11) {
        yield `(1, 11) with (11, 1) ${position.overflows(11, 1)}`;
      }
    }
    for (const giver of givers) {
      const from = `from ${giver[0] - row},${giver[1] - column}`;
      yield `${from} ${namePlace(size, cell)} ${isFull}`;
      yield `${from} ${sign} ${isFull ? held : Math.sign(value)}`;
    }
  }
}

/** One of the four corners, one of the four edges, or inside. */
function namePlace({ rows, columns }: Size, [row, column]: Cell): string {
  const along = (index: number, length: number) => (index === 0 ? 0 : index < length - 1 ? 1 : 2);
  return `${along(row, rows)}${along(column, columns)}`;
}

/** The ways in which a test for one side could be misled. */
function* sideSituations({ grid: frame, sign }: Position): Generator<string> {
  const signs = (values: readonly number[]) => new Set(values.map(Math.sign));
  const isMixed = (values: readonly number[]) => signs(values).has(1) && signs(values).has(-1);
  const all = frame.flat();
  yield `${sign} ${[...signs(all)].sort().join()}`;
  yield `${sign} starts with ${Math.sign(all[0])} ${isMixed(all)}`;
  if (sign === 0 || !isMixed(all)) return;
  yield `rows ${frame.some(isMixed)}`;
  const others = cellsWhere(frame, (value) => value * sign < 0);
  if (others.length === 1) yield `last at ${namePlace(sizeOf(frame), others[0])}`;
}
