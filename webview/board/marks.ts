import { valueAt } from '../../src/engine/explain';
import { neighbours, overflows } from '../../src/engine/rule';
import { type Figure, inset } from '../../src/look/figure';
import type { Lens } from '../../src/look/lens';
import { outline } from '../../src/look/marks';
import type { Palette } from '../../src/look/palette';
import { areaOf, forEachCell } from '../../src/engine/area';
import type { Scene, Travel } from './scene';

/** A selection's fill is translucent, so it adds an alpha byte to its colour. */
const WASH = '24';

export function selectionMarks(
  lens: Lens,
  { area, active }: NonNullable<Scene['selection']>,
  focused: boolean,
  palette: Palette,
): Figure[] {
  const colour = focused ? palette.foreground : palette.muted;
  const cursor = outline(lens, areaOf(active), { colour, width: focused ? 2 : 1 });
  if (area.rows * area.columns === 1) return [cursor];
  return [{ ...outline(lens, area, { colour, width: 1 }), fill: colour + WASH }, cursor];
}

export function travellingItems(
  lens: Lens,
  { before, progress }: Travel,
  palette: Palette,
): Figure[] {
  const way = 0.15 + 0.85 * progress * progress * (3 - 2 * progress);
  const radius = lens.side * 0.13;
  const stroke = { colour: palette.background, width: lens.side / 24 };
  const items: Figure[] = [];
  forEachCell(lens.visible, (row, column) => {
    if (!overflows(before, row, column)) return;
    const fill = valueAt(before, [row, column]) < 0 ? palette.negative : palette.positive;
    for (const [toRow, toColumn] of neighbours(before, [row, column])) {
      const centre = lens.centre([row + (toRow - row) * way, column + (toColumn - column) * way]);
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
