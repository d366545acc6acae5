// Reduces a grid whose cells are too small to draw to one shade for each block of cells.
import type { Area, FlatGrid } from '../engine/grid';
import { capacity } from '../engine/rule';
import { FULL_WEIGHT, isOverflowing, strongestHighlight, chooseShade } from './shades';

/** Below this many CSS pixels, single cells would make moiré patterns with the screen's pixels. */
const SMALLEST_SINGLE_CELL = 3;
/** A lone overflow is widened to about this many CSS pixels. */
const LONE_OVERFLOW_WIDTH = 5;
/** Up to this many overflowing blocks, with no others near, count as lone. */
const MAX_LONE_BLOCKS = 4;

/** Cells that are too small for shapes, as one shade for each square block of them. */
export interface Mosaic {
  /** The cells that it covers. Blocks in the last row and column may be cut short. */
  area: Area;
  /** A block's side, in cells. */
  block: number;
  width: number;
  height: number;
  shades: Uint8Array;
}

/**
 * The side of a block, for cells of so many device pixels. An overflow spreads as a chessboard that
 * swaps its colours at each step, and only an even block holds as much of one as of the other.
 */
export function chooseBlockSide(side: number, ratio = 1): number {
  return side >= SMALLEST_SINGLE_CELL * ratio ? 1 : 2 * Math.ceil(0.5 / side - 1e-9);
}

/** Blocks are counted from cell (0, 0), so that a pan does not change them. */
export function buildMosaic(
  grid: FlatGrid,
  { visible, side, ratio }: { visible: Area; side: number; ratio: number },
): Mosaic {
  const block = chooseBlockSide(side, ratio);
  const [row, column] = [visible.row, visible.column].map((first) => first - (first % block));
  const height = Math.ceil((visible.row + visible.rows - row) / block);
  const width = Math.ceil((visible.column + visible.columns - column) / block);
  const rows = Math.min(height * block, grid.rows - row);
  const columns = Math.min(width * block, grid.columns - column);
  const shades = new Uint8Array(width * height);
  const mosaic = { area: { row, column, rows, columns }, block, width, height, shades };
  shadeBlocks(mosaic, grid);
  widenLoneOverflows(mosaic, Math.round(((LONE_OVERFLOW_WIDTH * ratio) / (block * side) - 1) / 2));
  return mosaic;
}

/**
 * What a cell adds to its block, by capacity and then by its value's low byte. It is three counts in
 * one integer, each with room for the sum of four cells:
 *
 *     | overflowing: 3 bits | positive weight: 4 bits | weight: 4 bits |
 */
const CELL_COUNTS = [0, 1, 2, 3, 4].map((room) =>
  Uint16Array.from({ length: 256 }, (_, byte) => {
    const value = (byte << 24) >> 24;
    if (value === 0) return 0;
    const lacking = room - Math.abs(value);
    const weight = Math.min(FULL_WEIGHT, FULL_WEIGHT + 1 - lacking);
    return (+(lacking <= 0) << 8) | (value > 0 ? weight << 4 : 0) | weight;
  }),
);

/** The shade of a 2×2 block, by the sum of its `CELL_COUNTS`. Most blocks are of this size. */
const QUAD_SHADES = Uint8Array.from({ length: 5 << 8 }, (_, sum) =>
  chooseShade(4, sum & 15, (sum >> 4) & 15, sum >> 8),
);

function shadeBlocks({ area, block, width, height, shades }: Mosaic, grid: FlatGrid): void {
  const { columns } = area;
  const band = new Uint16Array(Math.min(block, area.rows) * columns);
  for (let y = 0; y < height; y++) {
    const rows = Math.min(block, area.rows - y * block);
    for (let i = 0; i < rows; i++) {
      readCellCounts(
        band.subarray(i * columns, (i + 1) * columns),
        grid,
        area.row + y * block + i,
        area.column,
      );
    }
    const line = shades.subarray(y * width, (y + 1) * width);
    const quads = block === 2 && rows === 2 ? columns >> 1 : 0;
    shadeQuads(line.subarray(0, quads), band, columns);
    for (let x = quads; x < width; x++) {
      line[x] = shadeBlock(band, columns, x * block, rows, Math.min(block, columns - x * block));
    }
  }
}

