import type { Outcome } from '../engine/outcome';
import { cellFigures } from './cell';
import { type Diagram, paperStyle, roughWidth } from './diagram';
import { type Box, type Figure, inset, filledRectangle, textFigure } from './figure';
import { PAPER } from './palette';
import { FULL_WEIGHT, shadeColours, chooseShade } from './shades';

export const KEY_HEIGHT = 15;
const FONT_SIZE = 12;

/** The legend of an exported picture: a sample of each kind of cell with its name, in one line. */
export function key(
  left: number,
  top: number,
  { hasShapes }: Diagram,
  ending: Outcome | undefined,
): { figures: Figure[]; width: number } {
  const cell = (value: number, overflowing: boolean) => (box: Box) => {
    if (hasShapes) return cellFigures(value, overflowing, box, paperStyle(KEY_HEIGHT));
    const shade = chooseShade(1, FULL_WEIGHT, value > 0 ? FULL_WEIGHT : 0, +overflowing);
    return [filledRectangle(box, shadeColours(PAPER)[shade])];
  };
  const entries = new Map([
    ['Positive', [cell(3, false)]],
    ['Negative', [cell(-3, false)]],
    ['Overflows', [cell(4, true), cell(-4, true)]],
  ]);
  if (ending?.outcome === 'contested') {
    const stroke = { colour: PAPER.error, width: 2 };
    entries.set('Contested', [
      (box) => [{ kind: 'rectangle', box: inset(box, 1), radius: 2, stroke }],
    ]);
  }

  const figures: Figure[] = [];
  let x = left;
  for (const [name, samples] of entries) {
    for (const sample of samples) {
      figures.push(...sample([x, top, KEY_HEIGHT, KEY_HEIGHT]));
      x += KEY_HEIGHT + 1;
    }
    x += 4;
    figures.push(
      textFigure(name, [x, top + KEY_HEIGHT / 2], { size: FONT_SIZE, fill: PAPER.muted }),
    );
    x += Math.ceil(roughWidth(name) * FONT_SIZE) + 4;
  }
  return { figures, width: x - left };
}
