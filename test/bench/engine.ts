import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { Run } from '../../src/engine/run';
import { readGrid } from '../../src/format/read';
import { writeGrid } from '../../src/format/write';
import {
  json,
  measured,
  median,
  ms,
  PEERS,
  probe,
  PYTHON,
  ratio,
  SCRATCH,
  table,
  workload,
} from './tools';

const SIDES = process.env.BENCH_SIDES?.split(',').map(Number) ?? [256, 1030, 2048];
/** The peers cost the same every step, so a long run's time is scaled up from this many. */
const PEER_STEPS = 2000;

const CAPS = {
  wave: (side) => side - 30,
  'late wave': (side) => Math.min(400, side >> 1),
  chaos: () => 400,
  strip: () => 200,
  soup: () => 100_000,
  avalanche: () => 100_000,
  fuse: (side) => Math.min(200_000, side ** 2 / 4),
  ring: (side) => Math.min(200_000, side ** 2 / 4),
};

/** A wave once nearly every tile is busy: frame 1,000 at side 1030. */
function lateWave(side: number) {
  const path = `${SCRATCH}/late-wave.grid`;
  const start = readGrid(readFileSync(workload('wave', side), 'utf8')).grid;
  const run = new Run(start, { maxSteps: side - 30 });
  writeFileSync(path, writeGrid(run.frame(run.finish().steps), 'rows'));
  return path;
}

export function stepping() {
  const cPeer = `${SCRATCH}/c_peer`;
  execFileSync('cc', ['-O3', '-march=native', `${PEERS}/c_peer.c`, '-o', cPeer]);
  const row = table(
    'Stepping',
    'Grid',
    'Steps',
    'Time',
    'Against NumPy',
    'Against C',
    'Against NumPy, first run',
  );

  for (const side of SIDES) {
    for (const [kind, capOf] of Object.entries(CAPS)) {
      const file = kind === 'late wave' ? lateWave(side) : workload(kind, side);
      // The peers would go on past the end of a cycle.
      const whole = probe('stepping', file, capOf(side));
      const cap = whole.outcome === 'cycle' ? whole.steps - 1 : capOf(side);
      const peerCap = kind === 'fuse' || kind === 'ring' ? PEER_STEPS : cap;
      const rounds = Array.from({ length: 3 }, () => ({
        ours: probe('stepping', file, cap),
        numpy: json(PYTHON, `${PEERS}/numpy_peer.py`, file, peerCap),
        c: json(cPeer, file, whole.rows, whole.columns, peerCap),
      }));

      const [{ ours, numpy, c }] = rounds;
      const same = peerCap === cap ? ours : probe('stepping', file, peerCap);
      for (const peer of [numpy, c])
        assert.deepEqual([same.steps, same.items], [peer.steps, peer.items], file);

      const seconds = (who, key = 'seconds') =>
        median(rounds.map((round) => (round[who][key] * ours.steps) / round[who].steps));
      row(
        `${kind} ${side}`,
        ours.steps.toLocaleString('en'),
        ms(seconds('ours')),
        ratio(seconds('numpy'), seconds('ours')),
        ratio(seconds('c'), seconds('ours')),
        ratio(seconds('numpy'), seconds('ours', 'cold')),
      );
    }
  }
}

export function runs() {
  const row = table(
    'Whole runs',
    'Grid',
    'Outcome',
    'Steps',
    'Time',
    'Of which, finding the start',
    'Slowest seek',
    'Peak memory of the process',
  );
  const cases = [
    ['wave', 1024],
    ['wave', 2048],
    ['ring', 512],
    ['ring', 2048],
    ['fuse', 648],
    ['fuse', 2048],
    ['avalanche', 2048],
  ];
  for (const [kind, side] of cases) {
    const { stdout, megabytes } = measured(
      'out/bench/probe.js',
      'wholeRun',
      workload(kind, side),
      '30000000',
    );
    const run = JSON.parse(String(stdout));
    const searching = run.outcome === 'cycle' ? ms(run.searching) : '';
    row(
      `${kind} ${side}`,
      run.outcome,
      run.steps.toLocaleString('en'),
      ms(run.seconds),
      searching,
      ms(run.slowestSeek),
      `${Math.round(megabytes)} MB`,
    );
  }
}
