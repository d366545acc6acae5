// How a board's cells are laid out in memory as bit planes.
import type { Size } from './grid';

/*
 * A board is cut into strips, 32 cells wide. One line of a strip is five 32-bit words, with a
 * bit for each cell, and the lines of a strip follow each other in memory.
 *
 *        guard    strip 0   strip 1    guard         one line of one strip
 *      ┌────────┬─────────┬─────────┬────────┐      ┌──────┬──────┬─────────┬───────┬───────┐
 *      │        │  guard  │  guard  │        │      │ ONES │ TWOS │ FOREIGN │ FOURS │ FOURS │
 *      │        ├─────────┼─────┬───┤        │      └──────┴──────┴─────────┴───────┴───────┘
 *      │        │ tile 0  │ 2   │   │        │                               this frame's and
 *      │        ├─────────┼─────┤pad│        │                               the next's, in turn
 *      │        │ tile 1  │ 3   │   │        │
 *      │        ├─────────┼─────┴───┤        │
 *      │        │  guard  │  guard  │        │
 *      └────────┴─────────┴─────────┴────────┘
 *
 * ONES, TWOS and FOURS count a cell's items plus one for each wall that it touches. Every cell
 * then overflows at four, so FOURS is the set of overflowing cells. A wall hands an item straight
 * back, which restores the extra count of a cell that has emptied.
 *
 * FOREIGN marks the cells whose sign is not the board's own. The others, and all empty cells, are
 * called native. Guards are spare words around the board, so that a step needs no bounds checks.
 *
 * The engine measures work in "lines stepped": one unit is one line of one strip, for one step.
 */
export const ONES = 0;
export const TWOS = 1;
export const FOREIGN = 2;
export const FOURS_EVEN = 3;
export const FOURS_ODD = 4;
/** Words from one line to the next. */
export const LINE = 5;

/** A rectangle of the board, in whole words. `endStrip` and `endLine` are exclusive. */
export interface Block {
  readonly firstStrip: number;
  readonly endStrip: number;
  readonly firstLine: number;
  readonly endLine: number;
}

export function otherFours(fours: number): number {
  return fours ^ FOURS_EVEN ^ FOURS_ODD;
}

/** Where each cell of a grid of one size lives. Lines run along the grid's longer side. */
export class BitLayout {
  readonly lines: number;
  readonly lineLength: number;
  /** How far a row-order index moves from one line to the next, and from one bit to the next. */
  readonly lineStride: number;
  readonly bitStride: number;
  readonly strips: number;
  /** Words from one strip to the next. */
  readonly stripWords: number;
  readonly words: number;
  private readonly lastWall: number;

  constructor({ rows, columns }: Size) {
    const upright = rows <= columns;
    this.lines = upright ? rows : columns;
    this.lineLength = upright ? columns : rows;
    this.lineStride = upright ? columns : 1;
    this.bitStride = upright ? 1 : columns;
    this.strips = (this.lineLength + 31) >> 5;
    this.stripWords = (this.lines + 2) * LINE;
    this.words = (this.strips + 2) * this.stripWords;
    // With four walls, a lone cell would overflow while empty. It gets three.
    this.lastWall = this.lineLength === 1 ? 0 : 1 << (this.lineLength - 1);
  }

  /** The first word of a line. */
  at(strip: number, line: number): number {
    return (strip + 1) * this.stripWords + (line + 1) * LINE;
  }

  /** The row-order index of a line's first cell. */
  index(strip: number, line: number): number {
    return line * this.lineStride + strip * 32 * this.bitStride;
  }

  width(strip: number): number {
    return Math.min(32, this.lineLength - strip * 32);
  }

  /** The bits of a strip that are cells and not padding. */
  inside(strip: number): number {
    return (-1 >>> (32 - this.width(strip))) | 0;
  }

  westWall(strip: number): number {
    return strip === 0 ? 1 : 0;
  }

  eastWall(strip: number): number {
    return strip === this.strips - 1 ? this.lastWall : 0;
  }

  sideWalls(strip: number): number {
    return this.westWall(strip) | this.eastWall(strip);
  }

  /** How many of the north and south walls a line touches. */
  lineWalls(line: number): number {
    return +(line === 0) + +(line === this.lines - 1);
  }
}
