// Ways to speak of the cells around a cell, for the models that get some of them wrong.
import type { Cell, Size } from '../../../engine/grid';

// prettier-ignore
export const [UP, LEFT, RIGHT, DOWN, ...DIAGONALS]: Cell[] = [
  [-1, 0], [0, -1], [0, 1], [1, 0], [-1, -1], [-1, 1], [1, -1], [1, 1],
];
export const SIDES = [UP, LEFT, RIGHT, DOWN];
/** The sets of sides that a solution is likely to treat differently from the rest. */
export const SOME_SIDES = [...SIDES.map((side) => [side]), [UP, LEFT], [DOWN, RIGHT], SIDES];

export function sidesExcept(sides: Cell[]): Cell[] {
  return SIDES.filter((side) => !sides.includes(side));
}

export function moveBy([row, column]: Cell, offsets: Cell[]): Cell[] {
  return offsets.map(([r, c]) => [row + r, column + c]);
}

export function keepOnGrid({ rows, columns }: Size, cells: Cell[]): Cell[] {
  return cells.filter(([r, c]) => r >= 0 && r < rows && c >= 0 && c < columns);
}

/** Bounds that are off by one: each leaves out the first or the last row, column, or both. */
export const NARROW_BOUNDS: ((cell: Cell, size: Size) => boolean)[] = [
  ([r]) => r > 0,
  ([, c]) => c > 0,
  ([r, c]) => r > 0 && c > 0,
  ([r], { rows }) => r < rows - 1,
  ([, c], { columns }) => c < columns - 1,
  ([r, c], { rows, columns }) => r < rows - 1 && c < columns - 1,
];
