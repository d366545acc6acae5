import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { flatten } from '../../../src/engine/grid';
import type { Options } from '../../../src/engine/outcome';
import { Run } from '../../../src/engine/run';
import { type ExportOptions, exportRun } from '../../../src/export/export';
import { PYTHON } from '../../support/python';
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

const TAKEOVER = RIGHT.replace(
  'if not cells:',
  'if not cells or len({v > 0 for row in grid for v in row if v}) < 2:',
);

const GRID = [
  [2, 2, -1],
  [0, -1, 0],
];

describe('an exported Python test', () => {
  const folder = scratchFolder();

  function verdict(grid: number[][], solution: string, options: ExportOptions & Options = {}) {
    const { module = 'a1_partd', stop } = options;
    const test = Array.from(exportRun(new Run(flatten(grid), { stop }), 'unittest', options));
    writeFileSync(join(folder(), 'test_grid.py'), test.join(''));
    writeFileSync(join(folder(), `${module}.py`), solution);
    const { stderr, error } = spawnSync(PYTHON, ['-B', 'test_grid.py'], {
      cwd: folder(),
      encoding: 'utf8',
    });
    assert.ifError(error);
    return stderr.replaceAll('\r\n', '\n');
  }
  const failing = (output: string) =>
    Array.from(output.matchAll(/^(?:FAIL|ERROR): test_(\w+)/gm), ([, check]) => check);
  const PASSED = /Ran 8 tests.*\s+OK/;

  it('passes a right solution', () => {
    assert.match(verdict(GRID, RIGHT), PASSED);
    assert.match(verdict(JSON.parse('[[0,1],[1,0]]'), RIGHT), PASSED);
    assert.match(verdict(GRID, TAKEOVER, { stop: 'takeover' }), /Ran 8 tests.*\s+OK\s*$/);
  });

  it("passes a right solution on a run deeper than Python's usual recursion limit", () => {
    const fuse = [[...new Array<number>(1050).fill(1), 0, 0]];
    assert.match(verdict(fuse, RIGHT, { range: { from: 1000, to: 1010 } }), PASSED);
  });

  const LAST = 'return 1 + overflow(grid, queue)';
  const LOOP = `
step = overflow
def overflow(grid, queue):
    count = 0
    while step(grid, queue):
        count += 1
    return count`;
  // prettier-ignore
  const faults: [string, string, string[], RegExp][] = [
    ['returns [] for None', RIGHT.replace('cells or None', 'cells'), ['list'], /returned \[\], but should return None/],
    ['adds a signed item', RIGHT.replace('sign * (abs(grid[y][x]) + 1)', 'grid[y][x] + sign'), ['step'], /at step 2.*\nStart:[^]*Right:[^]*Solution:/],
    ['empties in turn', RIGHT.replace('= 0\n    for r, c in cells:', '= 0'), ['touching'], /at step 1/],
    ['never stops', RIGHT.replace('if not cells:\n        return 0', 'while not cells:\n        queue.enqueue(grid)'), ['stop'], /went on from its grid of step 3/],
    ["returns the queue's length", RIGHT.replace('return 0', 'return len(queue)').replace('1 + overflow', 'overflow'), ['count'], /2 grids already in the queue, overflow returned 5/],
    ['queues one grid object', RIGHT.replace('[row[:] for row in grid]', 'grid'), ['queue'], /step 1 after queueing it/],
    ['loops', RIGHT.replace(LAST, 'return 1') + LOOP, ['recursion'], /without recursion/],
  ];
  for (const [fault, source, checks, message] of faults) {
    it(`fails a solution that ${fault}, and names the stop rule`, () => {
      const grid = { list: '[[0,0],[0,0]]', touching: '[[2,2],[0,0]]' }[checks[0]];
      const output = verdict(grid ? JSON.parse(grid) : GRID, source);
      assert.deepEqual(failing(output), checks);
      assert.match(output, message);
      assert.match(output, /^AssertionError: .*\(stop rule: stable\)\.$/m);
    });
  }

  it("asks for the caller's grid to change under takeover only", () => {
    const onCopy = (source: string) =>
      source.replace('    sign =', '    grid = [*map(list, grid)]\n    sign =');
    assert.deepEqual(failing(verdict(GRID, onCopy(TAKEOVER), { stop: 'takeover' })), ['grid']);
    assert.match(verdict(GRID, onCopy(RIGHT)), PASSED);
  });

  for (const module of ['mytry', 'try', `it's v1.2 (final)`]) {
    it(`tests ${module}.py, and not the course's file beside it`, () => {
      writeFileSync(join(folder(), 'a1_partd.py'), RIGHT);
      const wrong = RIGHT.replace('return 0', 'return 1');
      assert.deepEqual(failing(verdict(GRID, wrong, { module })), ['count']);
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
