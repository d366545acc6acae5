import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { assertVerdict, fixture, RIGHT, rightAfter, submissions } from './support';
import { checkSolution, compareSolution, failedChecks } from '../../../src/check';
import { standardTrials } from '../../../src/check/judging/standard-trials';
import type { StopRule } from '../../../src/engine/outcome';
import { overlapTests, under } from './quickly';

const STABLE = under('stable');

// prettier-ignore
const WRONG: Record<string, { says: RegExp; grid?: number[][]; step?: number; stop?: StopRule }> = {
  clears_queue: { says: /what was in the queue/, grid: [[0, 0], [0, 0]] },
  empty_list: { says: /returned \[\], but should return None/, grid: [[0, 0], [0, 0]], step: 0 },
  endless_loop: { says: /did not finish/, grid: [[0, 0], [0, 2]], step: 1 },
  endless_recursion: { says: /at step 2 .* step 1 unchanged/, grid: [[0, 0], [1, 2]] },
  gives_up: { says: /stopped at its grid of step 20/, step: 21 },
  hard_coded: { says: /stopped at the starting grid/, grid: [[0, 0], [0, 2]], step: 1 },
  ignores_negatives: { says: /left out cell \(0, 0\)/, grid: [[-2, 0], [0, 0]], step: 0 },
  inner_cell: { says: /wrongly listed cell \(1, 1\)/, grid: [[0, 0, 0], [0, 3, 0], [0, 0, 0]] },
  keeps_sign: { says: /cell \(1, 0\) has the wrong sign/, grid: [[-2, 0], [1, 0]], step: 1 },
  kept_count: { says: /returned 2.* an earlier call on the same grid/, grid: [[0, 0], [2, 0]] },
  last_grid_twice: { says: /its grid of step 1 again/, grid: [[0, 0], [0, 2]], step: 2 },
  loop_over_steps: { says: /without recursion/ },
  neighbours_together: { says: /wrong number of items/, grid: [[0, 0], [2, 2]], step: 1 },
  no_first_check: { says: /queued the starting grid/, grid: [[0, 0], [0, 0]], step: 1 },
  queue_length: { says: /2 grids already in the queue, overflow returned 2/ },
  shared_grid: { says: /changed the grid of step 1 after queueing it/, grid: [[0, 0], [1, 2]] },
  signed_one: { says: /its value is 0 and should be −2/, grid: [[-2, 0], [1, 0]], step: 1 },
  square_only: { says: /IndexError on line 8/, grid: [[0, 2], [0, 0], [0, 0]] },
  zero_as_sign: { says: /went on/, grid: [[-2, 0], [0, 0]], step: 1, stop: 'takeover' },
};

describe('checking a right solution', () => {
  overlapTests();
  const cases: [string, StopRule, RegExp[]][] = [
    ['plain.py', 'stable', [/does not leave the last grid/]],
    ['floats_and_keys.py', 'stable', [/as dict keys/, /another order/]],
    ['own_queue/a1_partd.py', 'stable', [/each cell as a list/, /does not leave the last grid/]],
    ['in_place.py', 'takeover', []],
    ['nested helper (final).py', 'takeover', []],
  ];
  for (const [name, stop, notes] of cases) {
    it(`passes ${name} under ${stop}`, async () => {
      const result = await checkSolution(fixture(`right/${stop}/${name}`), under(stop));
      assertVerdict(result, 'pass', new RegExp(`\\d grids tried.*stop rule: ${stop}`));
      assert.ok(result.gridsTried === standardTrials(stop).length);
      assert.equal(result.notes.length, notes.length);
      notes.forEach((note, index) => assert.match(result.notes[index], note));
    });
  }

  for (const [name, stop, other] of [
    ['stable/plain.py', 'takeover', 'stable'],
    ['takeover/in_place.py', 'stable', 'takeover'],
  ] as const) {
    it(`says that ${name} fails under ${stop} but passes under ${other}`, async () => {
      const result = await checkSolution(fixture(`right/${name}`), under(stop));
      assertVerdict(result, 'fail', new RegExp(`rule ${stop}, but passes under ${other}`));
      assert.equal(result.passesUnder, other);
      assert.equal(JSON.stringify(result.grid), '[[0,0],[0,2]]');
    });
  }
});

