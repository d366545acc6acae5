export const PAPER = '#ffffff';
export const GROUND = '#e9ecf0';
export const INK = '#14181f';
export const BLUE = '#1259c3';
export const ORANGE = '#f9a13a';
export const FAINT = '#5f6977';

/** Too small for shapes, the signs differ in lightness: every blue is darker than every orange. */
export const BLUES = ['#4f86dd', '#2f6fd0', BLUE];
export const ORANGES = ['#fddcae', '#fbc074', ORANGE];
export const OVERFLOWING_ORANGE = '#e8260c';

export const SHADES = [...BLUES, ...ORANGES, OVERFLOWING_ORANGE];

/** The pairs of colours that meet at an edge. */
export const EDGES = [
  [PAPER, GROUND],
  [PAPER, INK],
  [PAPER, BLUE],
  [PAPER, ORANGE],
  [GROUND, BLUE],
  [GROUND, ORANGE],
  [GROUND, FAINT],
  [ORANGE, INK],
  [BLUE, INK],
];
