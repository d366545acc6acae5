// The marks that only the live board has: the selection, and items that move between cells.
import { valueAt } from '../../src/engine/explain';
import { neighbours, overflows } from '../../src/engine/rule';
import { type Figure, inset } from '../../src/look/figure';
import type { Projection } from '../../src/look/projection';
import { outline } from '../../src/look/marks';
import type { Palette } from '../../src/look/palette';
import { areaOf, forEachCell } from '../../src/engine/area';
import type { BoardScene, MovingItems } from './scene';

/** A selection's fill is translucent, so it adds an alpha byte to its colour. */
const SELECTION_ALPHA = '24';

export function selectionMarks(
  projection: Projection,
  { area, active }: NonNullable<BoardScene['selection']>,
  focused: boolean,
  palette: Palette,
): Figure[] {
  const colour = focused ? palette.foreground : palette.muted;
  const cursor = outline(projection, areaOf(active), { colour, width: focused ? 2 : 1 });
  if (area.rows * area.columns === 1) return [cursor];
  return [
    { ...outline(projection, area, { colour, width: 1 }), fill: colour + SELECTION_ALPHA },
    cursor,
  ];
}

export function movingItemFigures(
  projection: Projection,
  { before, progress }: MovingItems,
  palette: Palette,
): Figure[] {
  // Items start just off their cell's centre, and ease in and out (smoothstep).
  const way = 0.15 + 0.85 * progress * progress * (3 - 2 * progress);
  const radius = projection.side * 0.13;
  const stroke = { colour: palette.background, width: projection.side / 24 };
  const items: Figure[] = [];
  forEachCell(projection.visible, (row, column) => {
    if (!overflows(before, row, column)) return;
    const fill = valueAt(before, [row, column]) < 0 ? palette.negative : palette.positive;
    for (const [toRow, toColumn] of neighbours(before, [row, column])) {
      const centre = projection.centre([
        row + (toRow - row) * way,
        column + (toColumn - column) * way,
      ]);
      items.push({
        kind: 'rectangle',
        box: inset([...centre, 0, 0], -radius),
        radius,
        fill,
        stroke,
      });
    }
  });
  return items;
}
