// Takes every solution among the fixtures through the checker, and through a written test file.
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { assertVerdict, type Files, fixture, RIGHT, rightAfter, submissions } from './support';
import {
  checkSolution,
  chooseGrids,
  failedChecks,
  showStatus,
  type Verdict,
} from '../../../src/check';
import { flatten } from '../../../src/engine/grid';
import { STOP_RULES, type StopRule } from '../../../src/engine/outcome';
import { testFile, wholeRun } from '../../../src/export/unittest-file';
import { FRESH } from '../../fixtures/solutions/labelled/fresh';
import { score, solutionOf } from '../../fixtures/solutions/labelled/label';
import { TUNING } from '../../fixtures/solutions/labelled/tuning';
import { PYTHON } from '../../support/python';
import { overlapTests, under } from './quickly';

interface Expectation {
  tests?: 'verdict' | 'line';
  stop: StopRule;
  verdict: Verdict['verdict'];
  /** For each check that fails, the lines that may be blamed; any, if there are none. */
  fails: Record<string, number[]>;
  /** Checks that are left open. */
  may?: string[];
}

const read = (name: string) => readFileSync(fixture(name), 'utf8');
const pythonIn = (folder: string) =>
  readdirSync(fixture(folder)).filter((name) => name.endsWith('.py'));
const readFolder = (folder: string): Files =>
  Object.fromEntries(pythonIn(folder).map((name) => [name, read(`${folder}/${name}`)]));
const readExpectations = (folder: string): [string, Expectation][] =>
  Object.entries(JSON.parse(read(`${folder}/expected.json`)));

/** Labelled faults for which the checker rightly says that it has no line, or no known cause. */
const WITHOUT_LINE = ['not-emptied'];
const WITHOUT_CAUSE = ['s * grid[row + 1][col] + s', 'v < self.height and u'];

