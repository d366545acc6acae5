// How one cell looks: its shape, its tint, its overflow flag and its number.
import { type Box, type Figure, HALF_DIGIT, inset, textFigure } from './figure';
import { chooseLabel } from './label';
import { mix, type Palette } from './palette';

/** The smallest cell that has room for a number, in CSS pixels. */
export const LEGIBLE_SIDE = 16;

/** How strongly a cell that does not overflow is tinted, indexed by its number of items. */
export const TINTS = [0, 0.16, 0.28, 0.42];

/** What the cells of one picture have in common. */
export interface CellStyle {
  palette: Palette;
  /** In the picture's pixels, and not always whole. */
  side: number;
  /** How many of the picture's pixels make one CSS pixel. */
  ratio: number;
  /** A text's width at a font size of 1. */
  measure: (text: string, weight: number) => number;
}

/**
 * One cell. Positive cells are square and negative ones round, so the sides differ without colour.
 * Overflowing cells are solid and flagged. `overflowing` is not worked out from the value, because
 * a solution's wrong list may name any cell, even an empty one.
 */
export function cellFigures(
  value: number,
  overflowing: boolean,
  box: Box,
  style: CellStyle,
): Figure[] {
  const { palette, side, ratio } = style;
  const face = inset(box, Math.max(side < LEGIBLE_SIDE ? 0 : 1, Math.round(side * 0.04)));
  const line = Math.max(1, Math.round(side / 48));
  const figures: Figure[] = [];
  if (value <= 0) {
    figures.push({ kind: 'rectangle', box: face, radius: side * 0.1, fill: palette.empty });
  }
  if (value !== 0) {
    const colour = value < 0 ? palette.negative : palette.positive;
    const tinted = (share: number) => mix(palette.background, colour, overflowing ? 1 : share);
    const edge = inset(face, line / 2);
    const tint = TINTS[Math.min(Math.trunc(Math.abs(value)), TINTS.length - 1)];
    figures.push({
      kind: 'rectangle',
      box: edge,
      radius: value < 0 ? Math.min(edge[2], edge[3]) / 2 : side * 0.1,
      fill: tinted(palette.highContrast ? 0 : tint),
      stroke: { colour: tinted(palette.highContrast ? 1 : 0.7), width: line },
    });
  }
  if (overflowing) figures.push(flag(face, style));
  if (side >= LEGIBLE_SIDE * ratio) {
    figures.push(number(value, overflowing && value !== 0, face, style));
  }
  return figures;
}

/** The corner mark that a spreadsheet puts on a cell with a note. */
function flag([x, top, width]: Box, { side, palette }: CellStyle): Figure {
  const [right, leg] = [x + width, Math.round(side * 0.24)];
  return {
    kind: 'triangle',
    points: [
      [right - leg, top],
      [right, top],
      [right, top + leg],
    ],
    fill: palette.warning,
    halo: { colour: palette.background, width: Math.max(side / 16, Math.min(2, side / 12)) },
  };
}

function number(value: number, overflowing: boolean, face: Box, style: CellStyle): Figure {
  const { palette, side, ratio, measure } = style;
  const [x, y, width, height] = face;
  const restingWeight = value === 0 ? 400 : 500;
  const weight = overflowing ? 700 : restingWeight;
  const cramped = side < 30 * ratio;
  const largest = Math.round(side * (cramped ? 0.5 : 0.4));
  const reach = Math.min(width, height) / 2 - side * (cramped ? 0.06 : 0.12);
  const sizeOf = (text: string): number => {
    // In a circle, it is the text's corners that come nearest to the edge.
    const extent = Math.hypot(measure(text, weight) / 2, value < 0 ? HALF_DIGIT : 0);
    return Math.min(largest, reach / extent);
  };
  const text = chooseLabel(value, (form) => sizeOf(form) / ratio);
  const restingFill = value === 0 ? palette.muted : palette.foreground;
  const fill = overflowing ? palette.background : restingFill;
  const size = sizeOf(text);
  return textFigure(text, [x + width / 2, y + height / 2], {
    size,
    weight,
    fill,
    anchor: 'middle',
  });
}