function readCellCounts(
  shares: Uint16Array,
  grid: FlatGrid,
  row: number,
  firstColumn: number,
): void {
  const first = row * grid.columns + firstColumn;
  const last = shares.length - 1;
  const bytes = asBytes(grid.values, first, shares.length);
  const inner = CELL_COUNTS[capacity(grid, row, 1)];
  for (let i = 1; i < last; i++) shares[i] = inner[bytes[i] & 0xff];
  for (const i of [0, last]) {
    shares[i] = CELL_COUNTS[capacity(grid, row, firstColumn + i)][bytes[i] & 0xff];
  }
}

/** Only a starting grid can need more than a byte. No capacity is above 4, so nothing is lost. */
function asBytes(values: FlatGrid['values'], first: number, count: number): Int8Array {
  if (values instanceof Int8Array) return values.subarray(first, first + count);
  const bytes = new Int8Array(count);
  for (let i = 0; i < count; i++) bytes[i] = Math.max(-4, Math.min(values[first + i], 4));
  return bytes;
}

function shadeQuads(shades: Uint8Array, band: Uint16Array, pitch: number): void {
  for (let x = 0, at = 0; x < shades.length; x++, at += 2) {
    shades[x] = QUAD_SHADES[band[at] + band[at + 1] + band[at + pitch] + band[at + pitch + 1]];
  }
}

function shadeBlock(
  band: Uint16Array,
  pitch: number,
  left: number,
  rows: number,
  columns: number,
): number {
  let weight = 0;
  let positive = 0;
  let overflowing = 0;
  for (let start = left; start < rows * pitch; start += pitch) {
    for (let at = start; at < start + columns; at++) {
      const share = band[at];
      weight += share & 15;
      positive += (share >> 4) & 15;
      overflowing += share >> 8;
    }
  }
  return chooseShade(rows * columns, weight, positive, overflowing);
}

/** Enlarges isolated overflows so that they can be seen. A cluster is visible at its true size. */
function widenLoneOverflows(mosaic: Mosaic, radius: number): void {
  if (radius < 1) return;
  const { width, height, shades } = mosaic;
  const lone = [];
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      if (!isOverflowing(shades[at]) || (x > 0 && isOverflowing(shades[at - 1]))) continue;
      if (isLone(mosaic, x, y, 4 * radius + 2)) lone.push([x, y]);
    }
  }
  for (const [x, y] of lone) {
    const shade = strongestHighlight(shades[y * width + x]);
    const [left, right] = centredRange(x, radius, width);
    const [top, bottom] = centredRange(y, radius, height);
    for (let row = top; row < bottom; row++) {
      shades.fill(shade, row * width + left, row * width + right);
    }
  }
}

function isLone({ width, height, shades }: Mosaic, x: number, y: number, reach: number): boolean {
  const [left, right] = centredRange(x, reach, width);
  const [top, bottom] = centredRange(y, reach, height);
  let found = 0;
  for (let row = top; row < bottom && found <= MAX_LONE_BLOCKS; row++) {
    for (let at = row * width + left; at < row * width + right; at++) {
      if (isOverflowing(shades[at])) found++;
    }
  }
  return found <= MAX_LONE_BLOCKS;
}

/** A range about `middle`, moved rather than cut short where it meets 0 or `end`. */
function centredRange(middle: number, radius: number, end: number): [from: number, to: number] {
  const from = Math.max(0, Math.min(middle - radius, end - 2 * radius - 1));
  return [from, Math.min(end, from + 2 * radius + 1)];
}
