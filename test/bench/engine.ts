import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { json, median, ms, PEERS, probe, PYTHON, ratio, SCRATCH, table, workload } from './tools';

const SIDES = process.env.BENCH_SIDES?.split(',').map(Number) ?? [256, 1000, 1024, 2048];
/** The peers cost the same every step, so a long run's time is scaled up from this many. */
const PEER_STEPS = 2000;

/** Each cap is below the step at which an endless grid first repeats. */
const CAPS = {
  wave: (side) => Math.min(1000, side - 24) * Math.max(1, side / 1024),
  soup: () => 100_000,
  avalanche: () => 100_000,
  fuse: (side) => Math.min(200_000, side ** 2 / 4),
  ring: (side) => Math.min(200_000, side ** 2 / 4),
};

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
      const file = workload(kind, side);
      const cap = capOf(side);
      const peerCap = kind === 'fuse' || kind === 'ring' ? PEER_STEPS : cap;
      const rounds = Array.from({ length: 3 }, () => ({
        ours: probe('stepping', file, cap),
        numpy: json(PYTHON, `${PEERS}/numpy_peer.py`, file, peerCap),
        c: json(cPeer, file, side, peerCap),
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
    const run = probe('wholeRun', workload(kind, side), 30_000_000);
    const searching = run.outcome === 'cycle' ? ms(run.searching) : '';
    row(
      `${kind} ${side}`,
      run.outcome,
      run.steps.toLocaleString('en'),
      ms(run.seconds),
      searching,
      ms(run.slowestSeek),
      `${Math.round(run.megabytes)} MB`,
    );
  }
}
