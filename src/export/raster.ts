import { nearestColorIndex } from 'gifenc';
import { EDGES, PAPER, SHADES } from './colours';
import { inkOf } from './digits';
import type { Look, Mark } from './look';

const BLENDS = 12;

const rgbOf = (colour: string) => [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));

function blend(under: number[], over: number[], cover: number): number[] {
  const share = Math.max(0, Math.min(cover, 1));
  return under.map((channel, index) => Math.round(channel + (over[index] - channel) * share));
}

/** Every flat colour, and the blends that smooth each edge. Paper is entry 0. */
export const PALETTE = EDGES.flatMap(([under, over]) =>
  Array.from({ length: BLENDS + 1 }, (_, step) => blend(rgbOf(under), rgbOf(over), step / BLENDS)),
).concat(SHADES.map(rgbOf));

/** The first of the spare entries that pad the palette to a power of two. It is transparent. */
export const UNCHANGED = PALETTE.length;

export function paletteIndexOf(colour: string): number {
  return nearestColorIndex(PALETTE, rgbOf(colour));
}

/** A square of palette entries that shows a look on paper. */
export function rasterize({ marks, label }: Look, side: number): Uint8Array {
  const layers = marks.map((mark) => ({ rgb: rgbOf(mark.colour), coverAt: coverOf(mark) }));
  if (label) layers.push({ rgb: rgbOf(label.colour), coverAt: inkOf(label.text, label.size) });
  const paper = rgbOf(PAPER);
  return new Uint8Array(side * side).map((_, pixel) => {
    const x = (pixel % side) + 0.5 - side / 2;
    const y = Math.floor(pixel / side) + 0.5 - side / 2;
    const rgb = layers.reduce(
      (under, layer) => blend(under, layer.rgb, layer.coverAt(x, y)),
      paper,
    );
    return nearestColorIndex(PALETTE, rgb);
  });
}

/** A pixel is covered by as much as its centre lies inside the mark's edge, plus a half. */
function coverOf({ half, corner }: Mark): (x: number, y: number) => number {
  return (x, y) => {
    const [dx, dy] = [Math.abs(x) - half + corner, Math.abs(y) - half + corner];
    const outside = Math.hypot(Math.max(dx, 0), Math.max(dy, 0)) + Math.min(Math.max(dx, dy), 0);
    return corner + 0.5 - outside;
  };
}

/** Palette entries, row after row, that start as paper. */
export class Picture {
  private readonly pixels: Uint8Array;
  private readonly taken: Uint8Array;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.pixels = new Uint8Array(width * height);
    this.taken = new Uint8Array(width * height).fill(UNCHANGED);
  }

  /** The pixels, with `UNCHANGED` for each one that is as it was at the last call. */
  takeChanges(): Uint8Array {
    const { pixels, taken } = this;
    const changes = new Uint8Array(pixels.length);
    for (let at = 0; at < pixels.length; at++) {
      changes[at] = pixels[at] === taken[at] ? UNCHANGED : pixels[at];
    }
    taken.set(pixels);
    return changes;
  }

  stamp(square: Uint8Array, side: number, left: number, top: number): void {
    const { pixels, width } = this;
    for (let y = 0; y < side; y++) {
      for (let x = 0; x < side; x++) pixels[(top + y) * width + left + x] = square[y * side + x];
    }
  }

  fill(entry: number, left: number, top: number, width: number, height: number): void {
    for (let y = top; y < top + height; y++) {
      this.pixels.fill(entry, y * this.width + left, y * this.width + left + width);
    }
  }
}
