// A small stroke font, for drawing text into a GIF.
import type { Point, Text } from '../look/figure';

/**
 * Each character is a list of strokes, separated by bars. A stroke is a line through points, each
 * written as two base-12 digits `xy`. So T is `00 60|30 38`: from (0, 0) to (6, 0), and from (3, 0)
 * to (3, 8). Capitals reach from y = 0 down to the baseline at 8, and small letters from 2.
 */
const STROKES: Record<string, string | undefined> = {
  0: '10 30 42 46 38 18 06 02 10',
  1: '01 20 28|08 48',
  2: '01 10 30 41 43 08 48',
  3: '01 10 30 41 43 34 24|34 45 47 38 18 07',
  4: '38 30 06 46',
  5: '40 00 04 13 33 44 47 38 18 07',
  6: '30 20 02 07 18 38 47 45 34 14 05',
  7: '00 40 18',
  8: '14 03 01 10 30 41 43 34 14 05 07 18 38 47 45 34',
  9: '43 34 14 03 01 10 30 41 46 28 18',
  a: '12 32 43 48 18 07 06 15 45',
  b: '00 08 38 47 43 32 02',
  c: '43 32 12 03 07 18 38 47',
  d: '40 48 18 07 03 12 42',
  e: '05 45 43 32 12 03 07 18 48',
  f: '30 20 11 18|02 32',
  g: '48 18 07 03 12 42 4a 3b 1b',
  h: '00 08|03 22 32 43 48',
  i: '00 00|02 08',
  j: '10 10|12 1a 0b',
  k: '00 08|42 06|15 48',
  l: '00 08',
  m: '08 02 52 63 68|32 38',
  n: '08 02 32 43 48',
  o: '12 32 43 47 38 18 07 03 12',
  p: '0b 02 32 43 47 38 08',
  q: '4b 42 12 03 07 18 48',
  r: '02 08|04 22 32',
  s: '42 12 03 04 46 47 38 08',
  t: '10 17 28 38|02 32',
  u: '02 07 18 48 42',
  v: '02 28 42',
  w: '02 18 33 58 62',
  x: '02 48|42 08',
  y: '02 28|42 28 1b 0b',
  z: '02 42 08 48',
  B: '04 34 43 41 30 00 08 38 47 45 34',
  C: '51 40 20 02 06 28 48 57',
  K: '00 08|50 05|23 58',
  M: '08 00 36 60 68',
  N: '08 00 58 50',
  O: '20 40 62 66 48 28 06 02 20',
  P: '08 00 30 41 44 35 05',
  S: '51 40 10 01 03 55 57 48 18 07',
  T: '00 60|30 38',
  '−': '04 44',
  '.': '08 08',
  ',': '18 0a',
  ':': '03 03|08 08',
  '(': '20 03 07 2a',
  ')': '00 23 27 0a',
  '…': '08 08|38 38|68 68',
  ' ': '',
};

/** How many units of `STROKES` make up the font size. */
const EM = 12;
const BASELINE = 8;
const SPACE = 2;

export type Segment = [from: Point, to: Point];

/** The lines that a pen draws for each character. At a size of 12 they fall on the middles of pixels. */
export function penStrokes({ text, at, anchor, size, weight }: Text): {
  glyphs: Segment[][];
  penWidth: number;
} {
  const unit = size / EM;
  const pen = weight / 400;
  const gap = 1 + pen;
  let width = 0;
  const letters = Array.from(text, (character) => {
    const strokes = strokesOf(character);
    const start = width;
    width += (character === ' ' ? SPACE : Math.max(...strokes.flat().map(([x]) => x))) + gap;
    return { start, strokes };
  });
  const before = { start: 0, middle: 0.5, end: 1 }[anchor] * (width - gap) * unit;
  const [left, baseline] = [Math.floor(at[0] - before) + 0.5, at[1] - 0.5];
  const glyphs = letters.map(({ start, strokes }) => {
    const place = ([x, y]: Point): Point => [
      left + (start + x) * unit,
      baseline + (y - BASELINE) * unit,
    ];
    return strokes.flatMap((points) =>
      points.slice(1).map((point, i): Segment => [place(points[i]), place(point)]),
    );
  });
  return { glyphs: glyphs.filter((segments) => segments.length > 0), penWidth: pen * unit };
}

/** A capital that the font lacks is drawn as its small letter. */
function strokesOf(character: string): Point[][] {
  const strokes = STROKES[character] ?? STROKES[character.toLowerCase()];
  if (strokes === undefined) throw new RangeError(`A GIF has no letter for "${character}"`);
  return (strokes.match(/[^|]+/g) ?? []).map((stroke) =>
    stroke.split(' ').map(([x, y]) => [parseInt(x, 12), parseInt(y, 12)]),
  );
}
