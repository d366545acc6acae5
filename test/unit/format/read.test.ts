import assert from 'node:assert/strict';
import fc from 'fast-check';
import { toRows } from '../../../src/engine/grid';
import { readCell } from '../../../src/format/number';
import { parseGrid, readBlock, readGrid } from '../../../src/format/read';
import { textOf } from '../../../src/format/text';
import { FORMS, gridsUpTo, lineBreaks } from './forms';

describe('reading a grid', () => {
  for (const [name, write] of Object.entries(FORMS)) {
    it(`reads ${name} at any size, and finds each cell`, () => {
      const property = fc.property(gridsUpTo(6, 6), lineBreaks, (grid, lineBreak) => {
        const text = write(grid).replaceAll('\n', lineBreak);
        const source = readGrid(text);
        assert.deepEqual(toRows(source.grid), grid);
        grid.flat().forEach((value, index) => {
          const span = source.spanOf(index);
          assert.equal(Number(textOf(text, span).replace(',', '.')), value);
          assert.equal(source.indexAt(span.start), index);
          assert.equal(source.indexAt(span.end), index);
        });
      });
      fc.assert(property, { seed: 1, numRuns: 60 });
    });
  }

  const spellingsOfOneGrid = [
    '2 -1\n0 3\n\n\n',
    '\ufeff\t2 -1  \n\t0 3\t\n\x1a',
    '2\t-1\n0 3',
    '\x1b[1;34m2\x1b[0m \x1b[33m-1\x1b[0m\n0 3',
    '\x1b[32m[[2, -1],\x1b[0m\n\x1b[32m [0, 3]]\x1b[0m',
    '2\xa0\xa0–1\n−0 +3',
    '2. -1.000e+00\n.0 0.3E1',
    '200e-2 -01\n0e999 3',
    '2,0 -1,0\n0,0 3,0',
    '2,0\t-1,0\n\t3,0',
    '"2,0","-1"\n"","3"',
    '2, -1,\n0, 3',
    '2,\t-1\n0,\t3',
    '| 2 -1 |\n| 0  3 |',
    '| **2** | `-1` |\n|   | 3 |',
    '| A | B |\n| - | - |\n| 2 | -1 |\n| 0 | 3 |',
    '|    |   0 |   1 |\n|---:|----:|----:|\n|  0 |   2 |  -1 |\n|  1 |   0 |   3 |',
    '   a  b\n0  2 -1\n1  0  3\n\n[2 rows x 2 columns]',
    '   0  1\nx  2 -1\ny  0  3',
    ',left,right\ntop,2,-1\nbottom,,3',
    '|   | A | B |\n|---|---|---|\n| r0 | 2 | -1 |\n| r1 | 0 | 3 |',
    '--  --\n 2  -1\n 0   3\n--  --',
    '╔═══╦════╗\n║ 2 ║ -1 ║\n╠═══╬════╣\n║ 0 ║  3 ║\n╚═══╩════╝',
    'Example 2\n2 -1\n0 3\nCell (0, 0) overflows after 1 step.',
    'Board 7 (2 x 2)\n=====\n2 -1\n0 3',
    '1. Start\n2 x 2 board\n2 -1\n0 3',
    '2x2\n2 -1\n0 3',
    'Lab 2\n2 -1\n0 3\nreturns 1',
    'example 2\n2 -1\n0 3',
    'overflow(np.array([[2, -1], [0, 3]]), queue)',
    '2026-01-05\n2 -1\n0 3',
    '例 2\n2 -1\n0 3',
    'Week 3, board 2\n2,-1\n0,3',
    'Week 3,,\n2,-1,\n0,3,',
    ',Col 0,Col 1\nRow 0,2,-1\nRow 1,0,3',
    '(1) Start with this\n2 -1\n0 3\nThe list is [(0, 0), (1, 1)].',
    '```python\ngrid = [[2, -1], [0, 3]]\nexpected = [(0, 0), (1, 1)]\n```',
    'grid = [(2, -1), (0, 3)]',
    'import numpy as np\ngrid: list[list[int]] = np.array(\n\t[[2, -1],\n\t [0, 3]],\n).astype(int)',
    'In [3]: grid\nOut[3]:\narray([[ 2., -1.],\n       [ 0.,  3.]], shape=(2, 2))',
    'In [1]: g = [[2, -1],\n   ...:      [0, 3]]',
    'int grid[2][2] = {{2, -1}, // top\n {0, 3}};',
    '[array([ 2, -1]), array([0, 3])]',
    '[2, -1], [0, 3]',
    '(2, -1),\n(0, 3),',
    '[[2\n  -1]\n [0\n  3]]',
  ];
  for (const text of spellingsOfOneGrid) {
    it(`reads ${JSON.stringify(text)}`, () => {
      assert.deepEqual(parseGrid(text), {
        grid: [
          [2, -1],
          [0, 3],
        ],
      });
    });
  }

  const others: [string, number[][]][] = [
    ['5', [[5]]],
    ['0    2\n1    3\nName: a, dtype: int64', [[2], [3]]],
    [
      '1 2\n3 4\n3 cells overflow: 0, 1 and 2',
      [
        [1, 2],
        [3, 4],
      ],
    ],
    ['row = [1, 2, 3]', [[1, 2, 3]]],
    ['array([1, 2], dtype=int8)', [[1, 2]]],
    ['Example 2\n1\n\n2\n3', [[1], [2], [3]]],
    [
      '0,1\n0,5',
      [
        [0, 1],
        [0, 5],
      ],
    ],
    [
      ',1\n1,5',
      [
        [0, 1],
        [1, 5],
      ],
    ],
    [
      '1 2\n3 4\n\n5 6',
      [
        [1, 2],
        [3, 4],
        [5, 6],
      ],
    ],
    ['9007199254740991 -9.007199254740991e15 128', [[2 ** 53 - 1, 1 - 2 ** 53, 128]]],
  ];
  for (const [text, grid] of others) {
    it(`reads ${JSON.stringify(text)}`, () => assert.deepEqual(parseGrid(text).grid, grid));
  }

  it('finds the stop rule wherever its line is', () => {
    for (const text of [
      '#STOP=takeover\n1',
      '1\n# stop rule: takeover,,',
      '1 // stop: takeover',
      '{"grid": [[1]], "stop": "ｔａｋｅｏｖｅｒ"}',
      '{"grid": [[1]], "stop": "takeover"}',
    ]) {
      assert.equal(parseGrid(text).stop, 'takeover', text);
    }
    assert.deepEqual(parseGrid('# stop when calm\nStop: never\n1'), { grid: [[1]] });
  });

  it('lists titles, prose and labels as skipped, but not comments or rules', () => {
    const text = 'Lab 4 # note\n----\n,0,1\n0,2,-1\n1,0,3\nThe end\n';
    const source = readGrid(text);
    const skipped = source.skipped.map((span) => textOf(text, span));
    assert.deepEqual(skipped, ['Lab 4', ',0,1', '0', '1', 'The end']);
    assert.equal(source.indexAt(text.indexOf('4')), undefined);
    assert.equal(source.indexAt(text.length), undefined);
  });
});

