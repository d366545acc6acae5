// Draws figures as anti-aliased pixels in a fixed palette, for GIFs. The host has no canvas.
import { nearestColorIndex } from 'gifenc';
import { TINTS } from '../look/cell';
import { type Box, type Figure, inset, type Point, type Rectangle } from '../look/figure';
import { luminance, SAMPLE_SIDE, type Thumbnail } from '../look/flash';
import { mix, PAPER, parseHex } from '../look/palette';
import { shadeColours } from '../look/shades';
import { penStrokes, type Segment } from './lettering';

const { background, foreground, muted, positive, negative, warning, error } = PAPER;
const BLENDS = 10;

/** A mosaic's shades, each at its own index, then the cells' tints and the blends that smooth edges. */
export const PALETTE = [
  ...shadeColours(PAPER),
  ...[foreground, muted, positive, negative, warning, error].flatMap((ink) =>
    ramp(background, ink),
  ),
  ...[positive, negative].flatMap((side) =>
    TINTS.slice(1).flatMap((tint) => ramp(mix(background, side, tint), foreground)),
  ),
].map(parseHex);

function ramp(from: string, to: string): string[] {
  return Array.from({ length: BLENDS + 1 }, (_, step) => mix(from, to, step / BLENDS));
}

/** The first of the spare entries that pad the palette to a power of two. It is transparent. */
export const UNCHANGED = PALETTE.length;

const BLANK = nearestColorIndex(PALETTE, parseHex(background));
/** Up to this length, a loop copies a row faster than a call does. */
const SHORT_ROW = 64;
const COVERAGE_LEVELS = 16;
/**
 * A cache of blended colours. For each ink it maps a coverage and the palette entry underneath to
 * the resulting entry, or to −1 if that is not yet worked out.
 */
const blends = new Map<string, Int16Array>();

/** How far a point lies outside a shape. It is negative within. */
type Distance = (x: number, y: number) => number;

/** An image of palette indices, row after row. It starts filled with the background colour. */
export class Raster {
  readonly pixels: Uint8Array;

  constructor(
    readonly width: number,
    readonly height: number,
  ) {
    this.pixels = new Uint8Array(width * height).fill(BLANK);
  }

  /** Dashed lines come out solid. */
  draw(figures: Figure[]): this {
    for (const figure of figures) {
      if (figure.kind === 'rectangle') {
        const { box, fill, stroke } = figure;
        const distance = distanceToRectangle(figure);
        if (fill) this.ink(fill, box, 0, distance);
        if (stroke) {
          this.ink(stroke.colour, box, stroke.width / 2, (x, y) => Math.abs(distance(x, y)));
        }
      } else if (figure.kind === 'triangle') {
        const { points, fill, halo } = figure;
        this.ink(halo.colour, boundingBox(points), halo.width / 2, distanceToTriangle(points));
        this.ink(fill, boundingBox(points), 0, distanceToTriangle(points));
      } else {
        const { glyphs, penWidth } = penStrokes(figure);
        for (const segments of glyphs) {
          this.ink(
            figure.fill,
            boundingBox(segments.flat()),
            penWidth / 2,
            distanceToSegments(segments),
          );
        }
      }
    }
    return this;
  }

  /** Copies another image into this one. */
  stamp(source: Raster, left: number, top: number): void {
    const { pixels, width } = this;
    for (let y = 0, from = 0; y < source.height; y++) {
      const start = (top + y) * width + left;
      if (source.width > SHORT_ROW) {
        pixels.set(source.pixels.subarray(from, (from += source.width)), start);
      } else for (let x = 0; x < source.width; x++) pixels[start + x] = source.pixels[from++];
    }
  }

  /** Scales an image that is `across` entries wide by whole factors, so that it fills a box. */
  stretch(entries: Uint8Array, across: number, [left, top, width, height]: Box): void {
    const { pixels } = this;
    const [wide, tall] = [width / across, (height * across) / entries.length];
    for (let y = 0, from = 0; y < height; y += tall) {
      const start = (top + y) * this.width + left;
      for (let at = start; at < start + width; from++) {
        for (let i = 0; i < wide; i++) pixels[at++] = entries[from];
      }
      for (let i = 1; i < tall; i++) {
        pixels.copyWithin(start + i * this.width, start, start + width);
      }
    }
  }