describe('checking a wrong solution', () => {
  overlapTests();
  const submit = submissions();
  const check = (name: string) => checkSolution(fixture(`wrong/${name}.py`), STABLE);

  it('has a case for every fixture', () => {
    const files = readdirSync(fixture('wrong')).filter((name) => name.endsWith('.py'));
    const expected = [...Object.keys(WRONG), 'rule'].map((name) => `${name}.py`);
    assert.deepEqual(files.sort(), expected.sort());
  });

  for (const [name, { says, grid, step, stop = 'stable' }] of Object.entries(WRONG)) {
    it(`fails ${name}`, async () => {
      const result = await checkSolution(fixture(`wrong/${name}.py`), under(stop));
      assertVerdict(result, 'fail', says);
      assert.equal(result.passesUnder, undefined);
      if (grid) assert.deepEqual(result.grid, grid);
      if (step !== undefined) assert.equal(result.step, step);
    });
  }

  it('gives what the side-by-side view needs', async () => {
    const [together, inner, square] = await Promise.all(
      ['neighbours_together', 'inner_cell', 'square_only'].map(check),
    );
    assertVerdict(together, 'fail');
    assertVerdict(inner, 'fail');
    assertVerdict(square, 'fail');
    assert.equal(JSON.stringify(together.frames), '[[[1,1],[1,0]]]');
    assert.deepEqual(inner.misListed, [[1, 1]]);
    assert.deepEqual(square.crash, { file: fixture('wrong/square_only.py'), line: 8 });
  });

  it('shrinks to the same grid every time, and that grid fails by itself', async () => {
    const [first, second] = await Promise.all([check('gives_up'), check('gives_up')]);
    assert.deepEqual(first, second);
    assertVerdict(first, 'fail');
    const alone = await compareSolution(first.file, first.grid, STABLE);
    assert.equal(alone.message, first.message);
  });

  it('points past the stop rule when that is not the only fault', async () => {
    const { otherRule, checks } = await check('zero_as_sign');
    assert.match(otherRule?.message ?? '', /stop rule takeover, under which .* same sign/);
    assert.equal(failedChecks(checks)[0].cause, 'empty-is-positive');
  });

  it('does not say that a solution which misses some takeovers follows the other rule', async () => {
    const result = await checkSolution(fixture('wrong/zero_as_sign.py'), under('takeover'));
    assert.equal(result.otherRule, undefined);
  });

  it('catches a solution that gives up after 100 steps', async () => {
    const source = readFileSync(fixture('wrong/gives_up.py'), 'utf8').replaceAll('20', '100');
    const file = submit({ 'a.py': source, 'rule.py': readFileSync(fixture('wrong/rule.py')) });
    const result = await checkSolution(file, STABLE);
    assertVerdict(result, 'fail', /stopped at its grid of step 100/);
    assert.equal(result.step, 101);
  });

  it('says so when only calls on other grids bring the fault out', async () => {
    const source = `sizes = set()\n${rightAfter('sizes.add(len(grid))', 'assert len(sizes) == 1')}`;
    const result = await checkSolution(submit(source), STABLE);
    assertVerdict(result, 'fail', /an earlier call on another grid, \[\[/);
    const [{ earlierGrids, grid, evidence }] = failedChecks(result.checks);
    assert.notEqual(earlierGrids[0].length, grid.length);
    assert.match(
      evidence,
      /`sizes` was already `\{\d\}`\. Without the earlier call, it starts as `set\(\)`/,
    );
  });

  it('does not take recursion over the cells that hold items for recursion over the steps', async () => {
    const source = `
from rule import get_overflow_list, step

def total(values):
    return values[0] + total(values[1:]) if values else 0

def overflow(grid, a_queue):
    before = len(a_queue)
    while get_overflow_list(grid):
        grid = step(grid)
        print(total([value for row in grid for value in row if value]))
        a_queue.enqueue(grid)
    return len(a_queue) - before
`;
    const file = submit({ 'a.py': source, 'rule.py': readFileSync(fixture('wrong/rule.py')) });
    assertVerdict(await checkSolution(file, STABLE), 'fail', /without recursion/);
  });

  it('does not take recursion in get_overflow_list for recursion over the steps', async () => {
    const source = `${RIGHT}
recursive, plain_list = overflow, get_overflow_list

def overflow(grid, a_queue):
    return get_overflow_list(grid, a_queue)

def get_overflow_list(grid, a_queue=None):
    return plain_list(grid) if a_queue is None else recursive(grid, a_queue)
`;
    assertVerdict(await checkSolution(submit(source), STABLE), 'fail', /without recursion/);
  });
});

describe('comparing a solution on one grid', () => {
  overlapTests();
  const compare = (name: string, grid: string) =>
    compareSolution(fixture(name), JSON.parse(grid), STABLE);

  it('gives the frames of a pass', async () => {
    const result = await compare('right/stable/plain.py', '[[2,0],[0,0]]');
    assert.equal(JSON.stringify(result.comparison?.frames), '[[[0,1],[1,0]]]');
    assertVerdict(result, 'pass', /1 step/);
  });

  it('keeps the grid as it is', async () => {
    const result = await compare('wrong/neighbours_together.py', '[[0,3,3,0],[0,0,0,-1]]');
    assertVerdict(result, 'fail', /cell \(0, 2\)/);
    assert.equal(JSON.stringify(result.grid), '[[0,3,3,0],[0,0,0,-1]]');
  });

  it('also tries a queue that is not empty', async () => {
    const result = await compare('wrong/queue_length.py', '[[2,0],[0,0]]');
    assertVerdict(result, 'fail', /returned 3/);
  });

  it('notes when the other stop rule would make it right', async () => {
    const result = await compare('right/takeover/in_place.py', '[[2,0],[0,0]]');
    assertVerdict(result, 'fail');
    assert.equal(result.otherRule?.stop, 'takeover');
  });

  const filled = (rows: number, columns: number, value: number) =>
    Array.from({ length: rows }, () => Array<number>(columns).fill(value));
  const fuse = (length: number, rows: number) =>
    JSON.stringify([[...filled(1, length, 2)[0], 0], ...filled(rows - 1, length + 1, 0)]);

  it('takes a large grid', async () => {
    assertVerdict(await compare('right/stable/plain.py', fuse(50, 60)), 'pass', /50 steps/);
  });

  for (const [grid, reason] of [
    ['[[2,0,0]]', /at least 2×2/],
    ['[[2,2],[2,2]]', /Never ends/],
    ['[[2,0,0,0],[0,0,0,-2]]', /both signs/],
    [fuse(201, 2), /over 200 steps/],
    [fuse(90, 90), /over 200,000 cells in all/],
    [JSON.stringify(filled(101, 100, 0)), /over 10,000 cells/],
  ] as const) {
    it(`refuses a grid with ${reason}`, () =>
      assert.rejects(compare('right/stable/plain.py', grid), reason));
  }
});
