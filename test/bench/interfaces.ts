import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { capacity } from '../../src/engine/rule';
import { simulate } from '../../src/index';
import {
  inTurn,
  json,
  measured,
  median,
  ms,
  PEERS,
  probe,
  processSeconds,
  PYTHON,
  ratio,
  RIGHT,
  SCRATCH,
  table,
  workload,
} from './tools';

const SMALL = 'examples/endless-game.grid';
const LOADTXT = `import sys, time, numpy
start = time.perf_counter(); numpy.loadtxt(sys.argv[1], dtype=numpy.int64); print(time.perf_counter() - start)`;

const cli =
  (...args: string[]) =>
  () =>
    processSeconds(process.execPath, 'dist/cli.js', ...args);

/** Random 5×6 boards whose overflowing cells are positive, and which settle. */
function smallBoards() {
  const size = { rows: 5, columns: 6 };
  const cell = (room) => fc.integer({ min: 1 - room, max: room });
  const line = (row) =>
    fc.tuple(
      ...Array.from({ length: size.columns }, (_, column) => cell(capacity(size, row, column))),
    );
  const boards = fc.noBias(fc.tuple(...Array.from({ length: size.rows }, (_, row) => line(row))));
  const path = `${SCRATCH}/small.json`;
  const sample = fc.sample(boards, { seed: 7, numRuns: 20_000 });
  writeFileSync(path, JSON.stringify(sample.filter((grid) => simulate(grid).outcome === 'stable')));
  return path;
}

export function interfaces() {
  const row = table('Library and command line', 'Task', 'Time', 'Peer', 'Against the peer');
  const race = (task, peer, ours, theirs) => {
    const [mine, other] = inTurn(5, ours, theirs);
    row(task, ms(mine), peer, ratio(other, mine));
  };

  const boards = smallBoards();
  const ours = () => probe('smallBoards', boards);
  const python = () => json(PYTHON, `${PEERS}/small_boards.py`, RIGHT, boards);
  assert.equal(ours().steps, python().steps);
  race(
    '`overflow` on some 20,000 5×6 boards',
    'plain Python',
    () => ours().seconds,
    () => python().seconds,
  );

  const file = workload('avalanche', 1024);
  const numpy = [PYTHON, `${PEERS}/numpy_peer.py`, file, 1_000_000];
  race(
    'Reading 1024×1024',
    '`numpy.loadtxt`',
    () => probe('reading', file).seconds,
    () => json(PYTHON, '-c', LOADTXT, file),
  );
  const soup = workload('soup', 1030);
  race(
    'File to last frame through the library, soup 1030',
    'NumPy, whole process',
    () => processSeconds(process.execPath, 'test/bench/library.cjs', soup),
    () => processSeconds(PYTHON, `${PEERS}/numpy_peer.py`, soup, '1000000'),
  );
  race('`run --json`, avalanche 1024', 'NumPy, whole process', cli('run', '--json', file), () =>
    processSeconds(...numpy.map(String)),
  );
  race('`run`, 5×6', 'an empty Node process', cli('run', SMALL), () =>
    processSeconds(process.execPath, '-e', ''),
  );
}

export function exporting() {
  const row = table('Exports, whole process', 'Format', '5×6, 18 frames', '120×160, 10 frames');
  for (const format of ['text', 'json', 'svg', 'gif', 'unittest']) {
    const to = ['--to', format, '-o', `${SCRATCH}/export`];
    const stop = format === 'unittest' ? ['--stop', 'takeover'] : [];
    const seconds = inTurn(
      3,
      cli('export', SMALL, ...to, ...stop),
      cli('export', 'examples/avalanche.grid', ...to, '--steps', '100-109'),
    );
    row(format, ...seconds.map(ms));
  }
}

/** The largest jobs that the limits allow, and the tools for teachers at ten times their usual size. */
export function extremes() {
  const row = table('Extremes, whole process', 'Task', 'Time', 'Peak memory');
  const full = `${SCRATCH}/full.grid`;
  writeFileSync(full, `${'4 '.repeat(2048)}\n`.repeat(2048));
  const line = `${SCRATCH}/line.grid`;
  writeFileSync(line, `${Number.MAX_SAFE_INTEGER}${' 4'.repeat(2048 ** 2 - 1)}\n`);
  const column = `${SCRATCH}/column.grid`;
  writeFileSync(column, '4\n'.repeat(2048 ** 2));
  const out = ['-o', `${SCRATCH}/export`];
  const command = (...args: string[]) => ['dist/cli.js', ...args];
  const exported = (file: string, format: string, ...args: string[]) =>
    command('export', file, '--to', format, '--stop', 'takeover', ...args, ...out);
  const narrow = `const { overflow, OverflowError } = require('./dist');
    const column = Array.from({ length: 7073 }, (_, row) => [row < 3000 ? 1 : 0]);
    require('node:assert').throws(() => overflow(column, { enqueue() {} }), OverflowError);`;
  const tasks = {
    'GIF of wave 2048, 59 frames': command(
      'export',
      workload('wave', 2048),
      '--to',
      'gif',
      '--steps',
      '1000-1058',
      ...out,
    ),
    '`list --json`, 2048×2048, every cell overflowing': command('list', '--json', full),
    '`list` of that grid': command('list', full),
    '`run` of that grid': command('run', full),
    'Text export of that grid': exported(full, 'text'),
    '`unittest` export of that grid': exported(full, 'unittest'),
    '`unittest` export of as many cells in one row, one of 16 digits': exported(line, 'unittest'),
    '`run` of as many cells in one column': command('run', column),
    '`overflow` on a 7,073×1 grid, refused': ['-e', narrow],
    '`new 4x5 --steps 3`': command('new', '4x5', '--steps', '3', '--seed', '7'),
    '`new 40x50 --steps 30`': command('new', '40x50', '--steps', '30', '--seed', '7'),
    '`suite`': command('suite', '--seed', '7'),
  };
  for (const [task, args] of Object.entries(tasks)) {
    const runs = Array.from({ length: 3 }, () => measured(...args));
    for (const { status, stderr } of runs) assert.equal(status, 0, String(stderr));
    const [seconds, megabytes] = ['seconds', 'megabytes'].map((key) =>
      median(runs.map((run) => run[key])),
    );
    row(task, ms(seconds), `${Math.round(megabytes)} MB`);
  }
}
