import type { FlatGrid } from '../../src/engine/grid';
import type { Projection } from '../../src/look/projection';
import { type Mosaic, buildMosaic } from '../../src/look/mosaic';
import { type Palette, parseHex } from '../../src/look/palette';
import { shadeColours } from '../../src/look/shades';
import { context2d, element } from '../dom';

/** Smaller blocks are smoothed, or some would be plainly wider than others. In device pixels. */
const SMALLEST_CRISP_BLOCK = 3;

/** The board from far away, as a mosaic. */
export class Overview {
  private readonly canvas = element('canvas');
  private readonly context = context2d(this.canvas);
  private readonly colours: Uint32Array;
  private image = new ImageData(1, 1);
  private drawn: { grid: FlatGrid; view: string; mosaic: Mosaic } | undefined;

  constructor(readonly palette: Palette) {
    const bytes = shadeColours(palette).flatMap((colour) => [...parseHex(colour), 0xff]);
    this.colours = new Uint32Array(Uint8Array.from(bytes).buffer);
  }

  paint(target: CanvasRenderingContext2D, grid: FlatGrid, projection: Projection): void {
    const view = JSON.stringify([projection.visible, projection.side, projection.ratio]);
    if (this.drawn?.grid !== grid || this.drawn.view !== view) {
      this.drawn = { grid, view, mosaic: buildMosaic(grid, projection) };
      this.colour(this.drawn.mosaic);
    }
    const { area, block } = this.drawn.mosaic;
    const [width, height] = [area.columns / block, area.rows / block];
    target.imageSmoothingEnabled = block * projection.side < SMALLEST_CRISP_BLOCK;
    target.drawImage(this.canvas, 0, 0, width, height, ...projection.box(area));
  }

  private colour({ width, height, shades }: Mosaic): void {
    if (this.image.width !== width || this.image.height !== height) {
      this.canvas.width = width;
      this.canvas.height = height;
      this.image = new ImageData(width, height);
    }
    const { colours } = this;
    const pixels = new Uint32Array(this.image.data.buffer);
    for (let at = 0; at < pixels.length; at++) pixels[at] = colours[shades[at]];
    this.context.putImageData(this.image, 0, 0);
  }
}
