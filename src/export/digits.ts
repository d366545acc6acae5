/** Each character as strokes, parted by bars, through points `xy` on a lattice 4 wide and 8 tall. */
const STROKES: Record<string, string> = {
  0: '10 30 42 46 38 18 06 02 10',
  1: '11 20 28|18 38',
  2: '01 10 30 41 43 08 48',
  3: '01 10 30 41 43 34 24|34 45 47 38 18 07',
  4: '38 30 06 46',
  5: '40 00 04 13 33 44 47 38 18 07',
  6: '30 20 02 07 18 38 47 45 34 14 05',
  7: '00 40 18',
  8: '14 03 01 10 30 41 43 34 14 05 07 18 38 47 45 34',
  9: '43 34 14 03 01 10 30 41 46 28 18',
  '−': '04 44',
};

const ADVANCE = 6.5;
const HALF_STROKE = 0.62;
/** Lattice units to the font size. */
const EM = 12;

type Point = [x: number, y: number];

/** A GIF has no fonts. This tells how much of a pixel, counted from the text's centre, is inked. */
export function inkOf(text: string, size: number): (x: number, y: number) => number {
  const unit = size / EM;
  const left = (4 + (text.length - 1) * ADVANCE) / -2;
  const segments = text.split('').flatMap((character, index) =>
    STROKES[character].split('|').flatMap((stroke) => {
      const points = stroke
        .split(' ')
        .map(([x, y]): Point => [
          (left + index * ADVANCE + Number(x)) * unit,
          (Number(y) - 4) * unit,
        ]);
      return points.slice(1).map((point, at) => [points[at], point]);
    }),
  );
  return (x, y) => {
    let nearest = Infinity;
    for (const [from, to] of segments) nearest = Math.min(nearest, distance(x, y, from, to));
    return HALF_STROKE * unit + 0.5 - nearest;
  };
}

function distance(x: number, y: number, [fromX, fromY]: Point, [toX, toY]: Point): number {
  const [dx, dy] = [toX - fromX, toY - fromY];
  const along = ((x - fromX) * dx + (y - fromY) * dy) / (dx * dx + dy * dy);
  const share = Math.max(0, Math.min(along, 1));
  return Math.hypot(x - fromX - share * dx, y - fromY - share * dy);
}
