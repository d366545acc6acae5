import assert from 'node:assert/strict';
import { sameGrid, toRows } from '../../../src/engine/grid';
import { alignGrid, changeGrid, convertGrid } from '../../../src/format/edit';
import { readGrid, readGridAsJob } from '../../../src/format/read';
import { writeGrid, writeJson } from '../../../src/format/write';

const SIDE = 400;
const values = Int8Array.from({ length: SIDE ** 2 }, (_, index) => (index % 7) - 3);
const grid = { rows: SIDE, columns: SIDE, values };
const plain = writeGrid(grid, 'rows');

function pausesOf(job) {
  for (let pauses = 0; ; pauses++) {
    const { done, value } = job.next();
    if (done) return { pauses, value };
  }
}

describe('work on a long text', () => {
  const prose = 'Some words\n'.repeat(40_000);
  const texts = {
    ...Object.fromEntries(['rows', 'table', 'python'].map((form) => [form, writeGrid(grid, form)])),
    'one line of JSON': writeJson(grid),
    'rows amid prose': `${prose}\n${plain}\n${prose}`,
  };
  for (const [name, text] of Object.entries(texts)) {
    it(`pauses every 40,000 characters or so of ${name}`, () => {
      const { pauses, value } = pausesOf(readGridAsJob(text));
      assert.ok(sameGrid(value.grid, grid));
      assert.ok(pauses >= text.length / 40_000, `${pauses}`);
    });
  }

  it('reads every spelling at the far end of a very long line', () => {
    const zeros = Array(140_000).fill(0);
    const cells = [...zeros, 2000, 1, -3, 4, 5];
    for (const separator of [' ', ',', ', ']) {
      const line = [...zeros, '2e3', '1.', '-3.0', '"4"', 5].join(separator);
      for (const text of [`${line} # x\n${line}`, `[[${line}], [${line}]] # x`]) {
        const syntax = readGrid(text);
        assert.ok(String(toRows(syntax.grid)) === String([cells, cells]) && syntax.grid.rows === 2);
        assert.equal(syntax.surroundings.comments.length, 1);
      }
      assert.throws(() => readGrid(`${line}\n${line}${separator}7-`), /"7-" is not a number/);
    }
  });

  it('pauses at each row that an edit writes', () => {
    const syntax = readGrid(plain);
    const jobs = [
      changeGrid(syntax, { kind: 'delete', axis: 'column', at: 1, count: 1 }),
      changeGrid(syntax, { kind: 'insert', axis: 'row', at: 1, count: SIDE }),
      alignGrid(syntax),
      convertGrid(syntax, 'csv'),
    ];
    for (const job of jobs) assert.ok(pausesOf(job).pauses >= SIDE);
  });
});
