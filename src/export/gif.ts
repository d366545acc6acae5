import { GIFEncoder } from 'gifenc';
import type { FlatGrid } from '../engine/grid';
import { Diagram } from '../look/diagram';
import { type Figure, filledRectangle, textFigure } from '../look/figure';
import { FlashGuard, PAUSE_MS } from '../look/flash';
import { key, KEY_HEIGHT } from '../look/key';
import { contestMarks } from '../look/marks';
import { buildMosaic } from '../look/mosaic';
import { PAPER } from '../look/palette';
import { type Clip, contestedAt, type Exporter, framesOf, stepTitle } from './clip';
import { PALETTE, Raster, UNCHANGED } from './raster';

const MOST_PIXELS = 250_000_000;
const MARGIN = 12;
const LINE = 18;
const FONT = { size: 12, fill: PAPER.foreground };
const TITLE_WIDTH = 90;
const BAR = 4;
/**
 * Wraps the outcome's sentence to fit the narrowest picture, without breaking inside brackets such
 * as `(stop rule: stable)`. Two lines hold any outcome.
 */
const OUTCOME_LINE = /\S.{0,54}(?= (?![^(]*\))|$)/g;
const NARROWEST = 340;
/** The GIF disposal method that leaves a frame in place under the next. */
const KEEP_FRAME = 1;
/** Pixels are compared this many at a time. */
const WORD = Int32Array.BYTES_PER_ELEMENT;

/** In milliseconds. A long run plays faster, down to the shortest delay that browsers honour. */
const DELAY = { longest: 700, shortest: 20, atEnds: 1500, inAll: 12_000, unit: 10 };

export const gif: Exporter = {
  limits(size) {
    const { width, height } = measurePicture(new Diagram(size));
    const frames = Math.min(2000, Math.floor(MOST_PIXELS / (width * height)));
    return { frames, cells: MOST_PIXELS };
  },

  *write(clip) {
    const encoder = GIFEncoder();
    let shown: Uint8Array | undefined;
    for (const { picture, delay } of addDelays(drawPictures(clip), clip)) {
      // Only what changed is drawn over the frame before, which is far less to compress.
      const pixels = shown ? diffPixels(shown, picture) : picture.pixels;
      encoder.writeFrame(pixels, picture.width, pixels.length / picture.width, {
        palette: shown ? undefined : PALETTE,
        delay,
        transparent: true,
        transparentIndex: UNCHANGED,
        dispose: KEEP_FRAME,
      });
      shown = picture.pixels;
      yield encoder.bytes();
      encoder.stream.reset();
    }
    encoder.finish();
    yield encoder.bytes();
  },
};

/** From the top: the step and a progress bar, the diagram, the outcome, and the key. */
function measurePicture(diagram: Diagram) {
  const width = WORD * Math.ceil((Math.max(diagram.width, NARROWEST) + 2 * MARGIN) / WORD);
  const top = MARGIN + LINE;
  const outcomeTop = top + diagram.height;
  const keyTop = outcomeTop + 2 * LINE + 4;
  const left = Math.floor((width - diagram.width) / 2);
  return { width, height: keyTop + KEY_HEIGHT + MARGIN, left, top, outcomeTop, keyTop };
}

function* drawPictures(clip: Clip): Generator<Raster> {
  const { run } = clip;
  const diagram = new Diagram(run.start);
  const { width, height, left, top, outcomeTop, keyTop } = measurePicture(diagram);
  const backdrop = new Raster(width, height).draw([
    ...Array.from(run.summary.match(OUTCOME_LINE) ?? [], (line, i) =>
      textFigure(line, [MARGIN, outcomeTop + (i + 0.5) * LINE], FONT),
    ),
    ...key(MARGIN, keyTop, diagram, run.outcome).figures,
  ]);
  const board = new Raster(diagram.width, diagram.height).draw(diagram.headers);
  const drawCells = createCellDrawer(diagram, board);
  for (const [step, grid] of framesOf(clip)) {
    drawCells(grid);
    // Only the last frame has outlines, so they never have to be rubbed out.
    board.draw(contestMarks(diagram.projection, grid, contestedAt(run, step, grid), PAPER));
    const picture = new Raster(width, height);
    picture.pixels.set(backdrop.pixels);
    picture.stamp(board, left, top);
    yield picture.draw(progressBar(step, clip, width));
  }
}

function createCellDrawer(diagram: Diagram, board: Raster): (grid: FlatGrid) => void {
  const { projection, box } = diagram;
  if (!diagram.hasShapes) {
    return (grid) => {
      const { shades, width } = buildMosaic(grid, projection);
      board.stretch(shades, width, box);
    };
  }
  const spriteOf = diagram.cacheCellDrawings((figures) =>
    new Raster(projection.side, projection.side).draw(figures),
  );
  return (grid) => {
    for (let row = 0; row < grid.rows; row++) {
      for (let column = 0; column < grid.columns; column++) {
        board.stamp(spriteOf(grid, row, column), projection.x(column), projection.y(row));
      }
    }
  };
}

function progressBar(step: number, { from, to }: Clip, width: number): Figure[] {
  const [left, middle] = [MARGIN + TITLE_WIDTH, MARGIN + LINE / 3];
  const bar = (share: number, colour: string) =>
    filledRectangle(
      [left, middle - BAR / 2, Math.round((width - MARGIN - left) * share), BAR],
      colour,
    );
  return [
    textFigure(stepTitle(step), [MARGIN, middle], FONT),
    bar(1, PAPER.empty),
    bar(to > from ? (step - from) / (to - from) : 1, PAPER.muted),
  ];
}

/** Gives each picture its delay, which is longer wherever the next one would make a flash. */
function* addDelays(
  pictures: Iterable<Raster>,
  { from, to }: Clip,
): Generator<{ picture: Raster; delay: number }> {
  const even = Math.max(DELAY.shortest, Math.min(DELAY.inAll / (to - from), DELAY.longest));
  const usual = DELAY.unit * Math.round(even / DELAY.unit);
  const guard = new FlashGuard();
  let now = 0;
  let step = from;
  let waiting: Raster | undefined;
  for (const picture of pictures) {
    let delay = usual;
    if (usual < PAUSE_MS) {
      const thumbnail = picture.thumbnail();
      if (!guard.admits(thumbnail, now + delay)) {
        delay = PAUSE_MS;
        // After a full pause the picture is always admitted, but the guard has to record it.
        guard.admits(thumbnail, now + delay);
      }
    }
    now += delay;
    if (waiting) yield { picture: waiting, delay };
    if (step === from || step === to) yield { picture, delay: DELAY.atEnds };
    else waiting = picture;
    step++;
  }
}

/** The rows down to the last that has changed, with `UNCHANGED` for each pixel that has not. */
function diffPixels(before: Uint8Array, { pixels: after, width }: Raster): Uint8Array {
  const changed = new Uint8Array(after.length).fill(UNCHANGED);
  const [old, fresh] = [new Int32Array(before.buffer), new Int32Array(after.buffer)];
  let last = 0;
  for (let word = 0; word < fresh.length; word++) {
    if (old[word] === fresh[word]) continue;
    last = word;
    for (let at = word * WORD; at < (word + 1) * WORD; at++) {
      if (after[at] !== before[at]) changed[at] = after[at];
    }
  }
  return changed.subarray(0, width * (Math.floor((last * WORD) / width) + 1));
}
