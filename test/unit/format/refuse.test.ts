import assert from 'node:assert/strict';
import fc from 'fast-check';
import { GridSyntaxError } from '../../../src/format/error';
import { readGrid } from '../../../src/format/read';
import { applyEdits } from '../../../src/format/text';
import { FORMS, gridsUpTo } from './forms';

function refusalOf(text: string): GridSyntaxError {
  try {
    readGrid(text);
  } catch (error) {
    assert.ok(error instanceof GridSyntaxError, String(error));
    return error;
  }
  assert.fail(`${JSON.stringify(text.slice(0, 200))} was read`);
}

describe('refusing a text', () => {
  const refusals: [text: string, line: number, column: number, cause: RegExp][] = [
    ['1 2\n3 4 5\n6 7 8', 1, 3, /1 cell short/],
    ['1 2\r3 4 5\r6 7', 2, 5, /1 cell too long/],
    ['1 2\r\n3 x\r\n4 5', 2, 3, /"x" is not a number/],
    ['1 O\nO 2', 1, 3, /"O" is not a number/],
    ['O O\n1 2', 1, 1, /"O" is not a number/],
    ['1O\n2\n3', 1, 1, /"1O" is not a number/],
    ['1 2 first row\n3 4', 1, 5, /"first" is not a number/],
    ['1 2 3\n- - -', 2, 1, /"-" is not a number/],
    ['abc,1\n2,3', 1, 1, /"abc" is not a number/],
    ['#N/A,1\n2,3', 1, 1, /"#N\/A" is not a number/],
    ['None 1\n2 3', 1, 1, /"None" is not a number/],
    ['1 2\n3 4\n...', 3, 1, /left out/],
    ['[[1 2]\n ...\n [3 4]]', 2, 2, /left out/],
    ['1 \x1b[2J', 1, 3, /^"\ufffd" is not/],
    ['1,2,3\n4 5,6', 2, 3, /separated by commas/],
    ['1;1,000', 1, 3, /thousands/],
    ['1 2.00000000000000001', 1, 3, /fraction/],
    ['1 1e16', 1, 3, /past the limit/],
    ['1,,2\n3,,4', 1, 3, /empty column/],
    ['1,,\n,4,', 1, 4, /empty column/],
    [',,\n1,\n,4', 1, 1, /empty row/],
    ['1\t2\n\t\n3\t4', 2, 1, /empty row/],
    [',A,B\n1,5,6\n2,7,8', 2, 1, /row numbers or cells/],
    ['1 2\nthen\n3 4', 3, 1, /second grid/],
    ['1 2\n3 4\n---\n5 6\n7 8', 4, 1, /second grid/],
    ['+--+\n| 1 |\n+--+\n\n+--+\n| 2 |\n+--+', 6, 1, /second grid/],
    ['[1]\n[2]\n\n[3]\n[4]', 4, 1, /second grid/],
    ['[[1]], [[2]]', 1, 8, /second grid/],
    ['[[1]]\n2', 2, 1, /second grid/],
    ['a = [1, 2]\nb = [3, 4]', 2, 5, /second grid/],
    ['[[1, 2]], [3, 4]]', 1, 11, /brackets/],
    ['2,(1)\n3,4', 1, 3, /brackets/],
    ['[1, 2\n[3, 4]', 1, 1, /brackets/],
    ['[[1, 2],\n [3, 4]', 1, 1, /never closed/],
    ['[[1, 2), [3, 4]]', 1, 7, /"]" is missing/],
    ['[[1, 2 -3]]', 1, 8, /comma is missing/],
    ['[[1,, 2]]', 1, 5, /cell is missing/],
    ['[[1], 2]', 1, 7, /outside the brackets/],
    ['[[], []]', 1, 2, /no cells/],
    ['[1, 2,\n 3, 4]', 1, 1, /one row or several/],
    ['[[0, 1]] * 3', 1, 1, /code/],
    ['np.array([[0, 1]]).T', 1, 10, /code/],
    ['-np.array([[0, 1]])', 1, 11, /code/],
    ['[[0 for _ in row] for row in grid]', 1, 5, /code/],
    ['np.zeros((3, 4))', 1, 1, /code/],
    ['Week,3,\n2,-1,\n0,3,', 1, 1, /start it with #/],
    [',0,1\nO,2,3', 2, 1, /is not a number/],
    ['g = [[1, 2]]\ng[0][1] = 5', 2, 1, /code/],
    ['A,B\n1,2\n\nA,B\n3,4', 5, 1, /second grid/],
    ['np.transpose([[1, 2], [3, 4]])', 1, 14, /code/],
    ['np.flipud(np.array([[1, 2], [3, 4]]))', 1, 20, /code/],
    ['list(zip(*[[1, 2], [3, 4]]))', 1, 11, /code/],
    ['１ ２\n3 4\n5 6', 1, 1, /"１" is not a number/],
    ['٢ ٣\n3 4', 1, 1, /"٢" is not a number/],
    ['ab 2\n1 2\n3 4', 1, 1, /"ab" is not a number/],
    ['1 2\n3 4\nqw -2', 3, 1, /"qw" is not a number/],
    ['1 O 3\nthen these\n3 4 5\n6 7 8', 1, 3, /"O" is not a number/],
    ['col  0  1\nrow      \n0    2 -1\n1    0  3', 3, 1, /row numbers or cells/],
    [',a,b\nx,1,2\ny,3,4\nz,5\nw,6,7', 4, 1, /"z" is not a number/],
    ['Just words', 1, 1, /no grid/],
    ['# stop: stable\n# stop: takeover\n1', 2, 9, /already/],
  ];
  for (const [text, line, column, cause] of refusals) {
    it(`places and explains the fault in ${JSON.stringify(text)}`, () => {
      const error = refusalOf(text);
      assert.match(error.message, cause);
      assert.deepEqual([error.line, error.column, error.blank], [line, column, false]);
    });
  }

  it('knows a text with nothing in it', () => {
    for (const text of ['', ' \t\r\n', '\ufeff', '# stop: takeover\n\t\n# 1 2']) {
      assert.equal(refusalOf(text).blank, true);
    }
  });

  for (const [name, write] of Object.entries(FORMS)) {
    it(`never passes over a mistyped cell in ${name}`, () => {
      const typos = fc.constantFrom('O', 'l', '1O', '2.5', '--1', '?', '-', 'NaN', '3x');
      const grids = gridsUpTo(4, 4).filter((grid) => grid.length > 1);
      const property = fc.property(grids, fc.nat(), typos, (grid, pick, typo) => {
        const source = readGrid(write(grid));
        const span = source.spanOf(pick % source.grid.values.length);
        const error = refusalOf(applyEdits(source.text, [{ ...span, text: typo }]));
        assert.equal(error.line, source.text.slice(0, span.start).split('\n').length);
      });
      fc.assert(property, { seed: 2, numRuns: 100 });
    });
  }

  it('reads up to the limits, and names the one that is passed', () => {
    const row = `${'0 '.repeat(2048)}\n`;
    assert.equal(readGrid(row.repeat(2048)).grid.values.length, 2048 * 2048);
    assert.match(refusalOf(row.repeat(2049)).message, /4,194,304 cells/);
    assert.match(refusalOf('0,'.repeat(9_000_000)).message, /4,194,304 cells/);
    assert.match(refusalOf(' '.repeat(32 * 2 ** 20 + 1)).message, /32 MiB/);
  });

  it('does not recurse on a long line of quotes', () => {
    assert.match(refusalOf('"" '.repeat(100_000)).message, /no grid/);
  });

  it('stops at the third of a million brackets', () => {
    assert.deepEqual(refusalOf('['.repeat(1_000_000)).span, { start: 1, end: 3 });
  });
});
