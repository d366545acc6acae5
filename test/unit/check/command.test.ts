import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import './support';
import { findDefinitions, findSubmissions, solutionsFor, type Verdict } from '../../../src/check';
import { commandLine } from '../cli/program';
import { scratchFolder } from '../cli/scratch';
import {
  assertCleared,
  type Files,
  fixture,
  leavingTraces,
  RIGHT,
  tracesIn,
  writeFiles,
} from './support';

const EMPTY_LIST = RIGHT.replace('cells or None', 'cells');
const onPosix = process.platform === 'win32' ? it.skip : it;

describe('finding submissions', () => {
  const scratch = scratchFolder();
  const find = async (name: string, files: Files) => {
    const folder = join(scratch(), name);
    writeFiles(folder, files);
    const all = await findSubmissions([folder, folder]);
    return all.map(({ path, found }) => `${relative(folder, path)}${found ? '' : ' (none)'}`);
  };

  it('finds solutions by name or by their def, and the folders that have none', async () => {
    const found = await find('class [a]', {
      's10/src/deep/a1_partd.py': '',
      's2/mine.py': `\uFEFFdef overflow(grid, queue): pass`,
      's2/test_mine.py': 'from mine import overflow\n    def overflow(self): pass',
      's3/notes.txt': RIGHT,
      's3/venv/lib/other.py': RIGHT,
      'loose.py': RIGHT,
      '__MACOSX/s2/a1_partd.py': '',
      '.git/a1_partd.py': '',
    });
    const deep = join('s10', 'src', 'deep', 'a1_partd.py');
    assert.deepEqual(found, ['loose.py', join('s2', 'mine.py'), 's3 (none)', deep]);
  });

  it('finds a solution despite capitals in its name or a space in its def', async () => {
    const files = { 'a/A1_PartD.py': '', 'b/mine.py': 'def overflow (grid, queue): pass' };
    assert.deepEqual(await find('spelling', files), [
      join('a', 'A1_PartD.py'),
      join('b', 'mine.py'),
    ]);
  });

  it('skips a Python environment of any name, but not a student who works in one', async () => {
    const found = await find('environments', {
      'a/a1_partd.py': '',
      'a/env/pyvenv.cfg': '',
      'a/env/lib/other.py': RIGHT,
      'b/a1_partd.py': '',
      'b/pyvenv.cfg': '',
      'marking/pyvenv.cfg': '',
    });
    assert.deepEqual(found, [join('a', 'a1_partd.py'), join('b', 'a1_partd.py')]);
  });

  it("does not take the folders of one student's project for students", async () => {
    assert.deepEqual(await find('own', { 'a1_partd.py': '', 'docs/a.txt': '' }), ['a1_partd.py']);
  });

  it('finds a half-finished or misspelt file, but not a helper that a solution imports', async () => {
    const found = await find('unfinished', {
      'a/mine.py': 'def get_overflow_list(grid): pass',
      'b/mine.py': 'def overFlow(grid, queue): pass',
      'c/mine.py': 'from cells import *\ndef overflow(grid, queue): pass',
      'c/cells.py': 'def get_overflow_list(grid): pass',
      'd/game.py': 'def is_overflow(cell): pass',
    });
    assert.deepEqual(found, [...['a', 'b', 'c'].map((name) => join(name, 'mine.py')), 'd (none)']);
  });

  it('finds the solution that is meant by the file in front', async () => {
    const folder = join(scratch(), 'in front');
    writeFiles(folder, {
      'a1_partd.py': '',
      'mytry.py': 'import helper\ndef overflow(grid, queue): pass',
      'helper.py': 'def get_overflow_list(grid): pass',
      'typo.py': 'def overfow(grid, queue): pass',
      'other.py': '',
    });
    const meant = async (name: string) =>
      (await solutionsFor(join(folder, name))).map((path) => relative(folder, path));
    assert.deepEqual(await meant('mytry.py'), ['mytry.py']);
    assert.deepEqual(await meant('helper.py'), ['mytry.py']);
    assert.deepEqual(await meant('typo.py'), ['typo.py']);
    assert.deepEqual(await meant('other.py'), ['a1_partd.py', 'mytry.py', 'typo.py']);
  });

  it('finds the line of each def, and prefers the right spelling to a near one', () => {
    const source =
      'def overflows(c): pass\r\ndef getOverflowLst(g): pass\r\n\r\ndef overflow (g, q):';
    assert.deepEqual(findDefinitions(source), [
      { name: 'get_overflow_list', spelt: 'getOverflowLst', line: 2 },
      { name: 'overflow', spelt: 'overflow', line: 4 },
    ]);
  });

  it('reports a folder with nothing in it to check', async () => {
    assert.deepEqual(await find('bare', { 'a.txt': '' }), [' (none)']);
  });
});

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
    assert.match(stdout, /Cause: Cells are emptied one at a time/);
    assert.match(stdout, /mine\.py:21: grid\[i\]\[j\] = 0\n +Line 21 set \(1, 1\) from 3 to 0/);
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
    assert.equal(rows[0], 'file,verdict,message,grid,stop,notes');
    assert.match(rows[2], /a1_partd\.py,fail,"On .*","\[\[0,0\],\[0,0\]\]",stable,$/);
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
      const record = path(signal);
      writeFiles(path(), { 'waits.py': `${leavingTraces(record)}child.wait()` });
      const child = start(['check', 'waits.py'], '');
      await tracesIn(record);
      child.kill(signal);
      assert.deepEqual(await once(child, 'exit'), [status, null]);
      await assertCleared(record);
    });
  }
});
