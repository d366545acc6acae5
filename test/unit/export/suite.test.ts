import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { text } from 'node:stream/consumers';
import pMap from 'p-map';
import { CHECK_IDS, compareSolution, TITLES } from '../../../src/check';
import { STOP_RULES, type StopRule } from '../../../src/engine/outcome';
import { FRESH } from '../../fixtures/solutions/labelled/fresh';
import { solutionOf } from '../../fixtures/solutions/labelled/label';
import { TUNING } from '../../fixtures/solutions/labelled/tuning';
import { PYTHON } from '../../support/python';
import { type Files, fixture, RIGHT, rightAfter, writeFiles } from '../check/support';
import { commandLine } from '../cli/program';

/** The default seed is tried on every fixture, check by check, in ../check/fixtures.test.ts. */
const SEEDS = process.env.SUITE_SEEDS?.split(',') ?? ['1', '2027'];

const read = (name: string) => readFileSync(fixture(name), 'utf8');
const pythonIn = (folder: string) =>
  readdirSync(fixture(folder))
    .filter((name) => name.endsWith('.py') && name !== 'rule.py')
    .map((name) => `${folder}/${name}`);

/** Each solution's name and source. */
function fixtures(stop: StopRule) {
  const named = (names: string[]) => names.map((name) => [name, read(name)]);
  const other = stop === 'stable' ? 'takeover' : 'stable';
  const labelled = [...TUNING, ...FRESH].flatMap((label) => {
    const { source, stop: rule } = solutionOf(label);
    return rule === stop ? [[JSON.stringify(label.slice(0, 2)), source]] : [];
  });
  const wrong = [
    ...pythonIn('wrong'),
    ...pythonIn(`right/${other}`),
    ...(stop === 'takeover' ? pythonIn('checklist') : []),
  ];
  return {
    right: named([...pythonIn(`right/${stop}`), ...pythonIn(`styles/${stop}`)]),
    wrong: [...named(wrong), ...labelled],
  };
}

/** Tries every `solution_N.py` in one process, since starting Python takes longer than most. */
const TRY_EACH = `
import json, os, sys
import suite
from _overflow_grid.testfile.examination import Examination
Examination.allow_breakpoints = lambda *_: None  # Its audit hooks would pile up.
names = ["list", "step", "touching", "stop", "count", "queue", "recursion"]
names += ["grid"] if suite.STOP_RULE == "takeover" else []
passed = []
for number in range(int(sys.argv[1])):
    # The smallest grids settle most wrong solutions, and all of them are tried on the rest.
    for cases in suite.CASES[:20], suite.CASES:
        run = Examination(os.path.abspath(f"solution_{number}.py"), cases)
        run.run()
        fails = any(run.find_obstacle(n) or (run.can_judge(n) and n in run.faults) for n in names)
        if fails:
            break
    passed.append(not fails)
print(json.dumps(passed))
`;

