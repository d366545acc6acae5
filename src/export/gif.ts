import { GIFEncoder } from 'gifenc';
import type { Size } from '../engine/grid';
import { grouped } from '../engine/words';
import { type Clip, type Exporter, framesOf } from './clip';
import { BLUE, GROUND, INK } from './colours';
import { ExportError } from './error';
import { cellSize, drawnOnce } from './look';
import { PALETTE, paletteIndexOf, Picture, rasterize, UNCHANGED } from './raster';

const MARGIN = 12;
const FOOTER = 24;
const NARROWEST = 160;
const LONGEST_SIDE = 0xffff - 2 * MARGIN - FOOTER;
const KEEP_FRAME = 1;
const MOST_PIXELS = 250_000_000;

/** In milliseconds. A long run plays faster, down to the shortest delay that browsers honour. */
const DELAY = { longest: 700, shortest: 20, atEnds: 1500, inAll: 12_000 };

export const gif: Exporter = {
  limits: (size) => ({ frames: 2000, cells: MOST_PIXELS / cellSize(size) ** 2 }),

  check({ start }) {
    if (Math.max(start.rows, start.columns) <= LONGEST_SIDE) return;
    throw new ExportError(`A GIF has room for ${grouped(LONGEST_SIDE)} cells on a side`);
  },

  *write(clip) {
    const { rows, columns } = clip.run.start;
    const cell = cellSize(clip.run.start);
    const picture = pictureFor(clip.run.start, cell);
    const { width, height } = picture;
    const left = Math.floor((width - columns * cell) / 2);
    const squareOf = drawnOnce(cell, (look) => rasterize(look, cell));
    const drawFooter = footer(picture, clip);
    const encoder = GIFEncoder();
    for (const [step, grid] of framesOf(clip)) {
      for (let row = 0; row < rows; row++) {
        for (let column = 0; column < columns; column++) {
          picture.stamp(
            squareOf(grid, row, column),
            cell,
            left + column * cell,
            MARGIN + row * cell,
          );
        }
      }
      drawFooter(step);
      // Only what changed is drawn over the frame before, which is far less to compress.
      encoder.writeFrame(picture.takeChanges(), width, height, {
        palette: step === clip.from ? PALETTE : undefined,
        delay: delayAt(step, clip),
        transparent: true,
        transparentIndex: UNCHANGED,
        dispose: KEEP_FRAME,
      });
      if (step === clip.to) encoder.finish();
      yield encoder.bytes();
      encoder.stream.reset();
    }
  },
};

function pictureFor({ rows, columns }: Size, cell: number): Picture {
  return new Picture(
    Math.max(columns * cell, NARROWEST) + 2 * MARGIN,
    rows * cell + FOOTER + 2 * MARGIN,
  );
}

function delayAt(step: number, { from, to }: Clip): number {
  if (step === from || step === to) return DELAY.atEnds;
  return Math.max(DELAY.shortest, Math.min(DELAY.inAll / (to - from), DELAY.longest));
}

const DIGIT = { side: 12, advance: 10, size: 15 };
const BAR = 4;

/** Draws the step's number, and a bar that shows how far the clip has come. */
function footer(picture: Picture, { from, to }: Clip): (step: number) => void {
  const digits = Array.from({ length: 10 }, (_, digit) =>
    rasterize(
      { marks: [], label: { text: String(digit), size: DIGIT.size, colour: INK } },
      DIGIT.side,
    ),
  );
  const places = String(to).length;
  const top = picture.height - MARGIN - DIGIT.side;
  const barLeft = MARGIN + places * DIGIT.side + BAR;
  const barTop = top + (DIGIT.side - BAR) / 2;
  const barWidth = picture.width - MARGIN - barLeft;
  return (step) => {
    Array.from(String(step), Number).forEach((digit, place) => {
      picture.stamp(digits[digit], DIGIT.side, MARGIN + place * DIGIT.advance, top);
    });
    const done = Math.round(barWidth * (to > from ? (step - from) / (to - from) : 1));
    picture.fill(paletteIndexOf(GROUND), barLeft, barTop, barWidth, BAR);
    picture.fill(paletteIndexOf(BLUE), barLeft, barTop, done, BAR);
  };
}
