import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { capacity } from '../../src/engine/rule';
import { simulate } from '../../src/index';
import {
  inTurn,
  json,
  ms,
  PEERS,
  probe,
  processSeconds,
  PYTHON,
  ratio,
  SCRATCH,
  table,
  workload,
} from './tools';

const RIGHT = 'test/fixtures/solutions/right/stable/plain.py';
const HANGING = 'test/fixtures/solutions/wrong/endless_loop.py';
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
  race(
    '`simulate` and the last frame, avalanche 1024',
    'NumPy, stepping only',
    () => probe('library', file).seconds,
    () => json(...numpy).seconds,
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

export function checker() {
  const row = table('Checking', 'Task', 'Time');
  row('One right solution', ms(inTurn(3, cli('check', RIGHT))[0]));

  for (let i = 0; i < 40; i++)
    cpSync(i % 4 === 0 ? HANGING : RIGHT, `${SCRATCH}/class/${i}/a1_partd.py`);
  const start = performance.now();
  const { stdout } = spawnSync(process.execPath, [
    'dist/cli.js',
    'check',
    '--json',
    `${SCRATCH}/class`,
  ]);
  assert.equal(
    JSON.parse(String(stdout)).results.filter(({ verdict }) => verdict === 'pass').length,
    30,
  );
  row('A class of 40, 10 of them hanging', ms((performance.now() - start) / 1000));
}
