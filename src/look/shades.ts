// The colours of a mosaic's blocks. A shade is an index into them: the hue shows which side holds
// the block, and the strength shows how near its cells are to overflowing.
import { mix, type Palette } from './palette';

/** Steps from a block that is all negative to one that is all positive. */
const HUES = 5;
/** Steps from a block that is nearly empty to one whose cells are all one item short. */
const TINTS = 12;
const STRONGEST_TINT = 0.62;
/** How much of the foreground a block takes, from one overflowing cell up to every second one. */
const HIGHLIGHTS = [0.45, 0.55, 0.65, 0.75];

/** A cell's weight when it is one item short or overflows. Each further item that it lacks takes 1. */
export const FULL_WEIGHT = 3;
export const EMPTY_SHADE = 0;
const FIRST_OVERFLOWING = 1 + TINTS * HUES;

/**
 * The look of a block of cells that are too small for shapes, as an index into `shadeColours`.
 * @param weight Of all its cells.
 * @param positive The part of that weight which is the positive side's.
 */
export function chooseShade(
  cells: number,
  weight: number,
  positive: number,
  overflowing: number,
): number {
  if (weight === 0) return EMPTY_SHADE;
  const hue = Math.round(((HUES - 1) * positive) / weight);
  const strength =
    overflowing > 0
      ? TINTS +
        Math.min(HIGHLIGHTS.length, Math.ceil((2 * HIGHLIGHTS.length * overflowing) / cells))
      : Math.ceil((TINTS * weight) / (FULL_WEIGHT * cells));
  return 1 + (strength - 1) * HUES + hue;
}

export function isOverflowing(shade: number): boolean {
  return shade >= FIRST_OVERFLOWING;
}

/** The strongest overflowing shade that has the same hue as this one. */
export function strongestHighlight(shade: number): number {
  return FIRST_OVERFLOWING + (HIGHLIGHTS.length - 1) * HUES + ((shade - 1) % HUES);
}

export function shadeColours(palette: Palette): string[] {
  const { foreground, empty, positive, negative } = palette;
  const hues = Array.from({ length: HUES }, (_, i) => mix(negative, positive, i / (HUES - 1)));
  const tints = Array.from({ length: TINTS }, (_, i) => (STRONGEST_TINT * (i + 1)) / TINTS);
  return [
    empty,
    ...tints.flatMap((tint) => hues.map((hue) => mix(empty, hue, tint))),
    ...HIGHLIGHTS.flatMap((highlight) => hues.map((hue) => mix(hue, foreground, highlight))),
  ];
}
