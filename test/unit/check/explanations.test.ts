// What a report says of slips that beginners make. Each sentence must be true of the solution.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { fixture, RIGHT, submissions } from './support';
import {
  type CheckId,
  checkSolution,
  describeFailure,
  failedChecks,
  orderFailures,
  summarise,
} from '../../../src/check';
import { describePatterns } from '../../../src/check/explaining/when/patterns';
import type { StopRule } from '../../../src/engine/outcome';
import { overlapTests, under } from './quickly';

const read = (name: string) => readFileSync(fixture(name), 'utf8');
const student = (name: string) => read(`students/${name}/a1_partd.py`);
const IFS = read('styles/takeover/four_ifs.py');
const BOARD = read('styles/takeover/board_class.py');
const AHEAD = read('styles/takeover/look_ahead.py');

interface Wanted {
  source: string;
  stop?: StopRule;
  check: CheckId;
  /** A piece of the line to look at. */
  line?: string;
  evidence?: RegExp;
  when?: RegExp;
  cause?: string;
}

// prettier-ignore
const CASES: Record<string, Wanted> = {
  'a list that ignores negative cells': {
    source: RIGHT.replace('abs(grid[row][col]) >=', 'grid[row][col] >='), check: 'list',
    when: /^Wrong whenever a cell overflows and is negative \(\d+ cells tried\)\. Right for the other/,
    evidence: /tested `-2 >= 2` for it, which was false/,
  },
  'cells that are right only side by side': {
    source: student('only_side_by_side'), check: 'touching',
    when: /wrong whenever one overflowing cell is above another .* Right whenever the overflowing cells touch only side by side/,
    evidence: /^`grid\[1\]\[1\]` was 2\. Line 30 made it 3\. No line emptied it\. Line 26 tested .* So line 27 did not run/,
  },
  'three mistakes in stopping': {
    source: student('three_stop_mistakes'), stop: 'takeover', check: 'stop',
    when: /step too many whenever .*only negative cells are left.* starting grid.* unchanged grid whenever .*only positive cells are left/,
  },
  'a grid of counters that equals the queued grid': {
    source: student('counts_in_a_second_grid'), check: 'step',
    evidence: /^`grid\[0\]\[1\]` was 0\. Line 33 made it 1\./, when: /Only the sign is ever wrong/,
  },
  'an enqueue that is indented too far': {
    source: IFS.replace('    a_queue.enqueue', '        a_queue.enqueue').replace('not (positive and negative)', 'not negative'),
    stop: 'takeover', check: 'step', line: 'a_queue.enqueue', evidence: /queued the grid\. Line \d+ changed \(\d, \d\) only after that/,
  },
  'a write to a loop variable': {
    source: RIGHT.replace('        after[row][col] = 0', '        cell = after[row][col]\n        cell -= cell'),
    check: 'step', line: 'cell -= cell', evidence: /stored `0` in `cell`, and no line reads that value/,
  },
  'a helper with no return': {
    source: AHEAD.replace('    return result\n', ''), stop: 'takeover', check: 'step',
    evidence: /`step` ended after line \d+ without a `return`/,
  },
  'a method that rightly returns nothing': {
    source: BOARD.replace('board.burst()', 'Board(grid).burst()').replace('owner * items', 'items'),
    stop: 'takeover', check: 'step', line: 'self.cells[v][u] = items', evidence: /^(?!.*without a `return`)/,
  },
  'a harmless IndexError beside a real slip': {
    source: AHEAD.replace('else -size', 'else size'), stop: 'takeover', check: 'step', line: 'else size',
  },
  'a useless statement in the count, beside a slip in the step': {
    source: RIGHT.replace('sign * (abs', '(abs').replace('    return 1 +', '    count = 0\n    count + 1\n    return count +'),
    check: 'step', line: 'after[r][c] =',
  },
  'an unused snapshot': {
    source: RIGHT.replace('    after =', '    before = [row[:] for row in grid]\n$&').replace('sign * (abs', '(abs'),
    check: 'step', line: 'after[r][c] =', evidence: /Line 24 copied it to `after\[0\]\[1\]`\. Line 29 made it 1\./,
  },
  'a crash after the run is over': {
    source: IFS.replace('if cells is None:', 'if cells is None and all_same_sign(grid):'),
    stop: 'takeover', check: 'stop', line: 'if all_same_sign', cause: 'crash', evidence: /^The run was already over\./,
  },
  'an index that is out of range': {
    source: RIGHT.replace('range(len(grid[0]))', 'range(len(grid[0]) + 1)'), check: 'list', cause: 'crash',
    evidence: /used the index 2 in a list of 2 items\. On line 13, `row` was `0`.* `col` was `2`/,
  },
  'a wrong number from a helper': {
    source: read('styles/stable/work_queue.py').replace('(0, last_r) and', '(0, last_r - 1) and'), check: 'list',
    evidence: /tested `2 >= 3` for it, which was false\. `room` had returned `3`, on line 9\./,
  },
  'recursion with no base case': {
    source: `${RIGHT}\ndef overflow(grid, a_queue):\n    return 1 + overflow(grid, a_queue)\n`, check: 'step',
    cause: 'endless-recursion', line: 'return 1 +', evidence: /calls of `overflow` were open at the same time.* same values/,
  },
  'a built-in operation that never ends': {
    source: `${RIGHT}\ndef overflow(grid, a_queue):\n    while grid[1][1] > 1:\n        sum(range(10**12))\n    return 0\n`,
    check: 'step', cause: 'endless-loop', evidence: /^Line 34 was running when the time ran out/,
  },
  'a set that is kept between calls': {
    source: `seen = set()\n${RIGHT.replace('    for row, col in cells:\n        after[row][col] = 0', '    for row, col in set(cells) - seen:\n        after[row][col] = 0\n    seen.update(cells if len(grid) * len(grid[0]) == 4 and sum(map(abs, sum(grid, []))) == 2 else [])')}`,
    check: 'step', cause: 'kept-between-calls', evidence: /`seen` was already `\{\(\d, \d\)/, when: /after an earlier call/,
  },
  'a step in a separate grid': {
    source: IFS.replace('    for i, j in cells:\n        grid[i][j] = 0', '    new = copy.deepcopy(grid)\n    for i, j in cells:\n        new[i][j] = 0').replace(/grid(\[[ij +1-]+\]\[[ij +1-]+\])(?= = |\) \+ 1)/g, 'new$1').replace('deepcopy(grid))', 'deepcopy(new))').replace('1 + overflow(grid', '1 + overflow(new'),
    stop: 'takeover', check: 'grid', line: 'new = copy', evidence: /no line copied it back/,
  },
};

describe('explaining a failure', () => {
  overlapTests();
  const submit = submissions();

  for (const [
    slip,
    { source, stop = 'stable', check, line, evidence, when, cause },
  ] of Object.entries(CASES)) {
    it(`tells the truth of ${slip}`, async () => {
      const { checks, message } = await checkSolution(submit(source), under(stop));
      const failure = failedChecks(checks).find(({ id }) => id === check) ?? assert.fail(message);
      assert.ok(failure.isAtFault, failure.evidence);
      if (line) assert.ok(failure.source.includes(line), `${failure.source}: ${failure.evidence}`);
      if (evidence) assert.match(failure.evidence, evidence);
      if (when) assert.match(failure.when, when);
      if (cause) assert.equal(failure.cause, cause);
    });
  }

  it('says so when it has no line, and points at the enqueue', async () => {
    const source = RIGHT.replace('    for row, col in cells:\n        after[row][col] = 0\n', '');
    const [failure] = failedChecks((await checkSolution(submit(source), under('stable'))).checks);
    assert.deepEqual([failure.isAtFault, failure.source], [false, 'a_queue.enqueue(after)']);
    assert.match(failure.evidence, /No single line can be shown to be at fault\.$/);
    assert.deepEqual(
      describeFailure(failure).map(({ label }) => label),
      ['What happened', 'Your code', 'The rule', 'When', 'Start at', 'What ran'],
    );
  });

  it('does not blame the line that turns a dict into rows', async () => {
    const source = read('right/stable/own_queue/a1_partd.py')
      .replace('from queue', 'from a1_partc')
      .replace('-items if negative else items', 'items + negative - negative');
    const [failure] = failedChecks((await checkSolution(submit(source), under('stable'))).checks);
    assert.deepEqual([failure.id, failure.isAtFault], ['step', false]);
    assert.match(failure.evidence, /only copied the value/);
  });

  it('does not blame a comparison that was right', async () => {
    const source = RIGHT.replace('cells.append((row, col))', 'pass');
    const [failure] = failedChecks((await checkSolution(submit(source), under('stable'))).checks);
    assert.match(failure.evidence, /`2 >= 2` for it, which was true\. No single line/);
  });

  it('gives the whole count, and puts first the failure to start with', async () => {
    const verdict = await checkSolution(
      submit(IFS.replace('copy.deepcopy(grid)', 'grid')),
      under('stable'),
    );
    assert.deepEqual(summarise(verdict), [
      'Of the 8 checks, 2 fail, 5 pass, 1 not required (stop rule: stable).',
      'Start with the check "queue".',
    ]);
    assert.deepEqual(
      orderFailures(verdict).map(({ id }) => id),
      ['queue', 'stop'],
    );
  });

  it('does not put endless recursion down to the other stop rule', async () => {
    const source = IFS.replace('    sign = 1', '    start = copy.deepcopy(grid)\n$&').replace(
      '1 + overflow(grid',
      '1 + overflow(start',
    );
    assert.equal((await checkSolution(submit(source), under('takeover'))).otherRule, undefined);
  });
});

describe('saying when a solution is wrong', () => {
  const numbers = Array.from({ length: 100 }, (_, index) => index);
  const describe = (isWrong: (one: number) => boolean) =>
    describePatterns(
      numbers,
      {
        noun: 'number',
        opening: 'it ',
        features: [
          ['is even', (n) => n % 2 === 0],
          ['is small', (n) => n < 10],
        ],
      },
      [['Wrong', isWrong]],
    );

  it('says "whenever" only of a pattern with no exception', () => {
    assert.equal(
      describe((n) => n % 2 === 0),
      'Wrong whenever it is even (50 numbers tried). Right for the other 50 numbers.',
    );
    assert.equal(
      describe((n) => n % 2 === 0 && n !== 4 && n !== 50),
      'Wrong only when it is even (48 of 50 such numbers). Right for the other 52 numbers.',
    );
  });

  it('says "only" only of a pattern that holds every wrong case', () => {
    assert.equal(
      describe((n) => n === 4 || n === 51),
      'Wrong for 2 of the 100 numbers tried. Right for the other 98 numbers.',
    );
    assert.match(
      describe((n) => n < 10 || n === 51),
      /^Wrong whenever it is small .* Also for 1 other number,/,
    );
  });
});
