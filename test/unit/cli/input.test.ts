import assert from 'node:assert/strict';
import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { version } from '../../../package.json';
import expected from '../../fixtures/files/expected.json';
import { commandLine } from './program';

const FILES = join(__dirname, '../../fixtures/files');

const CAUSES: Record<string, RegExp> = {
  'this row is one cell short': /1 cell short/,
  'the letter O is not a number': /"O" is not a number/,
  'a cell holds a whole number of items': /whole number of items/,
  'the value is past the limit': /past the limit/,
  'a second grid starts here': /second grid starts here/,
  'this is a list of grids': /list of grids/,
  'NumPy left cells out when printing': /left out/,
  'this is code, not written-out numbers': /This is code/,
  'there is no grid outside comments': /no grid outside/,
  'there is no grid': /no grid$/m,
  'this could be a row of zeros or a gap': /row of zeros or a gap/,
  'the stop rules are stable and takeover': /stable and takeover/,
};

describe('what the command line is given', () => {
  const cli = commandLine();

  for (const [name, answer] of Object.entries(expected)) {
    it(`${'grid' in answer ? 'reads' : 'refuses'} ${name}`, () => {
      const file = join(FILES, name);
      const { status, stdout, stderr } = cli.run(['run', file, '--max-steps', '0', '--json']);
      if ('grid' in answer) {
        const { last, stop } = JSON.parse(stdout);
        assert.deepEqual(
          [status, last, stop],
          [0, answer.grid, 'stop' in answer ? answer.stop : 'stable'],
        );
        assert.match(stderr, /Read a 3×4 grid/);
      } else {
        assert.deepEqual([status, stdout], [2, '']);
        assert.match(
          stderr.replace(file, 'FILE'),
          new RegExp(`^FILE:${'line' in answer ? answer.line : '\\d+'}:\\d+: `),
        );
        assert.match(stderr, CAUSES[answer.cause]);
      }
    });
  }

  it('honours a byte-order mark on standard input', () => {
    const bigEndian = Buffer.from('\ufeff2 −1\n0 0', 'utf16le').swap16();
    assert.deepEqual(JSON.parse(cli.run(['list', '-', '--json'], bigEndian).stdout), {
      cells: [[0, 0]],
    });
  });

  it('says what it passed over', () => {
    const { stdout } = cli.run(['list', '-'], 'Lab 4\n,0\n0,1\nThe end');
    assert.match(
      stdout,
      /^Read a 1×1 grid from <stdin>, without 2 lines of other text and its labels/,
    );
  });

  it('counts no line twice', () => {
    const { stdout } = cli.run(['list', '-'], '{"grid": [[1]], "name": "one"}');
    assert.match(stdout, /^Read a 1×1 grid from <stdin>, without the text beside it\n/);
  });

  it('names a byte that is not UTF-8 in a row, and passes over one in a title', () => {
    const run = (text: string) => cli.run(['list', '-'], Buffer.from(text, 'latin1'));
    assert.match(run('2 \x961\n0 3').stderr, /^<stdin>:1:3: .* not UTF-8/);
    assert.match(run('Caf\xe9\n2 1\n0 3').stdout, /^Read a 2×2 grid/);
  });

  it('refuses a missing file, a folder and too many bytes', () => {
    writeFileSync(cli.path('huge.grid'), '');
    truncateSync(cli.path('huge.grid'), 2 ** 25 + 1);
    const refusals: [string, RegExp, Buffer?][] = [
      ['absent.grid', /^absent.grid: no such file/],
      ['.', /^\.: this is a folder/],
      ['huge.grid', /^huge.grid:1:1: .*32 MiB/],
      ['-', /^<stdin>:1:1: .*32 MiB/, Buffer.alloc(2 ** 25 + 1)],
    ];
    for (const [file, message, input] of refusals) {
      const { status, stderr } = cli.run(['list', file], input);
      assert.equal(status, 2);
      assert.match(stderr, message);
    }
  });

  it('ends with status 2 on bad usage', () => {
    for (const line of [
      '',
      'walk -',
      'run',
      'run - --stop never',
      'run - --max-steps 1.5',
      'export -',
      'export - --to text --steps 3-1',
    ]) {
      const { status, stdout, stderr } = cli.run(line.split(' ').filter(Boolean), '1');
      assert.deepEqual([status, stdout], [2, ''], line);
      assert.match(stderr, /usage/i);
    }
  });

  it('gives its version, and help with examples', () => {
    assert.equal(cli.run(['--version']).stdout, `${version}\n`);
    for (const command of [[], ['list'], ['run'], ['export']]) {
      const { status, stdout } = cli.run([...command, '--help']);
      assert.equal(status, 0);
      assert.match(stdout, /Examples:\n {2}overflow-grid /);
    }
  });
});
