import assert from 'node:assert/strict';
import fc from 'fast-check';
import { GridSyntaxError } from '../../../src/format/error';
import { readBlock, readGrid } from '../../../src/format/read';
import { Scanner } from '../../../src/format/read/tokens';
import { FORMS, gridsUpTo } from './forms';

const PIECES = [
  ...'012-+.,;|[](){}#"\t\n\r ─xe\0\ud83d',
  ...[
    '\n\n',
    '1 2',
    '[[',
    ']]',
    '---',
    '...',
    '>>> ',
    'word',
    '# stop:',
    '""',
    'np.int8(',
    '//',
    '\x1b[0m',
    'array(',
  ],
];
const pieces = (maxLength: number) =>
  fc.array(fc.constantFrom(...PIECES), { maxLength }).map((parts) => parts.join(''));

const damagedFiles = fc
  .tuple(fc.constantFrom(...Object.values(FORMS)), gridsUpTo(3, 3), fc.nat(), fc.nat(3), pieces(2))
  .map(([write, grid, place, cut, junk]) => {
    const text = write(grid);
    const at = place % text.length;
    return text.slice(0, at) + junk + text.slice(at + cut);
  });

/** The result of reading, where a refusal is a result too. */
function attempt<Result>(read: () => Result): Result | GridSyntaxError {
  try {
    return read();
  } catch (error) {
    if (error instanceof GridSyntaxError) return error;
    throw error;
  }
}

/** How many characters the scanner moves over: a measure of time that does not depend on a clock. */
function workToRead(text: string): number {
  const { next } = Scanner.prototype;
  let work = 0;
  Scanner.prototype.next = function () {
    const from = this.end;
    const token = next.call(this);
    work += 1 + this.end - from;
    return token;
  };
  try {
    attempt(() => readGrid(text).skipped);
  } finally {
    Scanner.prototype.next = next;
  }
  return work;
}

describe('the reader, on random text', () => {
  it('gives a grid or a located error, and nothing else', () => {
    const property = fc.property(fc.oneof(pieces(30), damagedFiles), (text) => {
      attempt(() => readBlock(text));
      const result = attempt(() => readGrid(text));
      if (result instanceof GridSyntaxError) {
        const { span, line, column } = result;
        assert.ok(0 <= span.start && span.start <= span.end && span.end <= text.length);
        const before = text.slice(0, span.start).split(/\r\n?|\n/);
        assert.deepEqual([line, column], [before.length, before[before.length - 1].length + 1]);
        return;
      }
      const { rows, columns, values } = result.grid;
      assert.ok(rows > 0 && columns > 0 && values.length === rows * columns);
      const cells = Array.from(values, (value, index) => {
        assert.ok(Number.isSafeInteger(value) && !Object.is(value, -0));
        return result.spanOf(index);
      });
      const spans = [...cells, ...result.skipped].sort(
        (a, b) => a.start - b.start || a.end - b.end,
      );
      spans.slice(1).forEach((span, index) => assert.ok(spans[index].end <= span.start));
    });
    fc.assert(property, { seed: 3, numRuns: 10_000 });
  });

  it('scans each character only a few times, whatever repeats', () => {
    const property = fc.property(pieces(3), pieces(5), pieces(3), (head, body, tail) => {
      const text = head + body.repeat(300) + tail;
      assert.ok(workToRead(text) <= 30 * (text.length + 1));
    });
    fc.assert(property, { seed: 4, numRuns: 1500 });
  });
});
