import type { FlatGrid, Size } from '../engine/grid';
import { overflows } from '../engine/rule';
import {
  BLUE,
  BLUES,
  FAINT,
  GROUND,
  INK,
  ORANGE,
  ORANGES,
  OVERFLOWING_ORANGE,
  PAPER,
} from './colours';

const LARGEST_CELL = 48;
const USUAL_SIDE = 720;
const LONGEST_SIDE = 2048;
const SMALLEST_SHAPE = 6;
const SMALLEST_NUMBERED = 20;
const SMALLEST_TYPE = 8;

/** A centred square with round corners, in pixels. It is a disc if they are as round as can be. */
export interface Mark {
  half: number;
  corner: number;
  colour: string;
}

export interface Label {
  text: string;
  /** The font size. */
  size: number;
  colour: string;
}

/** How a cell is drawn, in every kind of picture. */
export interface Look {
  /** From the bottom up. */
  marks: Mark[];
  label?: Label;
}

/** A cell's side in pixels. */
export function cellSize({ rows, columns }: Size): number {
  const fitting = Math.min(
    USUAL_SIDE / Math.sqrt(rows * columns),
    LONGEST_SIDE / Math.max(rows, columns),
  );
  return Math.max(1, Math.min(LARGEST_CELL, Math.floor(fitting)));
}

export function hasShapes(cell: number): boolean {
  return cell >= SMALLEST_SHAPE;
}

/** Wraps `draw` so that it runs once for each way that a cell can look. */
export function drawnOnce<Drawing>(
  cell: number,
  draw: (look: Look) => Drawing,
): (grid: FlatGrid, row: number, column: number) => Drawing {
  const drawings = new Map<number, Drawing>();
  const largest = cell >= SMALLEST_NUMBERED ? 1e9 : 4;
  return (grid, row, column) => {
    const value = Math.max(-largest, Math.min(grid.values[row * grid.columns + column], largest));
    const overflowing = overflows(grid, row, column);
    const key = 2 * value + Number(overflowing);
    let drawing = drawings.get(key);
    if (drawing === undefined) {
      drawings.set(key, (drawing = draw(lookOf(value, overflowing, cell))));
    }
    return drawing;
  };
}

/** Positive cells are dark blue discs and negative ones light orange squares. A frame means overflow. */
function lookOf(value: number, overflowing: boolean, cell: number): Look {
  if (!hasShapes(cell)) {
    return { marks: [{ half: cell / 2, corner: 0, colour: shadeOf(value, overflowing) }] };
  }
  const mark = (half: number, corner: number, colour: string): Mark => ({
    half: half * cell,
    corner: corner * cell,
    colour,
  });
  const marks = overflowing
    ? [mark(0.49, 0.1, INK), mark(0.415, 0.04, PAPER)]
    : [mark(0.47, 0.08, GROUND)];
  const numbered = cell >= SMALLEST_NUMBERED;
  // Without a number, a piece shows its items by its size.
  const half = numbered ? 0.38 : 0.14 + 0.06 * Math.min(Math.abs(value), 4);
  if (value > 0) marks.push(mark(half, half, BLUE));
  if (value < 0) marks.push(mark(half * 0.92, 0.04, ORANGE));

  const text = String(value).replace('-', '−');
  const size = cell * Math.min(0.46, 1.1 / text.length);
  if (!numbered || size < SMALLEST_TYPE) return { marks };
  return { marks, label: { text, size, colour: value > 0 ? PAPER : value < 0 ? INK : FAINT } };
}

function shadeOf(value: number, overflowing: boolean): string {
  if (value === 0) return PAPER;
  if (overflowing) return value > 0 ? INK : OVERFLOWING_ORANGE;
  return (value > 0 ? BLUES : ORANGES)[Math.abs(value) - 1];
}
