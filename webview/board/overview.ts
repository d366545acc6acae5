import type { Area, FlatGrid } from '../../src/engine/grid';
import { capacity } from '../../src/engine/rule';
import { context2d, element } from '../dom';
import type { Palette } from '../theme';

/** How strongly a cell is tinted, by the items that it lacks to overflow. */
const TINTS = [1, 0.62, 0.38, 0.2];
/** Values from −4 to 4, for each capacity from 0 to 4. */
const VALUES = 9;

/** The board from far away: one pixel a cell, with the overflowing ones standing out. */
export class Overview {
  private readonly canvas = element('canvas');
  private readonly context = context2d(this.canvas);
  private readonly colours: Uint32Array;
  private image = new ImageData(1, 1);
  private drawn: { grid: FlatGrid; region: string } | undefined;

  constructor(readonly palette: Palette) {
    this.colours = mixColours(palette);
  }

  /** A picture of every `stride`th cell of an area. */
  picture(grid: FlatGrid, area: Area, stride: number): HTMLCanvasElement {
    const region = JSON.stringify([area, stride]);
    if (this.drawn?.grid === grid && this.drawn.region === region) return this.canvas;
    this.drawn = { grid, region };

    const [width, height] = [Math.ceil(area.columns / stride), Math.ceil(area.rows / stride)];
    if (this.image.width !== width || this.image.height !== height) {
      this.image = new ImageData((this.canvas.width = width), (this.canvas.height = height));
    }
    const pixels = new Uint32Array(this.image.data.buffer);
    for (let y = 0; y < height; y++) {
      colourRow(
        pixels.subarray(y * width, (y + 1) * width),
        this.colours,
        grid,
        area.row + y * stride,
        area.column,
        stride,
      );
    }
    this.context.putImageData(this.image, 0, 0);
    return this.canvas;
  }
}

function colourRow(
  pixels: Uint32Array,
  colours: Uint32Array,
  grid: FlatGrid,
  row: number,
  firstColumn: number,
  stride: number,
): void {
  const { values, columns } = grid;
  const inner = capacity(grid, row, 1);
  for (let x = 0, column = firstColumn; x < pixels.length; x++, column += stride) {
    const room = column === 0 || column === columns - 1 ? capacity(grid, row, column) : inner;
    const value = Math.max(-4, Math.min(4, values[row * columns + column]));
    pixels[x] = colours[room * VALUES + value + 4];
  }
}

/** Lets the canvas do the mixing, since a theme's colours may be in any notation. */
function mixColours(palette: Palette): Uint32Array {
  const context = context2d(element('canvas', { width: `${VALUES}`, height: '5' }));
  const paint = (x: number, y: number, colour: string, alpha = 1): void => {
    context.fillStyle = colour;
    context.globalAlpha = alpha;
    context.fillRect(x, y, 1, 1);
  };
  for (let room = 0; room <= 4; room++) {
    for (let value = -4; value <= 4; value++) {
      const lacking = Math.max(0, room - Math.abs(value));
      paint(value + 4, room, palette.background);
      if (value === 0) paint(4, room, palette.empty);
      else paint(value + 4, room, value < 0 ? palette.negative : palette.positive, TINTS[lacking]);
      if (value !== 0 && lacking === 0) paint(value + 4, room, palette.foreground, 0.75);
    }
  }
  return new Uint32Array(context.getImageData(0, 0, VALUES, 5).data.buffer);
}
