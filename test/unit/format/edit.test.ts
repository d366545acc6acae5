import assert from 'node:assert/strict';
import fc from 'fast-check';
import { flatten, toRows } from '../../../src/engine/grid';
import { complete } from '../../../src/engine/job';
import type { GridChange } from '../../../src/format/change';
import * as edit from '../../../src/format/edit';
import { applyEdits, type TextEdit } from '../../../src/format/edit';
import { parseGrid, readGrid } from '../../../src/format/read';
import type { GridSyntax } from '../../../src/format/syntax';
import { type Form, writeGrid, writeJson } from '../../../src/format/write';
import { FORMS, gridsUpTo, lineBreaks } from './forms';

const TARGETS: Form[] = ['rows', 'table', 'python', 'csv', 'tsv'];

const [alignGrid, changeGrid, convertGrid] = [
  edit.alignGrid,
  edit.changeGrid,
  edit.convertGrid,
].map(
  (job) =>
    (...args) =>
      complete(job(...args)),
);

const set = (row: number, column: number, block: number[][]): GridChange => ({
  kind: 'set',
  row,
  column,
  block: flatten(block),
});
const changed = (text: string, change: GridChange) =>
  applyEdits(text, changeGrid(readGrid(text), change).edits);
const formatted = (text: string) => applyEdits(text, alignGrid(readGrid(text)).edits);
const commentsOf = (text: string) => (text.match(/#.*/g) ?? []).sort();

const formOf = ({ form, hasLabels }: GridSyntax) =>
  form.kind === 'bracketed' ? [form.nested, hasLabels] : [form.borders, hasLabels];

/** Applies edits, checking what must hold of all of them. */
function applyChecked(text: string, edits: TextEdit[], lineBreak: string): string {
  edits.slice(1).forEach((edit, index) => assert.ok(edits[index].end <= edit.start));
  const result = applyEdits(text, edits);
  assert.deepEqual(commentsOf(result), commentsOf(text));
  if (text.includes(lineBreak)) assert.doesNotMatch(result.replaceAll(lineBreak, ''), /[\r\n]/);
  return result;
}

function changesTo(grid: number[][]): fc.Arbitrary<GridChange> {
  const size = { row: grid.length, column: grid[0].length };
  const splices = fc.constantFrom('row', 'column').chain((axis) =>
    fc
      .record({
        kind: fc.constantFrom('insert', 'delete'),
        axis: fc.constant(axis),
        at: fc.nat(size[axis]),
        count: fc.integer({ min: 1, max: 2 }),
      })
      .filter(
        ({ kind, at, count }) =>
          kind === 'insert' || (at + count <= size[axis] && count < size[axis]),
      ),
  );
  const sets = fc.tuple(fc.nat(size.row + 1), fc.nat(size.column + 1), gridsUpTo(3, 3));
  return fc.oneof(
    splices,
    splices,
    sets.map((args) => set(...args)),
  );
}

function expectedAfter(grid: number[][], change: GridChange): number[][] {
  if (change.kind === 'stop') return grid;
  if (change.kind === 'set') {
    const { row, column, block } = change;
    const cells = toRows(block);
    return Array.from({ length: Math.max(grid.length, row + block.rows) }, (_, r) =>
      Array.from(
        { length: Math.max(grid[0].length, column + block.columns) },
        (_, c) => cells[r - row]?.[c - column] ?? grid[r]?.[c] ?? 0,
      ),
    );
  }
  const { kind, axis, at, count } = change;
  const splice = <Item>(items: Item[], fresh: Item) =>
    kind === 'delete'
      ? items.toSpliced(at, count)
      : items.toSpliced(at, 0, ...Array(count).fill(fresh));
  return axis === 'row'
    ? splice(
        grid,
        grid[0].map(() => 0),
      )
    : grid.map((row) => splice(row, 0));
}

describe('editing a grid', () => {
  for (const [name, write] of Object.entries(FORMS)) {
    it(`keeps the comments and line ends of ${name} through any change`, () => {
      const cases = gridsUpTo(4, 4).chain((grid) => fc.tuple(fc.constant(grid), changesTo(grid)));
      const property = fc.property(cases, lineBreaks, ([grid, change], lineBreak) => {
        const text = write(grid).replaceAll('\n', lineBreak);
        const source = readGrid(text);
        const result = readGrid(applyChecked(text, changeGrid(source, change).edits, lineBreak));
        assert.deepEqual(toRows(result.grid), expectedAfter(grid, change));
        assert.deepEqual(formOf(result), formOf(source));
      });
      fc.assert(property, { seed: 5, numRuns: 150 });
    });

    it(`changes only one number and its padding in ${name}`, () => {
      const values = fc.integer({ min: -200, max: 200 });
      const property = fc.property(gridsUpTo(4, 4), fc.nat(), values, (grid, pick, value) => {
        const source = readGrid(write(grid));
        const index = pick % source.grid.values.length;
        const change = set(Math.floor(index / grid[0].length), index % grid[0].length, [[value]]);
        const edits = changeGrid(source, change).edits;
        if (value === source.grid.values[index]) return assert.deepEqual(edits, []);
        const { start, end } = source.spanOf(index);
        const result = applyEdits(source.text, edits);
        const [head, tail] = [
          source.text.slice(0, start).trimEnd(),
          source.text.slice(end).trimStart(),
        ];
        assert.ok(result.startsWith(head) && result.endsWith(tail));
        assert.equal(result.slice(head.length, result.length - tail.length).trim(), String(value));
      });
      fc.assert(property, { seed: 6, numRuns: 40 });
    });

    it(`formats ${name} once and for all, and converts it`, () => {
      const targets = fc.constantFrom(...TARGETS);
      const property = fc.property(
        gridsUpTo(4, 4),
        lineBreaks,
        targets,
        (grid, lineBreak, form) => {
          const text = `# stop: takeover\n${write(grid)}`.replaceAll('\n', lineBreak);
          const tidy = applyChecked(text, alignGrid(readGrid(text)).edits, lineBreak);
          assert.deepEqual(parseGrid(tidy), { grid, stop: 'takeover' });
          assert.equal(formatted(tidy), tidy);
          const converted = applyChecked(text, convertGrid(readGrid(text), form).edits, lineBreak);
          assert.deepEqual(parseGrid(converted), { grid, stop: 'takeover' });
        },
      );
      fc.assert(property, { seed: 7, numRuns: 40 });
    });
  }

  it('converts between its own forms exactly', () => {
    const grid = flatten([
      [2, -1],
      [0, 30],
    ]);
    for (const from of TARGETS) {
      for (const to of TARGETS) {
        const text = writeGrid(grid, from);
        assert.equal(applyEdits(text, convertGrid(readGrid(text), to).edits), writeGrid(grid, to));
      }
    }
  });

  it('writes rows that are longer than one piece of text', () => {
    for (const columns of [2999, 3000, 3001, 6000]) {
      const cells = Array.from({ length: columns }, (_, at) => (at % 11 ? (at % 5) - 2 : at));
      const rows = [cells, cells.toReversed()];
      const plain = rows.map((row) => `${row.join(' ')}\n`).join('');
      assert.equal(writeJson(flatten(rows)), JSON.stringify(rows));
      for (const form of TARGETS) {
        const text = writeGrid(flatten(rows), form);
        assert.deepEqual(parseGrid(text).grid, rows);
        assert.equal(applyEdits(plain, convertGrid(readGrid(plain), form).edits), text);
      }
      const lines = writeGrid(flatten(rows), 'table').trimEnd().split('\n');
      assert.equal(new Set(lines.map((line) => line.length)).size, 1);
    }
  });

  const examples: [before: string, change: GridChange, after: string][] = [
    [' 2 -1\n 0  3\n', set(0, 0, [[-2, 1]]), '-2  1\n 0  3\n'],
    ['[[2, -1], [0, 3]]', set(0, 1, [[1]]), '[[2, 1], [0, 3]]'],
    ['|  2  |     |\n|     |  3  |', set(0, 1, [[-4]]), '|  2  | -4  |\n|     |  3  |'],
    ['|\xa0\xa02\xa0|\xa0\xa01\xa0|', set(0, 1, [[-1]]), '|\xa0\xa02\xa0|\xa0-1\xa0|'],
    ['"1",""\n"","2"', set(0, 1, [[5]]), '"1","5"\n"","2"'],
    ['2.0 +1', set(0, 0, [[2, 1]]), '2.0 +1'],
    ['1,,2\n,3,', { kind: 'delete', axis: 'column', at: 1, count: 1 }, '1,2\n0,0'],
    [' 2 -1\n 0  3\n', { kind: 'insert', axis: 'column', at: 0, count: 1 }, ' 0  2 -1\n 0  0  3\n'],
    [
      '┌───┐\n│ 1 │\n└───┘\n',
      { kind: 'insert', axis: 'column', at: 1, count: 1 },
      '┌───┬───┐\n│ 1 │ 0 │\n└───┴───┘\n',
    ],
    ['+---+\n| 1 |\n+---+\n', set(1, 0, [[2]]), '+---+\n| 1 |\n+---+\n| 2 |\n+---+\n'],
    ['[\n  [1],\n  [2] # last\n]', set(2, 0, [[3]]), '[\n  [1],\n  [2], # last\n  [3]\n]'],
    [',0\n0,5\n1,6\n', { kind: 'delete', axis: 'row', at: 0, count: 1 }, ',0\n0,6\n'],
    [',A\ntop,5\n', set(1, 0, [[6]]), ',A\ntop,5\nr1,6\n'],
    [' 1 # a\n 2\n', { kind: 'delete', axis: 'row', at: 0, count: 1 }, '# a\n 2\n'],
    ['[[1], # a\n [2]] # b', { kind: 'delete', axis: 'row', at: 1, count: 1 }, '[[1]] # a\n # b'],
    ['# stop: stable (why)\n1', { kind: 'stop', stop: 'takeover' }, '# stop: takeover (why)\n1'],
    ['1\r\n', { kind: 'stop', stop: 'takeover' }, '# stop: takeover\r\n1\r\n'],
    ['1\n#Stop: Takeover', { kind: 'stop', stop: 'stable' }, '1\n#Stop: stable'],
    ['1\n', { kind: 'stop', stop: 'stable' }, '1\n'],
    ['Stop takeover bids here\n1', { kind: 'stop', stop: 'stable' }, 'Stop takeover bids here\n1'],
    [
      'Stop stable bids\n1',
      { kind: 'stop', stop: 'takeover' },
      '# stop: takeover\nStop stable bids\n1',
    ],
    [
      '{"grid": [[1]], "stop": "stable"}',
      { kind: 'stop', stop: 'takeover' },
      '{"grid": [[1]], "stop": "takeover"}',
    ],
    ['1\n2\n\n3\n4\n5', { kind: 'insert', axis: 'row', at: 1, count: 1 }, '1\n0\n2\n3\n4\n5'],
    [
      '[1]\n[2]\n\n[3]\n[4]\n[5]',
      { kind: 'delete', axis: 'row', at: 4, count: 1 },
      '[1]\n[2]\n[3]\n[4]',
    ],
    ['1\n2\n\n3\n4\n5', { kind: 'insert', axis: 'row', at: 3, count: 1 }, '1\n2\n\n3\n0\n4\n5'],
    [
      'Row 1: [5]\nRow 2: [6]',
      { kind: 'insert', axis: 'row', at: 0, count: 1 },
      'Row 1: [0]\nRow 2: [5]\nRow 3: [6]',
    ],
    ['A B\n0 5\n1 6', set(0, 2, [[7]]), 'A B C\n0 5 7\n1 6 0'],
    ['|   |\n|---|\n| 5 |', set(0, 1, [[7]]), '|   |   |\n|---|---|\n| 5 | 7 |'],
    ['1.000\t2.000', set(0, 0, [[7]]), '7\t2'],
    ['2,0 1,0\n3,0 0,0', { kind: 'delete', axis: 'column', at: 0, count: 1 }, '  1\n  0'],
    ['例 2\n2 1', { kind: 'delete', axis: 'column', at: 0, count: 1 }, '例 2\n1'],
    [',5\n1,6\n2,7', set(0, 1, [[1]]), '0,1\n1,6\n2,7'],
  ];
  for (const [before, change, after] of examples) {
    it(`makes ${JSON.stringify(after)} of ${JSON.stringify(before)}`, () => {
      assert.equal(changed(before, change), after);
    });
  }

  it('keeps the delimiter through a single column', () => {
    for (const text of ['1,0\n3,0\n', 'B;A\n1;0\n', '1\t0\n3\t0', 'B | A\n--|--\n1 | 0\n']) {
      const narrow = changed(text, { kind: 'delete', axis: 'column', at: 1, count: 1 });
      assert.equal(changed(narrow, { kind: 'insert', axis: 'column', at: 1, count: 1 }), text);
    }
  });

  const conversions = [
    ['{"grid": [[2, 2]], "stop": "takeover"}', '# stop: takeover\n2 2'],
    ['{\n  "stop": "stable",\n  "grid": [[2, 2]]\n}\n', '# stop: stable\n2 2\n'],
    ['[[2,1],[1,1]], then two more steps follow', '2 1\n1 1\nthen two more steps follow'],
    ['Try `[[2, 1]]` first # note', 'Try\n2 1  # note\nfirst'],
    [
      'Lab\ng = np.array(\n  [[2, 1], # top\n   [1, 1]],\n  dtype=int,\n)\nEnd',
      'Lab\n2 1  # top\n1 1\nEnd',
    ],
    ['>>> np.array([[2, 1],\n...           [1, 1]])', '2 1\n1 1'],
    ['int g[1][2] = {{2, 1}};', '2 1'],
    ['Row 0: [2, 1]\nRow 1: [1, 1]', '2 1\n1 1'],
    ['[[2, 1]] -> 3 steps', '2 1\n-> 3 steps'],
    ['no 2 [[2, 1]]', '# no 2\n2 1'],
  ];
  for (const [before, after] of conversions) {
    it(`converts ${JSON.stringify(before)}, keeping its words and dropping its code`, () => {
      const { edits, syntax } = convertGrid(readGrid(before), 'rows');
      assert.deepEqual([applyEdits(before, edits), syntax.text], [after, after]);
    });
  }

  it('aligns each form in its own way', () => {
    assert.equal(formatted('2 -1 # a\n10   3\n'), ' 2 -1 # a\n10  3\n');
    assert.equal(formatted('g = [[2,-1],[0,3]]'), 'g = [[ 2, -1],\n     [ 0,  3]]');
    assert.equal(formatted('|A|B|\n|:-|-:|\n|2|-1|'), '|  A |  B |\n|:---|---:|\n|  2 | -1 |');
  });

  it('refuses a change that is impossible, saying why', () => {
    const refusals: [string, GridChange, RegExp][] = [
      ['1\n2', { kind: 'delete', axis: 'row', at: 0, count: 2 }, /at least one row/],
      ['1\n2', { kind: 'delete', axis: 'row', at: 2, count: 1 }, /no such row/],
      ['1', set(2048, 2047, [[1]]), /4,194,304 cells/],
      [
        '1',
        { kind: 'set', row: 0, column: 0, block: { rows: 1, columns: 1, values: [0.5] } },
        /whole/,
      ],
      ['ab 7\n1 2 3', { kind: 'delete', axis: 'column', at: 0, count: 1 }, /no longer be readable/],
      [',A\n7,5', set(0, 0, [[0]]), /different grid/],
    ];
    for (const [text, change, cause] of refusals) assert.throws(() => changed(text, change), cause);
  });

  it('writes a large frame with one edit for each row', () => {
    const filled = (value: number) => ({
      rows: 300,
      columns: 300,
      values: new Int8Array(90_000).fill(value),
    });
    const text = writeGrid(filled(1), 'rows');
    const edits = changeGrid(readGrid(text), {
      kind: 'set',
      row: 0,
      column: 0,
      block: filled(2),
    }).edits;
    assert.equal(edits.length, 300);
    assert.equal(applyEdits(text, edits), writeGrid(filled(2), 'rows'));
  });
});
