import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CHECK_IDS, type Verdict } from '../../../src/check';
import { commandLine } from '../cli/program';
import {
  announcing,
  assertCleared,
  awaitAnnouncement,
  fixture,
  RIGHT,
  writeFiles,
} from './support';

const EMPTY_LIST = RIGHT.replace('cells or None', 'cells');
const onPosix = process.platform === 'win32' ? it.skip : it;

describe('overflow-grid check', () => {
  const { path, run, start } = commandLine();

  it('exits with 0 for a pass, under the stop rule of the flag', () => {
    const file = fixture('right/takeover/in_place.py');
    const { status, stdout } = run(['check', file, '--stop', 'takeover']);
    assert.match(stdout, /^pass .*in_place\.py\n +Right on all [\d,]+ grids.*takeover/);
    assert.equal(status, 0);
  });

  it('offers the other stop rule', () => {
    const { status, stdout } = run(['check', fixture('right/takeover/in_place.py')]);
    assert.match(stdout, /passes under takeover[^]*--stop takeover/);
    assert.equal(status, 1);
  });

  it('prints the checklist, and for a failure the frames, the cause and the line', () => {
    writeFiles(path(), { 'mine.py': readFileSync(fixture('wrong/neighbours_together.py')) });
    const { stdout } = run(['check', 'mine.py']);
    assert.match(stdout, /^ +pass +step +Takes a step\n +fail +touching /m);
    assert.match(stdout, /Right +Solution\n +Step 1 +1 {2}1 +1 {2}1\n +1 {2}1 +1 {2}0\*\n/);
    assert.match(
      stdout,
      /\* marks a cell.*\s+Your code: empties the overflowing cells one at a time\.\s+The rule: /,
    );
    assert.match(
      stdout,
      /mine\.py:21: `grid\[i\]\[j\] = 0`\n.* was 2\. Line 23 made it 3\. Line 21 made it 0\./,
    );
    assert.match(
      stdout,
      /1 fails, 6 pass, 1 not required \(stop rule: stable\)[^]*^ +not required +grid /m,
    );
    assert.equal(stdout.match(/stop rule/g)?.length, 1);
  });

  it("checks on one grid, under the file's stop rule unless the flag names another", () => {
    writeFiles(path(), { 'one.grid': '# stop: takeover\n2 0\n0 0', 'endless.grid': '2 2\n2 2' });
    const check = (...args: string[]) =>
      run(['check', fixture('right/takeover/in_place.py'), '--json', '--grid', ...args]);
    assert.equal(check('one.grid').status, 0);
    const [{ grid, checks }] = JSON.parse(check('one.grid', '--stop', 'stable').stdout).results;
    assert.deepEqual([String(grid), checks[3].cause], ['2,0,0,0', 'other-rule']);
    const refused = check('endless.grid');
    assert.match(refused.stderr, /^endless\.grid: .*Never ends/);
    assert.equal(refused.status, 2);
  });

  it('gives each submission its own verdict, as JSON and as CSV', () => {
    writeFiles(path('class'), {
      's1/a1_partd.py': 'import os, shutil\nshutil.rmtree(os.getcwd())\nos._exit(0)',
      's2/a1_partd.py': EMPTY_LIST,
      's3/essay.txt': '',
      's4/a1_partd.py': RIGHT,
    });
    const { status, stdout, stderr } = run(['check', 'class', '--json', '--csv', 'marks.csv']);
    const results: Verdict[] = JSON.parse(stdout).results;
    assert.deepEqual(
      results.map(({ verdict }) => verdict),
      ['error', 'fail', 'error', 'pass'],
    );
    assert.equal(results[2].file, join('class', 's3'));
    assert.match(stdout, /"grid":\[\[0,0\],\[0,0\]\]/);
    assert.match(stderr, /\[4\/4\]/);
    assert.equal(status, 1);
    const rows = readFileSync(path('marks.csv'), 'utf8').trimEnd().split('\n');
    assert.equal(rows.length, 5);
    assert.equal(
      rows[0],
      `\uFEFFfile,verdict,message,grid,stop,notes,${CHECK_IDS.map((id) => `check_${id}`)},passed,causes,student,student_id`,
    );
    assert.match(
      rows[2],
      /a1_partd\.py,fail,"On .*","\[\[0,0\],\[0,0\]\]",stable,".*",fail,(\w+,){7}\d,empty-list,s2,$/,
    );
  });

  onPosix("keeps a student's text from acting as a formula or a terminal command", () => {
    const name = '=cmd\x1b[2J.py';
    writeFiles(path(), { [name]: '', 'b.py': '' });
    const { stdout, stderr } = run(['check', name, 'b.py', '--csv', 'names.csv']);
    assert.match(readFileSync(path('names.csv'), 'utf8'), /^'=cmd\\u001b\[2J\.py,error/m);
    assert.match(stdout, /0 passed, 0 failed, 2 errors/);
    assert.ok(!(stdout + stderr).includes('\x1b'));
  });

  for (const [args, says] of [
    [['absent.py'], /absent\.py: no such file/],
    [['.', '--stop', 'never'], /stable, takeover/],
    [['.', '--csv', 'absent/marks.csv'], /marks\.csv: no such file/],
    [['.', '--csv', 'solution.py'], /such as marks\.csv/],
    [['absent/*'], /absent.\*: no such file/],
  ] as const) {
    it(`refuses ${args.join(' ')}`, () => {
      const { status, stdout, stderr } = run(['check', ...args]);
      assert.match(stderr, says);
      assert.deepEqual([status, stdout], [2, '']);
    });
  }

  for (const [signal, status] of [
    ['SIGINT', 130],
    ['SIGTERM', 143],
  ] as const) {
    onPosix(`leaves nothing behind on ${signal}`, async () => {
      const name = randomUUID();
      writeFiles(path(), { 'waits.py': `${announcing(name)}threading.Event().wait()` });
      const child = start(['check', 'waits.py'], '');
      const running = await awaitAnnouncement(name);
      child.kill(signal);
      assert.deepEqual(await once(child, 'exit'), [status, null]);
      assertCleared(running);
    });
  }
});
