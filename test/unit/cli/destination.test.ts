import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  closeSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { eventually } from '../../support/eventually';
import { commandLine } from './program';

const GRID = '2 0\n0 0\n';
const SOLUTION = 'def overflow(grid, a_queue):\n    return 0\n';
const onUnix = process.platform === 'win32' ? it.skip : it;

describe('the files that commands write', () => {
  const cli = commandLine();
  const write = (name, text) => writeFileSync(cli.path(name), text);
  const read = (name) => readFileSync(cli.path(name), 'utf8');
  const exportTo = (name, format = 'json', options = {}) =>
    cli.run(['export', '-', '--to', format, '-o', name], GRID, options);
  const refuses = ({ status, stderr }, reason) => {
    assert.match(stderr, reason);
    assert.equal(status, 2);
  };

  for (const [name, text] of Object.entries({
    'a1_partd.py': SOLUTION,
    'A1.PY': '# Not begun\n',
    's.txt': SOLUTION,
    'test_course.py': 'import unittest\n',
    'class.zip': 'PK',
  })) {
    it(`never replace ${name}`, () => {
      write(name, text);
      refuses(exportTo(name, 'unittest'), /someone's work/);
      refuses(cli.run(['new', '3x3', '-o', name]), /someone's work/);
      assert.equal(read(name), text);
    });
  }

  it('replace an earlier test of their own', () => {
    for (let round = 0; round < 2; round++)
      assert.equal(exportTo('test_it.py', 'unittest').status, 0);
  });

  it('replace a long one too', () => {
    exportTo('test_long.py', 'unittest');
    write('test_long.py', read('test_long.py') + '#\n'.repeat(1e6));
    assert.equal(exportTo('test_long.py', 'unittest').status, 0);
  });

  it('never replace standard input', () => {
    write('s.grid', GRID);
    const input = openSync(cli.path('s.grid'), 'r');
    refuses(
      exportTo('s.grid', 'json', { input: undefined, stdio: [input] }),
      /what the command reads/,
    );
    closeSync(input);
    assert.equal(read('s.grid'), GRID);
  });

  it('never replace a read-only file', () => {
    write('locked.json', 'kept');
    chmodSync(cli.path('locked.json'), 0o444);
    refuses(exportTo('locked.json'), /read-only/);
    chmodSync(cli.path('locked.json'), 0o644);
    assert.equal(read('locked.json'), 'kept');
  });

  onUnix('add to a log that a device stands for', () => {
    write('log', 'first\n');
    const log = openSync(cli.path('log'), 'a');
    exportTo('/dev/stdout', 'json', { stdio: ['pipe', log, 'pipe'] });
    exportTo('/dev/fd/3', 'json', { stdio: ['pipe', 'pipe', 'pipe', log] });
    closeSync(log);
    assert.match(read('log'), /^first\n(\{[^{]*"outcome"[^{]*){2}$/);
  });

  onUnix('go through a link, whether or not its file is there yet', () => {
    symlinkSync('target.json', cli.path('link.json'));
    for (let round = 0; round < 2; round++) {
      exportTo('link.json');
      assert.ok(lstatSync(cli.path('link.json')).isSymbolicLink());
      assert.equal(JSON.parse(read('target.json')).steps, 1);
    }
  });

  onUnix('are left as they were by Ctrl+C, with no draft beside them', async () => {
    const wave = `${'3 '.repeat(1000)}\n`.repeat(1000);
    write('old.gif', 'kept');
    const files = readdirSync(cli.path());
    const hasDraft = () => readdirSync(cli.path()).length > files.length;
    for (const name of ['old.gif', 'new.gif']) {
      const child = cli.start(['export', '-', '--to', 'gif', '--steps', '0-200', '-o', name], wave);
      while (!hasDraft() && child.exitCode === null) await sleep(2);
      child.kill('SIGINT');
      assert.deepEqual(await once(child, 'exit'), [130, null]);
    }
    assert.deepEqual([readdirSync(cli.path()), read('old.gif')], [files, 'kept']);
  });

  onUnix('leave no draft when the command is killed', async () => {
    const files = readdirSync(cli.path());
    const wave = `${'3 '.repeat(1000)}\n`.repeat(1000);
    const child = cli.start(
      ['export', '-', '--to', 'gif', '--steps', '0-200', '-o', 'k.gif'],
      wave,
    );
    await eventually(() => readdirSync(cli.path()).length, files.length + 1);
    child.kill('SIGTERM');
    assert.deepEqual(await once(child, 'exit'), [null, 'SIGTERM']);
    assert.deepEqual(readdirSync(cli.path()), files);
  });

  onUnix('may have the longest name there is, and keep their permissions', () => {
    const name = `${'n'.repeat(250)}.json`;
    assert.equal(exportTo(name).status, 0);
    chmodSync(cli.path(name), 0o662);
    assert.equal(exportTo(name, 'text').status, 0);
    assert.match(read(name), /Stable after 1 step/);
    assert.equal(lstatSync(cli.path(name)).mode & 0o777, 0o662);
  });

  for (const command of [
    'run big.grid --json > out',
    'run big.grid > out',
    'list big.grid > out',
    'new 60x60 > out',
    'new 60x60 -o limited.grid',
    'export big.grid --to json > out',
    'suite > out',
  ]) {
    onUnix(`are not cut short in silence by a limit on their size: ${command}`, () => {
      write('big.grid', `${'0 '.repeat(60)}\n`.repeat(60));
      const limited = ['-c', `ulimit -f 3; "$0" "$1" ${command}`, process.execPath, cli.script()];
      refuses(spawnSync('sh', limited, { cwd: cli.path(), encoding: 'utf8' }), /file too large/);
    });
  }

  it('are left as they were when the disk fills up', function () {
    const onSmallDisk = (command, input = '') =>
      spawnSync(
        'unshare',
        [
          '-Urm',
          'sh',
          '-c',
          `mount -t tmpfs -o size=16k none "$0" && cd "$0" && ${command}`,
          cli.path('disk'),
          process.execPath,
          cli.script(),
        ],
        { input, encoding: 'utf8' },
      );
    mkdirSync(cli.path('disk'));
    if (onSmallDisk('true').status !== 0) this.skip(); // Only Linux lends a user a disk.
    const { stdout, stderr } = onSmallDisk(
      'echo kept > run.txt; "$1" "$2" export - --to text -o run.txt; echo $?; cat *',
      `${'0 '.repeat(100)}\n`.repeat(100),
    );
    assert.match(stderr, /run\.txt: no space left on device/);
    assert.equal(stdout.slice(0, 100), '2\nkept\n');
  });

  it('are made by new, under the stop rule that counted their steps', () => {
    const args = ['new', '4x5', '--steps', '3', '--stop', 'takeover', '--seed', '7'];
    assert.equal(cli.run([...args, '-o', 'new.grid']).status, 0);
    assert.equal(cli.run(args).stdout, read('new.grid'));
    const { steps, stop } = JSON.parse(cli.run(['run', 'new.grid', '--json']).stdout);
    assert.deepEqual([steps, stop], [3, 'takeover']);
    refuses(cli.run(['new', '2x2', '--steps', '50', '-o', 'new.grid']), /^Found no 2×2 grid/);
    refuses(cli.run(['new', '3000x3000']), /at most 4,194,304 cells/);
    assert.equal(cli.run(args).stdout, read('new.grid'));
  });
});
