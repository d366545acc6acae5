import assert from 'node:assert/strict';
import { complete } from '../../../src/engine/job';
import { changeGrid } from '../../../src/format/edit';
import { parseGrid, readGrid } from '../../../src/format/read';
import nearMisses from '../../fixtures/near-misses.json';

/** Texts that could be taken for a wrong grid, under the cause that their refusal must name. */
const REFUSED: [cause: RegExp, texts: string[]][] = [
  [
    /row numbers or cells/,
    [
      'A  B\n0  2 -1\n1  0  3',
      '  A B\n1 2 -1\n2 0 3',
      '   Col 0  Col 1\n0      2      0\n1      0      3',
      'left right\n0 2 0\n1 0 3',
      'Left Right\n1 2 0\n2 0 3',
      'left,right\n1,2,0\n2,0,3',
      '"a" "bb"\n"1" 2 0\n"2" 0 3',
      '| # | A | B |\n|---|---|---|\n| 1 | 2 | 0 |\n| 2 | 0 | 3 |',
      '#,A,B\n1,2,0\n2,0,3',
      'index;a;b\n0;2;0\n1;0;3',
      ',A,B\n7,2,0\n4,0,3',
      ',A,B\n0,7,',
      '#\tA\tB\n1\t2\t0\n2\t0\t3',
      '#\t0\t1\n0\t2\t0\n1\t0\t3',
      '"#","A","B"\n1,2,0\n2,0,3',
      '# A B\n1\t2\t0\n2\t0\t3',
      '#,0,1\n0,2,0\n1,0,3',
      '#  A  B\n1  2  0\n2  0  3',
      '# | left | right\n--|---|---\n1 | 2 | 0\n2 | 0 | 3',
      '# row,left,right\n0,2,0\n1,0,3',
      '# idx c0 c1\n0 2 0\n1 0 3',
    ],
  ],
  [
    /set off from the others/,
    [
      '0\t2 0\n1\t0 3',
      '10\t 2 -1\n20\t 0  3',
      '0 2\t0\n1 0\t3',
      '1\t2 0 1',
      '0 | 2 | 0 |\n1 | 0 | 3 |',
      '  ┌───┐\n7 │ 2 │\n8 │ 0 │\n  └───┘',
      '  +---+---\n0 | 2 | 0\n1 | 0 | 3',
      '| 0 || 2 | 0 |\n| 1 || 0 | 3 |',
      '│ 0 ║ 2 │ 0 │\n│ 1 ║ 0 │ 3 │',
    ],
  ],
  [
    /one number or several cells/,
    ['20\n03', '031', '120\n-01', '00\n00', '[20]\n[03]', '| 20 |\n| 03 |', '"20",\n"03",'],
  ],
  [
    /Add a line/,
    [
      '# we stop as soon as there is a takeover\n1',
      '# do not stop at takeover\n1',
      '# stop_on_takeover\n1',
      '# try stop: takeover\n1',
      '# not this week (stop: takeover)\n1',
      '# Week 3, stop: takeover or stable?\n1',
      '# stopping rule: stable or takeover\n1',
      '# stop: when there is a takeover\n1',
      '1 // Stop on take-over',
    ],
  ],
  [
    /already sets/,
    ['# stop: stable\n# Week 3, stop: takeover\n1', '# stop - stable\n# stop: takeover\n1'],
  ],
  [
    /labels or cells/,
    [
      '\t1\t2\n1\t2\t0\n2\t0\t3',
      '  1 2\n1 2 0\n2 0 3',
      ',0,1\n1,2,0\n2,0,3',
      ',1,2\nA,2,0',
      ',,1,2\n0,2,0,1\n1,0,3,1',
    ],
  ],
  [
    /column numbers or cells/,
    [
      '| 1 | 2 |\n|---|---|\n| 2 | 0 |',
      '0 1\n---\n2 0\n0 3',
      '+---+\n| 0 |\n+===+\n| 2 |\n+---+\n| 3 |\n+---+',
    ],
  ],
  [/Remove the labels/, ['0. 2 0\n1. 0 3', '1. 2 0\n1. 0 3', '1) 2 0\n2) 0 3', 'Row 0: 2 0']],
  [/Row 1 is missing/, ['Row 0: [2, 0]\nRow 2: [0, 3]']],
  [/side by side/, ['(2) (0)\n(0) (3)', '[2][0]', '[2], [0]\n[0], [3]']],
  [/end a row/, ['2,1;\n1,0;', '2 0 1;\n1 0 1;', '2, 0;\n1, 0']],
  [
    /thousands separator/,
    [
      '2\t1.000\n0\t3',
      '1.200;2\n0;3',
      '2\t1 200\n3\t1 300',
      '1 200;2\n0;3',
      '1\u202f200\n1\u202f300',
      '1,000\n2,000',
      '| 1 200 | 2 |',
    ],
  ],
  [
    /spreadsheet's error/,
    [
      '1;#NV\n0;#NV',
      '1;#DIV/0!;2\n0;3;1',
      '1\t2\n#¡VALOR!\t3',
      '1;2\n#ЗНАЧ!;3',
      '###\t1\n0\t3',
      '1\n#NV\n2',
      '| 1 | #NV |\n| 0 | 3 |',
      ';#NV\n1;2',
      '#N/A 1\n0 3',
    ],
  ],
  [
    /second grid/,
    [
      '# step 0\n2 0\n0 0\n# step 1\n0 1\n1 0\n1 1',
      '# board 1\nA,B\n2,0\n0,0\n# board 2\n0,1',
      '// Grid 1\n[2, 0]\n// Grid 2\n[0, 1]',
      'Step 0: [2, 0]\nStep 1: [0, 3]',
      'Row 0: [2, 0]\nRow 1: [0, 3]\nRow 0: [2, 0]',
    ],
  ],
  [
    /is not a number/,
    [
      '1 3\n• •',
      'x x\n1 3',
      '     0\nr0 e0\nr1   1',
      'n/a,5\n0,3\n1,2',
      '□,□\n1,3',
      'empty empty\n1 3',
      '1 2\n0xFF 3',
      '2 O 0 top row:\n0 3 1',
      'Row 0: [2, O]\nRow 1: [0, 3]',
    ],
  ],
  [/#NV"" is not a number/, ['"1","#NV"\n"0","3"']],
  [/not UTF-8/, ['1 2\n2\ufffd1\n0 3', '[[2, \ufffd1]]', '2\0 \x001\0\n\0']],
  [
    /This is code/,
    [
      'np.array([[1, 2]], dtype=np.int8)[::-1]',
      'np.array(\n  [[1, 2]],\n).T',
      'np.array([[2, 4]]) // 2',
      'np.array([[2, 4]]) - x',
      'np.array([[2, 4]], dtype=bool)',
      'x = - np.array([[1, 2]])',
      'np.multiply(-1, [[1, 2]])',
      'np.flip(m=[[1, 2]])',
      'mirror(\n  [[1, 2]]\n)',
      'np.array([[1, 2]] * 3)',
      '[r[::-1] for r in [[1, 2]]]',
      '[[1, 2]]\n  .map(f)',
      'flipRows([[1, 2]])',
      'solve(np.cumsum([[1, 2]]))',
      'Board([[1, 2]]).T',
      'solve([[1, 2]])[0]',
      'g = np.array([[1, 2]])\ng = -g',
      'g = [[1, 2]]\ng = transpose(g)',
      '[[1, 2]]\ng[0][1] = 5',
      'g = [[1, 2]]\ndel g[0]',
      'g += [[1, 2]]',
      'g = [[1, 2]]\nprint(g)\ng.reverse()',
      'g = np.array([[1, 2]]); g *= -1',
      'g = [[1, 2]]\nfor row in g: row.reverse()',
      '[[1, 2]]\nfor row in g: row.reverse()',
      'g = [[1, 2]]\nfor i, row in enumerate(g):\n    row[0] = i',
      'g = [[1, 2]]\nfor row in g[1:]:\n    del row[0]',
      'g = np.array([[1, 2]])\nfor row in g:\n    row *= -1',
      'self.g = [[1, 2]]\n[row.sort() for row in self.g]',
      'g = [[1, 2]]\ntop = g[0]\ntop.append(3)',
      'g = [[1, 2]]\nh = g\nfor row in h: row.pop()',
      'g = [[1, 2]]\nprint(g.pop())',
      'g = [[1, 2]]\nrandom.shuffle(g)',
      'g = [[1, 2]]\ng = np.array(g); g[0, 1]  = 5',
      'const g = [[1, 2]];\ng.forEach((row) => row.reverse());',
      'const g = [[1, 2]];\nfor (const row of g) row[0]++;',
      '[0] * cols\n[1, 2]',
    ],
  ],
  [
    /nothing but the rule/,
    [
      '# stop: takeover is NOT used\n1',
      '# stop: takeover or stable?\n1',
      '# stop: takeover (not used)\n1',
    ],
  ],
  [
    /stable and takeover/,
    ['# stop: take over\n1', 'stop: takover\n1', '{"grid": [[1]], "stop": "takeovr"}'],
  ],
];

/** Texts that look like those, under the grid that they hold. */
const READ: [grid: string, texts: string[]][] = [
  [
    '[[2,0],[0,3]]',
    [
      '1. [2, 0]\n2. [0, 3]',
      'Board:\n0 [2 0]\n1 [0 3]\nDone',
      'In [2]: for r in g:\n   ...:     print(r)\n   ...: \n[2, 0]\n[0, 3]',
      '[3]: [[2, 0], [0, 3]]',
      '[3]:\n\n   0  1\n0  2  0\n1  0  3',
      ',,A,B\n,0,2,0\n,1,0,3',
      ',A,B,\nx,2,0,\ny,0,3,',
      '|   |   |\n|---|---|\n| 2 |   |\n|   | 3 |',
      '# row 0\n2 0\n# row 1\n0 3',
      '# 0\n2 0\n# 1\n0 3',
      '2\t0\t#TODO\n0\t3',
      '2, # note\n0,3',
      '#1,2\n###\n2,0\n0,3\n###',
      '2.000;0.000\n0.000;3.000',
      'g = """\n2 0\n0 3\n"""',
      '# stop takeover, please\n# stop: when it is calm\nStop: takeover bids\n2 0\n0 3',
    ],
  ],
  [
    '[[0,1],[1,2]]',
    [
      'Example\n0 1\n1 2',
      'x y\n0 1\n1 2',
      'Q1\n0 1\n1 2',
      '# Q1\n0 1\n1 2',
      '# A B\n0 1\n1 2',
      '# row order\n0 1\n1 2',
      '#\tA\tB\n0\t1\n1\t2',
      '# stop, and take overflowing cells out\n0 1\n1 2',
      '00 01\n01 02',
      '0 | 1\n1 | 2',
      '# a bus stop\n# a takeover\n# unstoppable takeover\n0 1\n1 2',
      '|---|---|\n| 0 | 1 |\n|---|---|\n| 1 | 2 |\n# end\n|---|---|',
    ],
  ],
  ['[[0,-1],[0,3],[1,0]]', [',-1\n0,3\n1,0']],
  [
    '[[0,2,0],[1,0,3]]',
    [
      '0\t2 0\n1 0 3',
      '0\t2\t0\n1 0 3',
      '0   2 0\n1   0 3',
      '# Week 3\n0 2 0\n1 0 3',
      '#\tWeek 3\n0\t2\t0\n1\t0\t3',
    ],
  ],
  ['[[20],[0],[3]]', ['20\n0\n3', '01/02/2024\n20\n0.0\n3']],
  ['[[0,0],[0,0]]', ['|   |   |\n|   |   |']],
  ['[[100,200]]', ['100 200', '\t100 200', '100\t200', '| 100 200 |', '100,200']],
  [
    '[[1,2]]',
    [
      'Start here:\n    1 2\nThat is all.',
      '1. 2.',
      '1.000\t2.000',
      '(see [[1, 2]] for one)',
      '- **[[1, 2]]**',
      'Board 2 - [[1, 2]] - stable',
      '[[1, 2]] // top',
      'self.assertEqual(get_overflow_list([[1, 2]]), [(0, 1)])',
      'g = [[1, 2]]\ng = np.array(g)\nn = overflow(g, q)',
      'int main() {\n  int g[1][2] = {{1, 2}};\n  return f(g);\n}',
      'pd.DataFrame([[1, 2]], columns=["a", "b"])',
      'g = [[1, 2]]\nfor row in g: print(row)',
      'g = [[1, 2]]\nfor row in g:\n    out.append(row[:])\n    total += sum(row)',
      'g = [[1, 2]]\nfor i in range(len(g)): i += 1',
      'g = [[1, 2]]\nfor row in other: row.reverse()',
      'g = [[1, 2]]\ntop = g[0][:]\ntop.reverse()',
      'g = [[1, 2]]\nq.g.append(1)\nassert g[0][0] == 1',
      'json.loads("[[1, 2]]")',
    ],
  ],
];

/** Lines above a grid, under the stop rule that they set. */
const STOP_RULES = {
  takeover: [
    '# Week 3, stop: takeover',
    '# Week 3 (stop rule = takeover)',
    '# stop - takeover',
    '# stop -> takeover',
    '# stop_rule is "takeover"',
    '// Stopping condition: Takeover.',
    'Stopping rule: takeover',
    '# stop: takeover\n# We stop early, before it is stable',
  ],
  stable: ['# stop when the grid is stable', '# stop: stable\n# do not stop at a takeover'],
};

describe('texts that are easy to misread', () => {
  for (const { name, text, want, grid, stop } of nearMisses) {
    it(`can ${want} ${name}`, () => {
      const read = () => parseGrid(text);
      if (want === 'refuse') return assert.throws(read, { name: 'GridSyntaxError' });
      try {
        assert.deepEqual(read(), stop ? { grid, stop } : { grid });
      } catch (error) {
        if (want === 'read' || error.name !== 'GridSyntaxError') throw error;
      }
    });
  }

  for (const [cause, texts] of REFUSED) {
    for (const text of texts) {
      it(`refuses ${JSON.stringify(text)}`, () => assert.throws(() => parseGrid(text), cause));
    }
  }

  for (const [grid, texts] of READ) {
    for (const text of texts) {
      it(`reads ${JSON.stringify(text)}`, () => {
        assert.deepEqual(parseGrid(text), { grid: JSON.parse(grid) });
      });
    }
  }

  for (const [stop, lines] of Object.entries(STOP_RULES)) {
    for (const line of lines) {
      it(`takes ${stop} from ${JSON.stringify(line)}, and can change the rule`, () => {
        const syntax = readGrid(`${line}\n2 0\n`);
        assert.equal(syntax.stop, stop);
        const other = stop === 'stable' ? 'takeover' : 'stable';
        const changed = complete(changeGrid(syntax, { kind: 'stop', stop: other }));
        assert.equal(changed.syntax.stop, other);
      });
    }
  }

  it('refuses numbered columns that do not fit the rows', () => {
    for (const text of [',0\n0\n', ',0,1\n0,4\n', ',0\n0,1,-4\n']) {
      assert.throws(() => parseGrid(text), /short|too long/, text);
    }
  });
});
