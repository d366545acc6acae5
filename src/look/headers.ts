import { type Point, type Text, textFigure } from './figure';
import type { Projection } from './projection';
import type { Palette } from './palette';

/** Row and column numbers, to the left of and above a corner. */
export function headerFigures(
  projection: Projection,
  [left, top]: Point,
  palette: Palette,
): Text[] {
  const { ratio, side, visible } = projection;
  const label = (index: number, at: Point, anchor: Text['anchor']): Text =>
    textFigure(`${index}`, at, { size: 11 * ratio, fill: palette.muted, anchor });
  const widest = 8 + 7 * String(visible.column + visible.columns).length;
  return [
    ...ticks(visible.column, visible.columns, (widest * ratio) / side)
      .filter((column) => projection.x(column + 0.5) >= left)
      .map((column) => label(column, [projection.x(column + 0.5), top - 9 * ratio], 'middle')),
    ...ticks(visible.row, visible.rows, (16 * ratio) / side)
      .filter((row) => projection.y(row + 0.5) >= top)
      .map((row) => label(row, [left - 6 * ratio, projection.y(row + 0.5)], 'end')),
  ];
}

/** Every index if there is room, and otherwise round ones, well apart. */
function ticks(first: number, count: number, cellsPerLabel: number): number[] {
  const least = cellsPerLabel <= 1 ? 1 : cellsPerLabel * 2;
  const power = 10 ** Math.floor(Math.log10(least));
  const gap = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const found = [];
  for (let index = Math.ceil(first / gap) * gap; index < first + count; index += gap) {
    found.push(index);
  }
  return found;
}
