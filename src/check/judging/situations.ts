import { type Cell, flatten, type Grid, type Size } from '../../engine/grid';
import { capacity, neighbours, overflows } from '../../engine/rule';
import { cellsWhere, sizeOf, type Trial } from './trial';

/** Names each thing in a trial that a solution could get wrong while it gets the others right. */
export function* situationsIn({ grid, frames }: Trial): Generator<string> {
  const size = sizeOf(grid);
  if (frames.length > 0) yield* [`${size.rows} rows`, `${size.columns} columns`];
  for (const [row, column] of cellsWhere(grid, () => true)) {
    const value = grid[row][column];
    const spare = Math.abs(value) - capacity(size, row, column);
    const place = placeOf(size, [row, column]);
    if (spare >= -1) yield `list ${place} ${Math.sign(value)} ${Math.min(spare, 1)}`;
    if (spare >= 0) yield `list ${place} ${Math.sign(size.rows - size.columns)}`;
    if (spare >= 0) yield `list ${value}`;
  }
  for (const [step, frame] of [grid, ...frames].entries()) {
    const isLast = step === frames.length;
    const flat = flatten(frame);
    const full = cellsWhere(frame, (_, row, column) => overflows(flat, row, column));
    const sign = full.length > 0 ? Math.sign(frame[full[0][0]][full[0][1]]) : 0;
    for (const sides of sidesOf(frame, sign)) yield `stop ${Math.min(step, 1)} ${isLast} ${sides}`;
    if (isLast) return;

    for (const cell of cellsWhere(frame, () => true)) {
      const givers = neighbours(size, cell).filter((other) => overflows(flat, ...other));
      const isFull = overflows(flat, ...cell);
      if (!isFull && givers.length === 0) continue;
      const held = isFull ? 'full' : sign * frame[cell[0]][cell[1]];
      yield `step ${sign} ${held} ${givers.length}`;
      for (const [row, column] of givers) {
        const from = `${row - cell[0]},${column - cell[1]}`;
        yield `step ${from} ${placeOf(size, cell)} ${isFull}`;
        yield `step ${from} ${sign} ${typeof held === 'number' ? Math.sign(held) : held}`;
      }
    }
  }
}

/** One of the four corners, one of the four edges, or inside. */
function placeOf({ rows, columns }: Size, [row, column]: Cell): string {
  const along = (index: number, length: number) => (index === 0 ? 0 : index < length - 1 ? 1 : 2);
  return `${along(row, rows)}${along(column, columns)}`;
}

/** The ways in which a test for one side could be misled. `sign` is that of the overflowing cells. */
function* sidesOf(frame: Grid, sign: number): Generator<string> {
  const signs = (values: readonly number[]) => new Set(values.map(Math.sign));
  const isMixed = (values: readonly number[]) => signs(values).has(1) && signs(values).has(-1);
  const all = frame.flat();
  yield `${sign} ${[...signs(all)].sort().join()}`;
  yield `${sign} starts with ${Math.sign(all[0])} ${isMixed(all)}`;
  if (sign === 0 || !isMixed(all)) return;
  yield `rows ${frame.some(isMixed)}`;
  const others = cellsWhere(frame, (value) => value * sign < 0);
  if (others.length === 1) yield `last at ${placeOf(sizeOf(frame), others[0])}`;
}
