// The layout of a grid in an exported picture, which is always drawn in the `PAPER` palette.
import type { FlatGrid, Size } from '../engine/grid';
import { overflows } from '../engine/rule';
import { cellFigures, type CellStyle } from './cell';
import type { Box, Figure } from './figure';
import { headerFigures } from './headers';
import { Projection } from './projection';
import { chooseBlockSide } from './mosaic';
import { PAPER } from './palette';

const LARGEST_CELL = 48;
const SMALLEST_SHAPE = 8;
const USUAL_SIDE = 720;
const LONGEST_SIDE = 2048;
/** Past this many cells, a block of four shares one pixel. */
const MOST_PIXELS = 1024 * 1024;
/** A mosaic is at least this many pixels each way, so that a 1×5000 grid can be seen. */
const THINNEST = 8;
const HEADER_HEIGHT = 20;
/** Room for an outline around a cell at the edge, and for half of the last column's number. */
const BLEED = { below: 8, right: 12 };

/** Where a grid's cells and headers go. The picture starts at (0, 0), and its pixel ratio is 1. */
export class Diagram {
  readonly projection: Projection;
  /** Whether the cells are large enough to draw as shapes. If not, they are drawn as a mosaic. */
  readonly hasShapes: boolean;
  /** The size in pixels of one cell or, in a mosaic, one block. A thin mosaic is stretched. */
  readonly tile: { width: number; height: number };
  /** Where the cells are. */
  readonly box: Box;
  readonly width: number;
  readonly height: number;

  constructor({ rows, columns }: Size) {
    const side = chooseCellSide(rows, columns);
    const block = chooseBlockSide(side);
    const [across, down] = [Math.ceil(columns / block), Math.ceil(rows / block)];
    const stretched = (tiles: number) =>
      Math.max(Math.round(side * block), Math.floor(THINNEST / tiles));
    const [x, y] = [10 + 7 * String(rows - 1).length, HEADER_HEIGHT];
    this.projection = new Projection({ x, y, k: side }, 1, { row: 0, column: 0, rows, columns });
    this.hasShapes = side >= SMALLEST_SHAPE;
    this.tile = { width: stretched(across), height: stretched(down) };
    this.box = [x, y, across * this.tile.width, down * this.tile.height];
    this.width = x + this.box[2] + Math.max(BLEED.right, 4 * String(columns - 1).length);
    this.height = y + this.box[3] + BLEED.below;
  }

  get headers(): Figure[] {
    return headerFigures(this.projection, [this.box[0], this.box[1]], PAPER);
  }

  /** Wraps `draw` so that it runs once for each way that a cell can look. */
  cacheCellDrawings<Drawing>(
    draw: (figures: Figure[]) => Drawing,
  ): (grid: FlatGrid, row: number, column: number) => Drawing {
    const { side } = this.projection;
    const style = paperStyle(side);
    const drawings = [new Map<number, Drawing>(), new Map<number, Drawing>()];
    return (grid, row, column) => {
      const value = grid.values[row * grid.columns + column];
      const overflowing = overflows(grid, row, column);
      let drawing = drawings[+overflowing].get(value);
      if (drawing === undefined) {
        drawing = draw(cellFigures(value, overflowing, [0, 0, side, side], style));
        drawings[+overflowing].set(value, drawing);
      }
      return drawing;
    };
  }
}

export function paperStyle(side: number): CellStyle {
  return { palette: PAPER, side, ratio: 1, measure: roughWidth };
}

/** A text's width at a font size of 1. It is generous, since an SVG's viewer chooses the font. */
export function roughWidth(text: string): number {
  return 0.58 * text.length + (text.match(/[…KMBW]/g)?.length ?? 0) * 0.3;
}

/** A cell's side: a whole number of pixels, or one pixel for an even number of cells. */
function chooseCellSide(rows: number, columns: number): number {
  const longest = LONGEST_SIDE / Math.max(rows, columns);
  if (longest < 1 || rows * columns > MOST_PIXELS) {
    return 1 / chooseBlockSide(Math.min(longest, 0.5));
  }
  const fitting = Math.min(USUAL_SIDE / Math.sqrt(rows * columns), longest, LARGEST_CELL);
  return Math.max(1, Math.floor(fitting));
}