describe('overflow-grid suite', () => {
  const { path, run } = commandLine();
  let [count, standard] = [0, ''];
  before(() => (standard = run(['suite']).stdout));

  function python(files: Files, ...args: string[]) {
    const cwd = path(`repository ${++count}`);
    writeFiles(cwd, { 'rule.py': read('wrong/rule.py'), ...files });
    return new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) =>
      execFile(PYTHON, ['-B', ...args], { cwd }, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr: stderr.replaceAll('\r', '') }),
      ),
    );
  }
  const test = (source: string, files: Files = {}) =>
    python({ 'test_it.py': standard, 'a1_partd.py': source, ...files }, 'test_it.py', '-v');

  it('passes every right fixture and fails every wrong one, whatever the seed', async function () {
    this.timeout(SEEDS.length * 100_000);
    const tasks = SEEDS.flatMap((seed) => STOP_RULES.map((stop) => ({ seed, stop })));
    const tryAll = async ({ seed, stop }) => {
      const { right, wrong } = fixtures(stop);
      const all = [...right, ...wrong];
      const files = Object.fromEntries(all.map(([, text], n) => [`solution_${n}.py`, text]));
      files['suite.py'] = run(['suite', '--stop', stop, '--seed', seed]).stdout;
      files['each.py'] = TRY_EACH;
      const { stdout, stderr } = await python(files, 'each.py', String(all.length));
      assert.equal(stderr, '');
      const passed: boolean[] = JSON.parse(stdout);
      const misjudged = all.filter((_, n) => passed[n] !== n < right.length);
      return misjudged.map(([name]) => `${stop}, seed ${seed}: ${name}`);
    };
    const misjudged = await pMap(tasks, tryAll, { concurrency: availableParallelism() });
    assert.deepEqual(misjudged.flat(), []);
  });

  it('gives the same file for a seed, other grids for another, and no solution', () => {
    const grids = (text: string) => new Set(text.match(/grid=\[\[.*/g));
    const other = grids(run(['suite', '--seed', '1']).stdout);
    const shared = [...grids(standard)].filter((grid) => other.has(grid));
    assert.ok(shared.length < other.size / 2);
    assert.equal(run(['suite', '--seed', '0']).stdout, standard);
    assert.doesNotMatch(standard, /def (get_overflow_list|overflow)\(|RightList/);
  });

  it("has a test for each check, under the checker's title", async () => {
    const { status, stderr } = await test(RIGHT);
    for (const id of CHECK_IDS) assert.match(stderr, new RegExp(`test_${id} .*\n${TITLES[id]} `));
    assert.equal(status, 0);
  });

  for (const name of ['neighbours_together', 'queue_length']) {
    it(`words the fault of ${name} as the checker does`, async () => {
      const { stderr } = await test(read(`wrong/${name}.py`));
      const [, message, grid] = /^AssertionError: (On (\[.*?\]\]).*)\nStart:/m.exec(stderr) ?? [];
      const file = fixture(`wrong/${name}.py`);
      const verdict = await compareSolution(file, JSON.parse(grid), { stop: 'stable' });
      assert.equal(message, verdict.message.replaceAll('−', '-'));
    });
  }

  it('fails an endless solution, and goes on to the other tests', async () => {
    const { status, stderr } = await test(read('wrong/endless_loop.py'));
    assert.match(stderr, /overflowing cells \.\.\. ok[^]*did not finish in time[^]*Ran 8 tests/);
    assert.equal(status, 1);
  });

  it('judges the list of a half-finished file', async () => {
    const { status, stderr } = await test(read('checklist/list_only.py'));
    assert.match(stderr, /overflowing cells \.\.\. ok[^]*missing the function overflow/);
    assert.equal(status, 1);
  });

  it('allows the habits that the checker allows', async () => {
    const body = rightAfter('assert isinstance(a_queue, Queue)', 'sleep(1)', 'print("─", grid)');
    const source = `from time import sleep\nfrom a1_partc import Queue\n${body}\ninput()`;
    const [habits, ownQueue] = await Promise.all([
      test(source),
      test(read('right/stable/own_queue/a1_partd.py'), {
        'queue.py': read('right/stable/own_queue/queue.py'),
      }),
    ]);
    assert.deepEqual([habits.status, habits.stdout], [0, ''], habits.stderr);
    assert.equal(ownQueue.status, 0, ownQueue.stderr);
  });

  it('says that a cleared queue was changed, and nothing false about the count', async () => {
    const { stderr } = await test(read('wrong/clears_queue.py'));
    assert.deepEqual(stderr.match(/^FAIL: \w+/gm), ['FAIL: test_queue']);
  });

  it('waits at a breakpoint for longer than any of its limits', async () => {
    const source = `first = [True]\n${rightAfter('if first:', '    first.pop()', '    breakpoint()')}`;
    const cwd = path('paused');
    writeFiles(cwd, { 'test_it.py': standard, 'a1_partd.py': source });
    const child = spawn(PYTHON, ['-B', 'test_it.py'], { cwd });
    const output = Promise.all([text(child.stdout), text(child.stderr)]);
    // Holding the interpreter, as a debugger that suspends every thread does, sets off any alarm.
    const hold = 'import sys, time; sys.setswitchinterval(60); end = time.time() + 6';
    child.stdin.end(`!${hold}\n!while time.time() < end: pass\ncontinue\n`);
    const [stdout, stderr] = await output;
    assert.match(stdout, /\(Pdb\)/);
    assert.match(stderr, /Ran 8 tests.*\s+OK/);
  });

  it('sets no limits under a debugger that was there from the start', async () => {
    const source = `import time\nend = time.process_time() + 1\n${rightAfter('while time.process_time() < end: pass')}`;
    const debug =
      'import runpy, sys; sys.settrace(lambda *_: None); runpy.run_path("test_it.py", run_name="__main__")';
    const files = { 'test_it.py': standard, 'a1_partd.py': source };
    const [plain, debugged] = await Promise.all([test(source), python(files, '-c', debug)]);
    assert.match(plain.stderr, /did not finish in time/);
    assert.equal(debugged.status, 0, debugged.stderr);
  });

  it('replaces an exported test and is replaced by one, but leaves other Python alone', () => {
    const exporting = ['export', '-', '--to', 'unittest', '--module', 'mytry.py', '-o', 'both.py'];
    for (const args of [exporting, ['suite', '-o', 'both.py'], exporting]) {
      assert.equal(run(args, '2 0\n0 0').status, 0);
    }
    assert.match(readFileSync(path('both.py'), 'utf8'), /^SOLUTION = "mytry\.py"$/m);
    writeFiles(path(), { 'theirs.py': 'import unittest' });
    assert.match(run(['suite', '-o', 'theirs.py']).stderr, /someone's work/);
  });
});
