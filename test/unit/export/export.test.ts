import assert from 'node:assert/strict';
import { GifReader } from 'omggif';
import { flatten, toRows } from '../../../src/engine/grid';
import { Run } from '../../../src/engine/run';
import {
  EXPORT_FORMATS,
  type ExportFormat,
  exportRun,
  RangeNeededError,
  type StepRange,
} from '../../../src/export/export';
import { parseGrid } from '../../../src/format/read';
import { luminance } from '../../../src/look/flash';
import { formatHex, PAPER, parseHex } from '../../../src/look/palette';
import { example } from '../../support/grids';
import { filled, flashRate, nearlyFull } from '../look/support';

const GRID = [
  [2, 2, -1],
  [0, -1, 0],
];
const FRAMES = [
  GRID,
  [
    [0, 3, -1],
    [1, -1, 0],
  ],
  [
    [1, 0, 2],
    [1, 2, 0],
  ],
  [
    [1, 1, 0],
    [1, 2, 1],
  ],
];
const FORMATS = Object.keys(EXPORT_FORMATS) as ExportFormat[];

const runOf = (grid: number[][]) => new Run(flatten(grid));
/** One overflow walks the length of a row, a cell each step. */
const fuse = (length: number) => filled(1, length, (_, column) => (column < length - 1 ? 1 : 0));

function exported(grid: number[][], format: ExportFormat, range?: StepRange): Buffer {
  return Buffer.concat(
    Array.from(exportRun(runOf(grid), format, { range }), (chunk) => Buffer.from(chunk)),
  );
}

/** A GIF as a viewer shows it. Each frame lasts only until the next is taken. */
function* playGif(bytes: Buffer) {
  const gif = new GifReader(bytes);
  const { width, height } = gif;
  const pixels = new Uint8Array(width * height * 4);
  const colourAt = (x: number, y: number) =>
    formatHex([0, 1, 2].map((channel) => pixels[4 * (y * width + x) + channel]));
  for (let step = 0, time = 0; step < gif.numFrames(); time += 10 * gif.frameInfo(step++).delay) {
    gif.decodeAndBlitFrameRGBA(step, pixels);
    yield { step, time, width, height, pixels, colourAt };
  }
}

function lastOfGif(grid: number[][], range?: StepRange) {
  const frame = [...playGif(exported(grid, 'gif', range))].at(-1);
  const colours = filled(frame.height, frame.width, (y, x) => frame.colourAt(x, y));
  return { ...frame, colours };
}

const count = (colours: string[][], colour: string) =>
  colours.flat().filter((each) => each === colour).length;
const textsOf = (svg: string) => Array.from(svg.matchAll(/>([^<]+)<\/text/g), ([, text]) => text);