describe('reading a pasted block', () => {
  const blocks: [string, number[][]][] = [
    ['-3\r\n', [[-3]]],
    ['2\n\n', [[2]]],
    ['\r\n 2 \r\n \r\n\r\n', [[2]]],
    ['1\n2\n\n\n', [[1], [2]]],
    ['\n1\n2\n', [[0], [1], [2]]],
    ['1\t\r\n\r\n', [[1, 0]]],
    ['1, 200', [[1, 200]]],
    ['1,2,3', [[1, 2, 3]]],
    ['\n\t1\t2\n', [[1, 2]]],
    [
      '\t\t\r\n\t1\t\r\n\t\t\r\n',
      [
        [0, 0, 0],
        [0, 1, 0],
        [0, 0, 0],
      ],
    ],
    [
      '\t0\n0\t5',
      [
        [0, 0],
        [0, 5],
      ],
    ],
    ['1\n\n3\n', [[1], [0], [3]]],
    ['\t', [[0, 0]]],
    [
      '\t1 2\n\t3 4',
      [
        [1, 2],
        [3, 4],
      ],
    ],
    ['[[1, 2]]', [[1, 2]]],
  ];
  for (const [text, grid] of blocks) {
    it(`reads ${JSON.stringify(text)}`, () => assert.deepEqual(toRows(readBlock(text)), grid));
  }

  it('takes off row and column numbers, as in a file', () => {
    for (const text of [
      '\t0\t1\t2\n0\t2\t-1\t0\n1\t0\t3\t0',
      '\t0\t1\t2\r\n0\t2\t-1\t\r\n1\t\t3\t\r\n',
      '\t\t\t\t\t\n\t\t0\t1\t2\t\n\t0\t2\t-1\t\t\n\t1\t\t3\t\t\n',
    ]) {
      assert.equal(JSON.stringify(toRows(readBlock(text))), '[[2,-1,0],[0,3,0]]', text);
    }
  });

  it('refuses a first row and column that could be labels', () => {
    for (const text of ['\t1\t2\n1\t2\t0\n2\t0\t3', '\t0\t1\n7\t2\t0\n4\t0\t3']) {
      assert.throws(() => readBlock(text), /labels or cells/, text);
    }
  });

  it('takes no empty cell for the label 0', () => {
    const block = readBlock('\t\t1\n\t2\t\n1\t\t3');
    assert.equal(JSON.stringify(toRows(block)), '[[0,0,1],[0,2,0],[1,0,3]]');
  });

  it('refuses what could be one number', () => {
    const texts = ['1,000', '-1,234,567\n', '1.000', '1 000', '1\xa0200', '2,5', '2,0', '1,000.0'];
    for (const text of [...texts, '1,200\r\n2,500\r\n']) {
      assert.throws(() => readBlock(text), /thousands separator or a decimal comma/, text);
    }
  });

  it('refuses what is not a block', () => {
    assert.throws(() => readBlock('1\t2\n3'), /1 cell short/);
    assert.throws(() => readBlock(''), /no grid/);
  });
});

describe('reading a typed cell', () => {
  it('takes the spellings that a file may have', () => {
    const typed = ['', ' -0 ', '+2', '−2', '—2', '2.', '2,0', '2e3'];
    assert.deepEqual(typed.map(readCell), [0, 0, 2, -2, -2, 2, 2, 2000]);
  });

  it('takes nothing else', () => {
    for (const text of ['-', '2.5', '1,000', '1.000', '1 2', '0x10', '2#', '9007199254740992']) {
      assert.equal(readCell(text), undefined, text);
    }
  });
});