describe('every fixture', () => {
  const testFiles: Partial<Record<StopRule, string>> = {};
  before(function () {
    this.timeout(120_000);
    for (const stop of STOP_RULES) {
      const clips = chooseGrids(stop, 0).map((grid) => wholeRun(flatten(grid), stop));
      testFiles[stop] = [...testFile(stop, clips)].join('');
    }
  });
  overlapTests();
  const submit = submissions();

  /** The checker's verdict, once the test file has agreed with it wherever that can judge. */
  async function judge(files: Files, stop: StopRule): Promise<Verdict> {
    const file = submit({ 'a1_partd.py': '', ...files, 'test_it.py': testFiles[stop] });
    const verdict = await checkSolution(file, under(stop));
    const output = await new Promise<string>((resolve) => {
      execFile(PYTHON, ['-B', 'test_it.py', '-v'], { cwd: dirname(file) }, (_, __, stderr) =>
        resolve(stderr),
      );
    });
    const results = [...output.matchAll(/^test_(\w+) .*\s+.* \.\.\. (\w+)/gm)];
    assert.equal(results.length, 8, output);
    assert.equal(/^OK/m.test(output), verdict.verdict === 'pass', output);
    for (const check of verdict.checks) {
      const result = results.find(([, id]) => id === check.id)?.[2];
      const status = showStatus(check, stop);
      if (verdict.verdict === 'pass')
        assert.equal(result, status === 'pass' ? 'ok' : 'skipped', check.id);
      // Of a function that is missing, the checker says "error" where the test file can only fail.
      if (result === 'skipped' || (verdict.verdict === 'error' && status === 'not judged'))
        continue;
      assert.equal(result === 'ok' ? 'pass' : 'fail', status, `${check.id}: ${output}`);
    }
    for (const { id, cause, when } of failedChecks(verdict.checks)) assert.ok(cause ?? when, id);
    return verdict;
  }

  function assertExpected(
    result: Verdict,
    { tests = 'line', verdict, fails, may = [] }: Expectation,
  ) {
    assertVerdict(result, verdict);
    for (const check of result.checks) {
      const lines = fails[check.id];
      if (lines) {
        assert.ok(check.status === 'fail', check.id);
        assert.ok(
          lines.length === 0 || (check.isAtFault && lines.includes(check.line)),
          `${check.id} on line ${check.line}`,
        );
      } else if (!may.includes(check.id)) {
        assert.match(check.status, tests === 'verdict' ? /pass/ : /pass|unknown/, check.id);
      }
    }
  }

  for (const [name, expected] of readExpectations('students')) {
    it(`judges ${name}`, async () =>
      assertExpected(await judge(readFolder(`students/${name}`), expected.stop), expected));
  }

  for (const [name, expected] of readExpectations('checklist')) {
    it(`fails just the broken checks of ${name}, each on its line and with a cause`, async () => {
      const result = await judge({ 'a1_partd.py': read(`checklist/${name}`) }, expected.stop);
      assertExpected(result, expected);
      assert.equal(result.checks[0].status, 'pass');
      const failures = failedChecks(result.checks);
      assert.ok(failures.every(({ cause }) => cause));
      if (failures.length > 0) assert.equal(result.message, failures[0].message);
    });
  }

  for (const stop of STOP_RULES) {
    for (const path of ['right', 'styles'].flatMap((kind) =>
      pythonIn(`${kind}/${stop}`).map((name) => `${kind}/${stop}/${name}`),
    )) {
      it(`passes ${path}`, async () =>
        assertVerdict(await judge({ 'a1_partd.py': read(path) }, stop), 'pass'));
    }
  }

  it('passes a solution with a Queue of its own in queue.py', async () => {
    assertVerdict(await judge(readFolder('right/stable/own_queue'), 'stable'), 'pass');
  });

  it('passes a solution that wraps its standard output', async () => {
    const wrap = 'import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, "utf-8")\n';
    const source = wrap + rightAfter('print("é", flush=True)');
    assertVerdict(await judge({ 'a1_partd.py': source }, 'stable'), 'pass');
  });

  for (const name of ['values', 'course', 'checks', 'main']) {
    it(`passes a solution whose helper is called ${name}.py`, async () => {
      const files = { 'a1_partd.py': `from ${name} import *`, [`${name}.py`]: RIGHT };
      assertVerdict(await judge(files, 'stable'), 'pass');
    });
  }

  it('cannot import a docstring in Windows-1252, and says how to save it', async () => {
    const files = { 'a1_partd.py': Buffer.from(`"""Ren\xe9"""\n${RIGHT}`, 'latin1') };
    assertVerdict(await judge(files, 'stable'), 'error', /line 1\. Save the file as UTF-8/);
  });

  for (const name of pythonIn('wrong').filter((each) => each !== 'rule.py')) {
    it(`fails wrong/${name}`, async () => {
      const files = { 'a1_partd.py': read(`wrong/${name}`), 'rule.py': read('wrong/rule.py') };
      assertVerdict(await judge(files, 'stable'), 'fail');
    });
  }

  for (const labelled of [...TUNING, ...FRESH]) {
    const [style, edits, broken] = labelled;
    it(`finds ${Object.keys(broken).join(', ')} in ${style} with ${JSON.stringify(edits[0][1] || edits[0][0]).slice(0, 50)}`, async () => {
      const { source, stop } = solutionOf(labelled);
      const verdict = await judge({ 'a1_partd.py': source }, stop);
      for (const { id, reported, rightLine, isAtFault, trueCause, falseCause } of score(
        labelled,
        verdict,
      )) {
        const [cause] = broken[id] ?? assert.fail(`${id} is sound, but was reported`);
        const hasLine = !WITHOUT_LINE.includes(cause);
        const hasCause = !!cause && !(id === 'step' && WITHOUT_CAUSE.includes(edits[0][1]));
        assert.deepEqual(
          { id, reported, rightLine, isAtFault, trueCause, falseCause },
          {
            id,
            reported: true,
            rightLine: hasLine,
            isAtFault: hasLine,
            trueCause: hasCause,
            falseCause: false,
          },
        );
      }
    });
  }
});
