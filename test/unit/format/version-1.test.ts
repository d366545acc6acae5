import assert from 'node:assert/strict';
import { parseGrid } from '../../../src/format/read';

const ROWS = '0 2 1\n1 3 0';
const LIST = '[[0, 2, 1], [1, 3, 0]]';
const grid = JSON.parse(LIST);

const TAKEOVER = [
  '# stop: takeover (the later edition)',
  '# stop: takeover (not stable)',
  '# stop: takeover - as in class',
  '# stop: takeover, as in lab 3',
  '# stop: takeover because it cycles',
  '# stop = takeover; 100 steps at most',
  '# stop takeover (the later edition)',
  '# Week 3 # stop: takeover',
  'Stop rule: takeover, as in class',
  '/* a note */ // stop: takeover',
];

const WITHOUT_A_RULE = [
  ...[
    'solve(…)',
    'get_overflow_list(…)',
    'b = Board(…)',
    'new Game(…);',
    'steps = my_overflow(…, Queue())',
    'assert solve(grid=…) == 3',
    'print(len(get_overflow_list(…)))',
    'def f(grid=…):\n    pass',
    'np.savetxt("a.txt", …)',
    'plt.imshow(…)',
    'grid = …\ngrid = solve(grid)',
    'df = pd.DataFrame(…)\ndf.columns = ["a", "b", "c"]\ndf.to_csv("a.csv")',
    'b = Board(…)\nb.overflow()',
    '<tf.Tensor: dtype=int32, numpy=\narray(…, dtype=int32)>',
    '{"grid": …, "stop": "never"}',
    'solve(…)\nseen["a"] = 1',
    'g <- …',
    '**Grid:** …',
    '--- … ---',
    'Take … -- it overflows',
    '… /* top */',
    '… % a remark',
  ].map((text) => text.replace('…', LIST)),
  ...[
    'Example grid',
    'Starting Grid',
    'my board',
    'Part A',
    '  Lab two',
    'Test 1 2 3:',
    'A A B',
    '↓ ↓ ↓',
    '5pm',
    '# stop takeover is NOT used here',
    '# stop takeover - not here',
    'Write "# stop: takeover" to change the rule',
  ].map((line) => `${line}\n${ROWS}`),
  '| 0 | 2 | 1 | #TOP\n| 1 | 3 | 0 | #END',
  '0,2,1\n1,3,#none',
  ',a,b,c\nx,0,2,1\ny,1,3,0\nThe end',
];

describe('texts that were saved with format version 1', () => {
  for (const line of TAKEOVER) {
    it(`takes the stop rule from ${JSON.stringify(line)}`, () => {
      assert.deepEqual(parseGrid(`${line}\n${ROWS}`), { grid, stop: 'takeover' });
    });
  }

  for (const text of WITHOUT_A_RULE) {
    it(`reads ${JSON.stringify(text)}`, () => assert.deepEqual(parseGrid(text), { grid }));
  }

  it('passes over notes in and under narrow grids', () => {
    assert.deepEqual(parseGrid('2\n#TODO\n3').grid, [[2], [3]]);
    assert.deepEqual(parseGrid('# Week 3\n2\n# Week 3 again\n3\n4').grid, [[2], [3], [4]]);
    assert.deepEqual(parseGrid(',a\nx,2\nThe end').grid, [[2]]);
  });
});
