import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { assertVerdict, fixture, RIGHT, submissions } from './support';
import { checkSolution, compareSolution, failedChecks } from '../../../src/check';
import { overlapTests, under } from './quickly';

const read = (name: string) => readFileSync(fixture(name), 'utf8');
const STABLE = under('stable');

describe('the checklist', () => {
  overlapTests();
  const submit = submissions();

  it('names no cause when a known mistake is made on only some grids', async () => {
    const source = RIGHT.replace('cells or None', 'cells or ([] if len(grid) < 5 else None)');
    const [failure] = failedChecks((await checkSolution(submit(source), STABLE)).checks);
    assert.deepEqual([failure.id, failure.cause, failure.listed], ['list', undefined, []]);
  });

  it("shows a takeover solution's real bug first, under the other rule", async () => {
    const source = read('styles/takeover/four_ifs.py').replace('copy.deepcopy(grid)', 'grid');
    const result = await checkSolution(submit(source), STABLE);
    assertVerdict(result, 'fail');
    assert.deepEqual(
      [result.focus, result.otherRule?.stop, result.passesUnder],
      ['queue', 'takeover', undefined],
    );
    const [stop, queue] = failedChecks(result.checks);
    assert.equal(stop.cause, 'other-rule');
    assert.notDeepEqual(queue.frames[0], queue.rightFrames[0]);
  });

  const statusesOf = async (source: string, stop: 'stable' | 'takeover' = 'stable') => {
    const { checks } = await checkSolution(submit(source), under(stop));
    const others = checks.filter(({ status }) => status !== 'pass');
    return Object.fromEntries(others.map(({ id, status }) => [id, status]));
  };
  const GREATER = RIGHT.replace('>= len', '> len');
  // prettier-ignore
  const wrongLists = {
    'ignores negative cells': RIGHT.replace('abs(grid[row][col]) >=', 'grid[row][col] >='),
    'crashes': RIGHT.replace('range(len(grid[0]))', 'range(len(grid[0]) + 1)'),
    'never ends': RIGHT.replace('    cells = []\n', '    while grid:\n        cells = []\n'),
    'returns [], which overflow expects': RIGHT.replace('cells or None', 'cells').replace('cells is None', 'len(cells) == 0'),
    'does so, and misses cells too': GREATER.replace('cells or None', 'cells').replace('cells is None', 'cells == []'),
    'gives lists, which overflow expects': GREATER.replace('append((row, col))', 'append([row, col])').replace('    sign =', '    assert list(cells[0]) in cells\n    sign ='),
    'swaps rows and columns, as overflow does': RIGHT.replace('append((row, col))', 'append((col, row))').replaceAll('row, col in cells', 'col, row in cells').replace('[cells[0][0]][cells[0][1]]', '[cells[0][1]][cells[0][0]]'),
  };
  for (const [slip, source] of Object.entries(wrongLists)) {
    it(`fails only the list, if that ${slip}`, async () => {
      assert.deepEqual(await statusesOf(source), { list: 'fail' });
    });
  }

  it('still finds a fault of overflow behind a wrong list', async () => {
    const source = GREATER.replace('1 + overflow', 'overflow');
    assert.deepEqual(await statusesOf(source), { list: 'fail', count: 'fail' });
  });

  it('fails only the list, if overflow calls the same faulty helper directly', async () => {
    const source = read('styles/takeover/board_class.py').replace('>= len', '> len');
    const failed = Object.entries(await statusesOf(source, 'takeover'));
    assert.deepEqual(
      failed.filter(([, status]) => status === 'fail'),
      [['list', 'fail']],
    );
  });

  it('does not blame overflow on one grid for a list that is missing or wrong', async () => {
    for (const source of [RIGHT.replace('def get_overflow_list', 'def cells_of'), GREATER]) {
      const { checks } = await compareSolution(submit(source), JSON.parse('[[2,0],[0,0]]'), STABLE);
      assert.notEqual(checks[0].status, 'pass');
      assert.ok(checks.slice(1).every(({ status }) => status === 'pass'));
    }
  });

  it('notes a list that changes its grid', async () => {
    const source = RIGHT.replace(
      '    return cells or None',
      '    grid[:] = [*map(tuple, grid)][::-1]\n$&',
    );
    const { notes } = await checkSolution(submit(source), STABLE);
    assert.match(notes.join(), /get_overflow_list changes the grid/);
  });

  const LOOP = `${RIGHT.replace('return 1 + overflow(after, a_queue)', 'return after')}
step = overflow

class Keep(list):
    enqueue = list.append
`;
  // prettier-ignore
  const recursions: [string, string, boolean][] = [
    ['a loop takes the steps, and recursion only queues them', `
def send(grids, a_queue):
    if not grids:
        return 0
    a_queue.enqueue(grids[0])
    return 1 + send(grids[1:], a_queue)

def overflow(grid, a_queue):
    grids = Keep()
    while grid:
        grid = step(grid, grids)
    return send(grids, a_queue)`, false],
    ['a loop takes the steps, and recursion counts them in each turn', `
def length(items):
    return 1 + length(items[1:]) if items else 0

def overflow(grid, a_queue):
    done, count = [], 0
    while get_overflow_list(grid):
        grid = step(grid, a_queue)
        done.append(grid)
        count = length(done)
    return count`, false],
    ['recursion takes the steps, and a loop only queues them', `
def rest(grid):
    after = step(grid, Keep())
    return [after] + rest(after) if after else []

def overflow(grid, a_queue):
    grids = rest(grid)
    for each in grids:
        a_queue.enqueue(each)
    return len(grids)`, true],
    ['two functions call each other', `
def again(grid, a_queue):
    return 1 + overflow(grid, a_queue) if grid else 0

def overflow(grid, a_queue):
    return again(step(grid, a_queue), a_queue)`, true],
  ];
  for (const [how, source, isRecursive] of recursions) {
    it(`${isRecursive ? 'passes' : 'fails'} recursion where ${how}`, async () => {
      assert.deepEqual(await statusesOf(LOOP + source), isRecursive ? {} : { recursion: 'fail' });
    });
  }

  it('blames a line of a helper, and keeps its notes on a failure', async () => {
    const { checks, notes } = await checkSolution(fixture('wrong/signed_one.py'), STABLE);
    const [{ file, line, evidence }] = failedChecks(checks);
    assert.deepEqual([file, line], [fixture('wrong/rule.py'), 23]);
    assert.match(evidence, /`new\[1\]\[0\]`.* Line 23 of rule\.py made it 0\./);
    assert.equal(notes.length, 1);
  });

  it('finds the line on a smaller grid, if the given one is too large to follow', async () => {
    const grid = [[2, 3, ...Array(200).fill(0)], Array(202).fill(0)];
    const { checks } = await compareSolution(fixture('wrong/neighbours_together.py'), grid, STABLE);
    const [failure] = failedChecks(checks);
    assert.deepEqual(failure.grid, grid);
    assert.match(
      failure.evidence,
      /on a smaller grid, \[\[0, 0\], \[2, 2\]\]\..* Line 21 made it 0/,
    );
  });

  it('does not blame the stop test when the steps go to another queue', async () => {
    const source = `from a1_partc import Queue\n${RIGHT.replace('a_queue.enqueue', 'Queue().enqueue')}`;
    const [stop] = failedChecks((await checkSolution(submit(source), STABLE)).checks);
    assert.deepEqual([stop.source, stop.cause], ['Queue().enqueue(after)', 'other-queue']);
  });

  it('blames the endless loop, and not the one inside it that takes the time', async () => {
    const source = `${RIGHT}
def overflow(grid, a_queue):
    while grid:
        n = 0
        while n < 300:
            n += 1
`;
    const { checks } = await compareSolution(submit(source), JSON.parse('[[2,0],[0,0]]'), STABLE);
    assert.deepEqual(
      failedChecks(checks).map(({ source }) => source),
      ['while grid:'],
    );
  });
});