describe('exporting a run', () => {
  it('writes each frame as a table that reads back', () => {
    const blocks = exported(GRID, 'text').toString().split('\n\n');
    assert.equal(blocks.pop(), 'Stable after 3 steps (stop rule: stable)\n');
    assert.deepEqual(
      blocks.map((block) => block.split('\n')[0]),
      ['Start', 'Step 1', 'Step 2', 'Step 3'],
    );
    assert.deepEqual(
      blocks.map((block) => parseGrid(block).grid),
      FRAMES,
    );
  });

  it('writes the outcome and the frames as JSON, for any range', () => {
    for (const [from, to] of [
      [0, 3],
      [1, 2],
      [2, 2],
    ]) {
      assert.deepEqual(JSON.parse(exported(GRID, 'json', { from, to }).toString()), {
        ...{ outcome: 'stable', stop: 'stable', steps: 3, from, to },
        ...{ grid: FRAMES[from], frames: FRAMES.slice(from + 1, to + 1), last: FRAMES[to] },
      });
    }
  });

  it('draws each cell of an SVG as the board does: its number, a circle if negative, a flag if it overflows', () => {
    const cells =
      exported(GRID, 'svg')
        .toString()
        .match(/<g transform="[^"]*"><rect.*?<\/g>/g) ?? [];
    const values = FRAMES.flat(2);
    assert.deepEqual(
      cells.map((cell) => Number(textsOf(cell)[0].replace('−', '-'))),
      values,
    );
    assert.deepEqual(
      cells.map((cell) => cell.includes('<circle')),
      values.map((value) => value < 0),
    );
    for (const sign of ['<polygon', `fill="${PAPER.positive}"`]) {
      const marked = cells.flatMap((cell, index) => (cell.includes(sign) ? [index] : []));
      assert.deepEqual(marked, [0, 6 + 1, 12 + 2]);
    }
  });

  it('gives an SVG row and column numbers, the outcome and a key', () => {
    assert.deepEqual(
      textsOf(
        exported(
          [
            [0, 0, 0],
            [0, 0, 0],
          ],
          'svg',
        ).toString(),
      ),
      [
        ...['Start', ...'012', ...'01', ...'000000'],
        ...['Stable after 0 steps (stop rule: stable)', 'Positive', 'Negative', 'Overflows'],
      ],
    );
  });

  it('outlines every contested cell, at the step before the contest', () => {
    const { grid } = parseGrid(example('contested'));
    const steps = exported(grid, 'svg')
      .toString()
      .split(/>(?:Step \d<|Positive)/);
    assert.deepEqual(
      steps.map((part) => part.split(`stroke="${PAPER.error}"`).length - 1),
      [0, 0, 0, 0, 2, 1],
    );
    const red = (to: number) => count(lastOfGif(grid, { from: 0, to }).colours, PAPER.error);
    assert.ok(red(4) - red(3) > 2 * 4 * 40 * 2, 'two outlines of four sides');
  });

  for (const side of [2, 200]) {
    it(`has in its key the overflowing cells of each sign, on a ${side}×${side} grid`, () => {
      for (const value of [4, -4]) {
        const grid = filled(side, side, () => value);
        const svg = exported(grid, 'svg', { from: 0, to: 0 }).toString();
        const [picture, key] = svg.split(/\(stop rule: stable\)<\/text>/);
        const colours = (part: string) => part.match(/#[\da-f]{6}/g);
        const paper = [PAPER.foreground, PAPER.background, PAPER.empty];
        const shown = colours(picture).filter((colour) => !paper.includes(colour));
        assert.deepEqual(
          shown.filter((colour) => !colours(key).includes(colour)),
          [],
        );
      }
    });
  }

  it('writes a long value in its cell', () => {
    assert.ok(textsOf(exported([[-1234567]], 'svg').toString()).includes('−1.2M'));
    const pictures = [-1234567, -7654321].map((value) => exported([[value]], 'gif'));
    assert.notDeepEqual(pictures[0], pictures[1]);
  });

  it('draws a large grid in an SVG as runs of colour', () => {
    const svg = exported(
      filled(200, 200, (row, column) => (row === 5 && column > 0 && column < 199 ? -3 : 0)),
      'svg',
    );
    assert.deepEqual(svg.toString().match(/ d=".*"/g), [' d="M1 5h198"']);
  });

  it('animates every frame in a GIF', () => {
    let frames = 0;
    for (const { step, width, colourAt } of playGif(exported(GRID, 'gif'))) {
      const [left, top] = [Math.floor((width - 3 * 48 + 5) / 2), 50];
      FRAMES[frames++].forEach((cells, row) =>
        cells.forEach((value, column) => {
          const at = (x: number, y: number) => colourAt(left + column * 48 + x, top + row * 48 + y);
          const side = (x: number, y: number) => {
            const [red, , blue] = parseHex(at(x, y));
            return Math.abs(blue - red) < 20 ? 0 : Math.sign(blue - red);
          };
          assert.equal(side(24, 8), Math.sign(value));
          assert.equal(side(6, 41), +(value > 0), 'only a square has corners');
          const overflows = Math.abs(value) >= (column === 1 ? 3 : 2);
          assert.equal(at(24, 8) === PAPER.positive, overflows);
          assert.equal(at(43, 4) === PAPER.warning, overflows);
          if (step + row + column === 0)
            assert.equal(at(24, 30), PAPER.background, 'the foot of the 2');
        }),
      );
    }
    assert.equal(frames, FRAMES.length);
  });

  it('letters every outcome in a GIF, within its margins', () => {
    const pictures = new Set<string>();
    const steps = 1_000_000;
    for (const outcome of [
      { outcome: 'stable', steps },
      { outcome: 'takeover', steps },
      { outcome: 'limit', steps },
      { outcome: 'cycle', steps, start: steps, period: steps },
      { outcome: 'contested', steps, cell: [2047, 2047] },
    ]) {
      const run = Object.assign(runOf([[0]]), { outcome: { ...outcome, stop: 'takeover' } });
      const chunks = exportRun(run, 'gif', { range: { from: 0, to: 0 } });
      const [{ width, height, pixels, colourAt }] = playGif(Buffer.concat([...chunks]));
      const margin = filled(height, 8, (y, x) => colourAt(width - 1 - x, y));
      assert.equal(count(margin, PAPER.background), height * 8);
      pictures.add(pixels.join());
    }
    assert.equal(pictures.size, 5);
  });

  it('shows the same diamond in a GIF at steps 200 and 201', () => {
    const middles = [200, 201].map((step) => {
      const { colours, width, height } = lastOfGif(nearlyFull(512), { from: step, to: step });
      const middle = (length: number) => [(length >> 1) - 60, (length >> 1) + 60];
      return colours.slice(...middle(height)).flatMap((row) => row.slice(...middle(width)));
    });
    assert.equal(new Set(middles.flat()).size, 1);
  });

  it('slows a GIF where it would flash, and only there', () => {
    const chessboard = Array.from(
      playGif(exported(nearlyFull(90), 'gif')),
      ({ time, width, height, colourAt }): [number, number] => [
        time,
        luminance(...parseHex(colourAt((width >> 1) + 1, (height >> 1) + 1))),
      ],
    );
    const rate = flashRate(chessboard.slice(25));
    assert.ok(rate >= 2 && rate <= 3, `${rate} flashes a second`);
    const diamond = new GifReader(exported(nearlyFull(400), 'gif', { from: 0, to: 100 }));
    for (let step = 1; step < 100; step++) assert.equal(diamond.frameInfo(step).delay, 12);
  });

  it('holds a GIF to 250 million pixels, counting the whole picture', () => {
    for (const grid of [
      fuse(40_000),
      fuse(70_000),
      fuse(3000)
        .flat()
        .map((value) => [value]),
    ]) {
      const run = new Run(flatten(grid), { maxSteps: 2000 });
      const first = exportRun(run, 'gif', { range: { from: 0, to: 0 } });
      const { width, height } = new GifReader(Buffer.concat([...first]));
      const most = Math.floor(250e6 / (width * height));
      assert.throws(
        () => exportRun(run, 'gif'),
        (error) => error instanceof RangeNeededError && error.mostFrames === most,
      );
    }
  });

  it('asks for a range before making anything, and takes the one it suggests', () => {
    const run = runOf(fuse(300));
    assert.throws(
      () => exportRun(run, 'svg'),
      (error) => error instanceof RangeNeededError && error.mostFrames === 200,
    );
    assert.doesNotThrow(() => exportRun(run, 'svg', { range: { from: 50, to: 249 } }));
    assert.throws(() => exportRun(run, 'svg', { range: { from: 50, to: 250 } }), RangeNeededError);
  });

  it('refuses steps that the run does not have', () => {
    for (const [from, to] of [
      [0, 4],
      [2, 1],
      [-1, 1],
      [0.5, 1],
    ]) {
      assert.throws(() => exported(GRID, 'text', { from, to }), /has steps 0 to 3/);
    }
  });

  it('reads frames only as chunks are taken', () => {
    for (const format of FORMATS) {
      const run = runOf(GRID);
      const asked: number[] = [];
      const frame = run.frame.bind(run);
      run.frame = (step) => (asked.push(step), frame(step));
      exportRun(run, format)[Symbol.iterator]().next();
      assert.ok(
        asked.every((step) => step === 0),
        format,
      );
    }
  });

  it('exports what an unfinished run has reached, without finishing it', () => {
    const run = runOf(filled(300, 300, (row, column) => (row === 150 && column === 150 ? 4 : 3)));
    run.advance();
    const text = Array.from(exportRun(run, 'json', { range: { from: 1, to: 1 } })).join('');
    assert.deepEqual(JSON.parse(text).last, toRows(run.frame(1)));
    assert.equal(run.outcome, undefined);
  });
});
