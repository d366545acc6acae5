import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { flatten } from '../../../src/engine/grid';
import { Run } from '../../../src/engine/run';
import { exportRun } from '../../../src/export/export';
import { scratchFolder } from '../cli/scratch';

const RIGHT = `
def neighbours(grid, r, c):
    around = (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)
    return [(y, x) for y, x in around if 0 <= y < len(grid) and 0 <= x < len(grid[0])]

def get_overflow_list(grid):
    cells = [(r, c) for r, row in enumerate(grid) for c, value in enumerate(row)
             if abs(value) >= len(neighbours(grid, r, c))]
    return cells or None

def overflow(grid, queue):
    cells = get_overflow_list(grid)
    if not cells:
        return 0
    sign = 1 if grid[cells[0][0]][cells[0][1]] > 0 else -1
    for r, c in cells:
        grid[r][c] = 0
    for r, c in cells:
        for y, x in neighbours(grid, r, c):
            grid[y][x] = sign * (abs(grid[y][x]) + 1)
    queue.enqueue([row[:] for row in grid])
    return 1 + overflow(grid, queue)
`;

const GRID = [
  [2, 2, -1],
  [0, -1, 0],
];

describe('an exported Python test', () => {
  const folder = scratchFolder();

  function verdict(grid: number[][], solution: string, range?: { from: number; to: number }) {
    const test = Array.from(exportRun(new Run(flatten(grid)), 'unittest', { range })).join('');
    writeFileSync(join(folder(), 'test_grid.py'), test);
    writeFileSync(join(folder(), 'a1_partd.py'), solution);
    const python = process.platform === 'win32' ? 'python' : 'python3';
    const { stderr, error } = spawnSync(python, ['-B', 'test_grid.py'], {
      cwd: folder(),
      encoding: 'utf8',
    });
    assert.ifError(error);
    return stderr;
  }

  it('passes a right solution', () => {
    assert.match(verdict(GRID, RIGHT), /Ran 2 tests.*\s+OK/);
    assert.match(
      verdict(
        [
          [0, 1],
          [1, 0],
        ],
        RIGHT,
      ),
      /Ran 2 tests.*\s+OK/,
    );
  });

  it("passes a right solution on a run deeper than Python's usual recursion limit", () => {
    const fuse = [[...new Array<number>(1050).fill(1), 0, 0]];
    assert.match(verdict(fuse, RIGHT, { from: 1000, to: 1010 }), /Ran 2 tests.*\s+OK/);
  });

  const faults: [string, string, string, RegExp][] = [
    ['adds a signed item', 'sign * (abs(grid[y][x]) + 1)', 'grid[y][x] + sign', /after step 2/],
    ['enqueues one grid object', '[row[:] for row in grid]', 'grid', /after step 1/],
    ['miscounts', 'return 0', 'return 1', /the number that overflow returns/],
    ['misses full cells', '>= len', '> len', /FAIL: test_get_overflow_list/],
  ];
  for (const [fault, right, wrong, message] of faults) {
    it(`fails a solution that ${fault}`, () => {
      assert.match(verdict(GRID, RIGHT.replace(right, wrong)), message);
    });
  }

  it('is not made for a run that never ends', () => {
    assert.throws(
      () =>
        verdict(
          [
            [2, 2],
            [2, 2],
          ],
          RIGHT,
        ),
      /needs a run that ends/,
    );
  });
});
