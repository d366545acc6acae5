import assert from 'node:assert/strict';
import { GifReader } from 'omggif';
import { flatten, toRows } from '../../../src/engine/grid';
import { Run } from '../../../src/engine/run';
import { BLUE, INK, ORANGE, PAPER } from '../../../src/export/colours';
import {
  EXPORT_FORMATS,
  ExportError,
  type ExportFormat,
  exportRun,
  RangeNeededError,
  type StepRange,
} from '../../../src/export/export';
import { parseGrid } from '../../../src/format/read';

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
const filled = (rows: number, columns: number, value: (row: number, column: number) => number) =>
  Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => value(row, column)),
  );
/** One overflow walks the length of a row, a cell each step. */
const fuse = (length: number) => filled(1, length, (_, column) => (column < length - 1 ? 1 : 0));

function exported(grid: number[][], format: ExportFormat, range?: StepRange): Buffer {
  return Buffer.concat(
    Array.from(exportRun(runOf(grid), format, { range }), (chunk) => Buffer.from(chunk)),
  );
}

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

  it('draws each cell of an SVG with its number, a shape for its sign, and a frame if it overflows', () => {
    const svg = exported(GRID, 'svg').toString();
    const cells = svg.match(/<g transform="[^"]*"><rect.*?<\/g>/g) ?? [];
    const values = FRAMES.flat(2);
    assert.deepEqual(
      cells.map((cell) => Number(/>([^<]+)<\/text/.exec(cell)?.[1].replace('−', '-'))),
      values,
    );
    assert.deepEqual(
      cells.map((cell) => cell.includes('<circle')),
      values.map((value) => value > 0),
    );
    assert.deepEqual(
      cells.map((cell) => cell.includes(ORANGE)),
      values.map((value) => value < 0),
    );
    const framed = cells.flatMap((cell, index) =>
      cell.includes(`fill="${INK}"/>`) ? [index] : [],
    );
    assert.deepEqual(framed, [0, 6 + 1, 12 + 2]);
  });

  it('draws a large grid in an SVG as runs of colour', () => {
    const svg = exported(
      filled(200, 200, (row, column) => (row === 5 && column > 0 && column < 199 ? -3 : 0)),
      'svg',
    );
    assert.deepEqual(svg.toString().match(/<path.*>/g), [
      `<path stroke="${ORANGE}" d="M1 5h198"/>`,
    ]);
  });

  it('animates every frame in a GIF', () => {
    const gif = new GifReader(exported(GRID, 'gif'));
    assert.equal(gif.numFrames(), FRAMES.length);
    const pixels = new Uint8Array(gif.width * gif.height * 4);
    const [cell, left, top] = [48, (gif.width - 3 * 48) / 2, 12];
    const colourAt = (row: number, column: number, x: number, y: number) => {
      const at = 4 * ((top + row * cell + y) * gif.width + left + column * cell + x);
      return `#${Buffer.from(pixels.subarray(at, at + 3)).toString('hex')}`;
    };
    FRAMES.forEach((frame, step) => {
      gif.decodeAndBlitFrameRGBA(step, pixels);
      frame.forEach((cells, row) =>
        cells.forEach((value, column) => {
          assert.equal(colourAt(row, column, 24, 10) === BLUE, value > 0);
          assert.equal(
            colourAt(row, column, 10, 10) === ORANGE,
            value < 0,
            'only a square has corners',
          );
          const overflows = Math.abs(value) >= (column === 1 ? 3 : 2);
          assert.equal(colourAt(row, column, 24, 2) === INK, overflows);
        }),
      );
      if (step === 0) assert.equal(colourAt(0, 0, 24, 31), PAPER, 'the foot of the 2');
    });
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

  it('refuses steps that the run does not have, and a GIF that cannot exist', () => {
    for (const [from, to] of [
      [0, 4],
      [2, 1],
      [-1, 1],
      [0.5, 1],
    ]) {
      assert.throws(() => exported(GRID, 'text', { from, to }), /has steps 0 to 3/);
    }
    assert.throws(
      () =>
        exported(
          filled(1, 70_000, () => 0),
          'gif',
        ),
      ExportError,
    );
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
