import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { assertVerdict, fixture, RIGHT, submissions } from './support';
import { CHECK_IDS, checkSolution, compareSolution, failedChecks } from '../../../src/check';
import { MISTAKES } from '../../../src/check/causes/mistakes';
import { FRESH } from '../../fixtures/solutions/labelled/fresh';
import { type Labelled, score, solutionOf } from '../../fixtures/solutions/labelled/label';
import { TUNING } from '../../fixtures/solutions/labelled/tuning';
import { overlapTests, under } from './quickly';

const read = (name: string) => readFileSync(fixture(name), 'utf8');
const STABLE = under('stable');

describe('the checklist', () => {
  overlapTests();
  const submit = submissions();

  for (const [name, label] of Object.entries(JSON.parse(read('checklist/expected.json')))) {
    const { stop, verdict, fails } = label as { stop; verdict; fails: Record<string, number[]> };
    it(`fails just the broken checks of ${name}, each on its line`, async () => {
      const result = await checkSolution(fixture(`checklist/${name}`), under(stop));
      assertVerdict(result, verdict);
      assert.deepEqual(
        result.checks.map(({ id }) => id),
        CHECK_IDS,
      );
      assert.equal(result.checks[0].status, 'pass');
      const failures = failedChecks(result.checks);
      assert.deepEqual(failures.map(({ id }) => id).sort(), Object.keys(fails).sort());
      for (const { id, line, cause } of failures) {
        assert.ok(fails[id].length === 0 || fails[id].includes(line), `${id} on line ${line}`);
        assert.ok(cause);
      }
      if (failures.length > 0) assert.equal(result.message, failures[0].message);
    });
  }

  const spread = TUNING.filter((_, index) => index % 8 === 1);
  for (const labelled of spread) {
    const [style, , broken] = labelled;
    it(`finds the lines and causes for ${Object.keys(broken).join(', ')} in ${style}`, async () => {
      const { source, stop } = solutionOf(labelled);
      for (const found of score(labelled, await checkSolution(submit(source), under(stop)))) {
        const { id, reported, rightLine, trueCause, falseCause } = found;
        assert.deepEqual(
          { id, broken: found.broken, reported, rightLine, trueCause, falseCause },
          {
            id,
            broken: true,
            reported: true,
            rightLine: true,
            trueCause: !!broken[id]?.[0],
            falseCause: false,
          },
        );
      }
    });
  }

  it('has labels that fit their solutions, and name causes that exist', () => {
    const causes = Object.values(MISTAKES).flatMap((table) => table.map(({ cause }) => cause));
    assert.equal(new Set(causes).size, causes.length);
    for (const labelled of [...TUNING, ...FRESH] as Labelled[]) {
      const { source } = solutionOf(labelled);
      for (const [cause, ...lines] of Object.values(labelled[2])) {
        assert.ok([null, 'kept-between-calls', ...causes].includes(cause), String(cause));
        assert.ok(
          lines.some((line) => source.includes(line)),
          String(lines),
        );
      }
    }
  });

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

  it('does not blame overflow for a list that is missing or wrong', async () => {
    for (const source of [
      RIGHT.replace('def get_overflow_list', 'def cells_of'),
      RIGHT.replace('>= len', '> len'),
    ]) {
      const { checks } = await compareSolution(submit(source), JSON.parse('[[2,0],[0,0]]'), STABLE);
      assert.ok(failedChecks(checks).every(({ id }) => id === 'list'));
      assert.equal(checks[3].status, 'unknown');
    }
  });

  it('blames a line of a helper, and keeps its notes on a failure', async () => {
    const { checks, notes } = await checkSolution(fixture('wrong/signed_one.py'), STABLE);
    const [{ file, line, evidence }] = failedChecks(checks);
    assert.deepEqual([file, line], [fixture('wrong/rule.py'), 23]);
    assert.match(evidence, /^Line 23 of rule\.py set \(1, 0\) from 1 to 0/);
    assert.equal(notes.length, 1);
  });

  it('finds the line on a smaller grid, if the given one is too large to follow', async () => {
    const grid = [[2, 3, ...Array(200).fill(0)], Array(202).fill(0)];
    const { checks } = await compareSolution(fixture('wrong/neighbours_together.py'), grid, STABLE);
    const [failure] = failedChecks(checks);
    assert.deepEqual(failure.grid, grid);
    assert.match(failure.evidence, /^On \[\[0, 0\], \[2, 2\]\], line 21 set/);
  });

  it('does not blame the stop test when the steps go to another queue', async () => {
    const source = `from a1_partc import Queue\n${RIGHT.replace('a_queue.enqueue', 'Queue().enqueue')}`;
    const [stop] = failedChecks((await checkSolution(submit(source), STABLE)).checks);
    assert.match(stop.source, /^return 1 \+ overflow/);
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