  thumbnail(): Thumbnail {
    const { pixels } = this;
    const [width, height] = [
      Math.floor(this.width / SAMPLE_SIDE),
      Math.floor(this.height / SAMPLE_SIDE),
    ];
    const levels = new Float32Array(width * height);
    for (let square = 0; square < levels.length; square += width) {
      const top = (square / width) * SAMPLE_SIDE * this.width;
      meanLuminances(
        levels.subarray(square, square + width),
        pixels.subarray(top),
        this.width,
        SAMPLE_SIDE,
      );
    }
    return { width, height, levels };
  }

  /**
   * Paints a shape, grown by `spread` pixels. Edges are anti-aliased by distance: a pixel whose
   * centre lies exactly on the edge is half covered.
   */
  private ink(colour: string, bounds: Box, spread: number, distance: Distance): void {
    const { pixels } = this;
    const blend = createBlender(colour);
    const [left, top, width, height] = inset(bounds, -spread - 1);
    const [right, bottom] = [
      Math.min(left + width, this.width),
      Math.min(top + height, this.height),
    ];
    for (let y = Math.max(0, Math.floor(top)); y < bottom; y++) {
      for (let x = Math.max(0, Math.floor(left)); x < right; x++) {
        const coverage = Math.round(
          COVERAGE_LEVELS * Math.min(1, spread + 0.5 - distance(x + 0.5, y + 0.5)),
        );
        if (coverage > 0) pixels[y * this.width + x] = blend(pixels[y * this.width + x], coverage);
      }
    }
  }
}

const LUMINANCES = Float64Array.from(PALETTE, (rgb) => luminance(...rgb));

/**
 * Fills `levels` with the mean luminance of each square of `side` pixels, in one row of squares.
 */
function meanLuminances(
  levels: Float32Array,
  pixels: Uint8Array,
  pitch: number,
  side: number,
): void {
  const luminances = LUMINANCES;
  for (let square = 0; square < levels.length; square++) {
    let sum = 0;
    for (let y = 0, start = square * side; y < side; y++, start += pitch) {
      for (let at = start; at < start + side; at++) sum += luminances[pixels[at]];
    }
    levels[square] = sum / (side * side);
  }
}

function createBlender(colour: string): (under: number, coverage: number) => number {
  const ink = parseHex(colour);
  const known =
    blends.get(colour) ?? new Int16Array((COVERAGE_LEVELS + 1) * PALETTE.length).fill(-1);
  blends.set(colour, known);
  return (under, coverage) => {
    const at = coverage * PALETTE.length + under;
    if (known[at] < 0) {
      const rgb = PALETTE[under].map(
        (channel, i) => channel + ((ink[i] - channel) * coverage) / COVERAGE_LEVELS,
      );
      known[at] = nearestColorIndex(PALETTE, rgb);
    }
    return known[at];
  };
}

function boundingBox(points: Point[]): Box {
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return [left, top, Math.max(...xs) - left, Math.max(...ys) - top];
}

function distanceToRectangle({ box: [left, top, width, height], radius }: Rectangle): Distance {
  return (x, y) => {
    const dx = Math.abs(x - left - width / 2) - width / 2 + radius;
    const dy = Math.abs(y - top - height / 2) - height / 2 + radius;
    return (dx > 0 && dy > 0 ? Math.sqrt(dx * dx + dy * dy) : Math.max(dx, dy)) - radius;
  };
}

function distanceToTriangle(points: Point[]): Distance {
  const [a, b, c] = points.map(([fromX, fromY], i): Distance => {
    const [toX, toY] = points[(i + 1) % 3];
    const length = Math.hypot(toX - fromX, toY - fromY);
    return (x, y) => ((x - fromX) * (toY - fromY) - (y - fromY) * (toX - fromX)) / length;
  });
  return (x, y) => Math.max(a(x, y), b(x, y), c(x, y));
}

function distanceToSegments(segments: Segment[]): Distance {
  return (x, y) => {
    let nearest = Infinity;
    for (const [from, to] of segments) {
      const dx = to[0] - from[0];
      const dy = to[1] - from[1];
      const along = ((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy || 1);
      const share = Math.max(0, Math.min(along, 1));
      nearest = Math.min(
        nearest,
        (x - from[0] - share * dx) ** 2 + (y - from[1] - share * dy) ** 2,
      );
    }
    return Math.sqrt(nearest);
  };
}
