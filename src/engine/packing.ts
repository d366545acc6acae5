// Converts between plain grids and the bit planes that layout.ts describes, and counts their items.
import { type Cell, cellAt, type FlatGrid, type Size } from './grid';
import { FOREIGN, FOURS_EVEN, BitLayout, ONES, TWOS } from './layout';
import { capacity } from './rule';

export type Sign = 1 | -1;

/** A frame as bit planes (see layout.ts): plain data, fit to keep or to send. */
export interface Packed extends Size {
  readonly words: Int32Array;
  /** The sign of the cells that are not FOREIGN. */
  readonly sign: Sign;
  /** Which of the two FOURS planes is this frame's. */
  readonly fours: number;
}

export interface FrameCounts {
  overflowing: number;
  positiveItems: number;
  negativeItems: number;
}

type Values = FlatGrid['values'];

/** Counts stop at seven, which changes no later frame: the surplus is lost in the first step. */
export function pack(grid: FlatGrid, layout = new BitLayout(grid)): Packed {
  const { rows, columns, values } = grid;
  const words = new Int32Array(layout.words);
  for (let line = 0; line < layout.lines; line++) {
    for (let strip = 0; strip < layout.strips; strip++) {
      packLine(values, words, layout, strip, line);
    }
  }
  return { rows, columns, words, sign: 1, fours: FOURS_EVEN };
}

export function unpack(
  packed: Packed,
  layout = new BitLayout(packed),
): FlatGrid & { values: Int8Array } {
  const { rows, columns } = packed;
  const values = new Int8Array(rows * columns);
  for (let line = 0; line < layout.lines; line++) {
    for (let strip = 0; strip < layout.strips; strip++) {
      unpackLine(packed, values, layout, strip, line);
    }
  }
  return { rows, columns, values };
}

/** The cells whose counts `pack` would cut short, in row order, up to `most` of them. */
export function overfullCells(grid: FlatGrid, most: number): Cell[] {
  const { values } = grid;
  const cells: Cell[] = [];
  for (let index = 0; index < values.length && cells.length < most; index++) {
    const items = Math.abs(values[index]);
    if (items <= 4) continue;
    const cell = cellAt(grid, index);
    if (items + (4 - capacity(grid, ...cell)) > 7) cells.push(cell);
  }
  return cells;
}

function packLine(
  values: Values,
  words: Int32Array,
  layout: BitLayout,
  strip: number,
  line: number,
): void {
  const { bitStride } = layout;
  const lineWalls = layout.lineWalls(line);
  const sideWalls = layout.sideWalls(strip);
  const width = layout.width(strip);
  let ones = 0;
  let twos = 0;
  let fours = 0;
  let negative = 0;
  for (let bit = 0, index = layout.index(strip, line); bit < width; bit++, index += bitStride) {
    const value = values[index];
    const walls = lineWalls + ((sideWalls >>> bit) & 1);
    const count = Math.min(Math.abs(value) + walls, 7) | 0;
    ones |= (count & 1) << bit;
    twos |= ((count >> 1) & 1) << bit;
    fours |= (count >> 2) << bit;
    negative |= +(value < 0) << bit;
  }
  const at = layout.at(strip, line);
  words[at + ONES] = ones;
  words[at + TWOS] = twos;
  words[at + FOURS_EVEN] = fours;
  words[at + FOREIGN] = negative;
}

function unpackLine(
  packed: Packed,
  values: Values,
  layout: BitLayout,
  strip: number,
  line: number,
): void {
  const { words, sign } = packed;
  const { bitStride } = layout;
  const lineWalls = layout.lineWalls(line);
  const sideWalls = layout.sideWalls(strip);
  const width = layout.width(strip);
  const at = layout.at(strip, line);
  const ones = words[at + ONES];
  const twos = words[at + TWOS];
  const fours = words[at + packed.fours];
  const negative = sign > 0 ? words[at + FOREIGN] : ~words[at + FOREIGN];
  for (let bit = 0, index = layout.index(strip, line); bit < width; bit++, index += bitStride) {
    const count = ((ones >> bit) & 1) | (((twos >> bit) & 1) << 1) | (((fours >> bit) & 1) << 2);
    const items = count - lineWalls - ((sideWalls >> bit) & 1);
    const minus = -((negative >> bit) & 1);
    values[index] = (items ^ minus) - minus;
  }
}

export function copyOf(
  packed: Packed,
  words: Int32Array = new Int32Array(packed.words.length),
): Packed {
  const { rows, columns, sign, fours } = packed;
  words.set(packed.words);
  return { rows, columns, words, sign, fours };
}

/** Makes every non-empty cell that was foreign native, and the other way round. */
export function swapSides({ words, fours }: Packed, layout: BitLayout): void {
  for (let strip = 0; strip < layout.strips; strip++) {
    const side = layout.sideWalls(strip);
    for (let line = 0; line < layout.lines; line++) {
      const at = layout.at(strip, line);
      // An empty cell's count is its number of walls.
      const walls = layout.lineWalls(line);
      const odd = walls === 1 ? -1 : 0;
      const emptyOnes = odd ^ side;
      const emptyTwos = walls === 2 ? -1 : odd & side;
      const filled = (words[at + ONES] ^ emptyOnes) | (words[at + TWOS] ^ emptyTwos);
      words[at + FOREIGN] ^= (filled | words[at + fours]) & layout.inside(strip);
    }
  }
}

export function countFrame({ words, fours, sign }: Packed, layout: BitLayout): FrameCounts {
  let [overflowing, all, foreign] = [0, 0, 0];
  for (let strip = 0; strip < layout.strips; strip++) {
    const sideWalls = layout.sideWalls(strip);
    const inside = layout.inside(strip);
    for (let line = 0; line < layout.lines; line++) {
      const at = layout.at(strip, line);
      const walls = layout.lineWalls(line);
      const foreignCells = words[at + FOREIGN];
      overflowing += bitCount(words[at + fours]);
      all += countItems(words, at, fours, inside, sideWalls, walls);
      if (foreignCells !== 0) {
        foreign += countItems(words, at, fours, foreignCells, sideWalls, walls);
      }
    }
  }
  const positiveItems = sign > 0 ? all - foreign : foreign;
  return { overflowing, positiveItems, negativeItems: all - positiveItems };
}

/** The items that some cells of one line hold. */
function countItems(
  words: Int32Array,
  at: number,
  fours: number,
  cells: number,
  sideWalls: number,
  lineWalls: number,
): number {
  const count =
    bitCount(words[at + ONES] & cells) +
    bitCount(words[at + TWOS] & cells) * 2 +
    bitCount(words[at + fours] & cells) * 4;
  if ((sideWalls | lineWalls) === 0) return count;
  return count - bitCount(sideWalls & cells) - bitCount(cells) * lineWalls;
}

function bitCount(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
