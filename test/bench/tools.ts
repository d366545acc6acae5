import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { fromCondaForge, onPath } from '../../scripts/programs.mjs';

export const SCRATCH = 'out/bench/scratch';
export const RIGHT = 'test/fixtures/solutions/right/stable/plain.py';
export const PEERS = 'test/bench/peers';
const SEED = process.env.BENCH_SEED ?? '7';

// Where this is set, every Node process begins by parsing a bundle of certificates.
delete process.env.NODE_EXTRA_CA_CERTS;
mkdirSync(SCRATCH, { recursive: true });

const output = (program: string, args: string[]) =>
  execFileSync(program, args, { maxBuffer: 2 ** 28, stdio: ['ignore', 'pipe', 'pipe'] });

const hasNumPy = (path?: string) => path && spawnSync(path, ['-c', 'import numpy']).status === 0;
// The interpreter itself, since a version manager's shim would add to every timing.
export const PYTHON = hasNumPy(onPath('python3'))
  ? String(output('python3', ['-c', 'import sys; print(sys.executable)'])).trim()
  : fromCondaForge('python', ['python', 'numpy']);

export const json = (program: string, ...args: unknown[]) =>
  JSON.parse(String(output(program, args.map(String))));

/** One measurement from probe.ts, in a process of its own. */
export const probe = (...args: unknown[]) => json(process.execPath, 'out/bench/probe.js', ...args);

export function workload(kind: string, side: number) {
  const path = `${SCRATCH}/${kind}-${side}-${SEED}.grid`;
  if (!existsSync(path))
    writeFileSync(path, output(PYTHON, [`${PEERS}/workloads.py`, kind, `${side}`, SEED]));
  return path;
}

export function processSeconds(program: string, ...args: string[]) {
  const start = performance.now();
  output(program, args);
  return (performance.now() - start) / 1000;
}

/** Runs Node, whatever status it ends with, and gives its time and its own peak memory. */
export function measured(...args: string[]) {
  const start = performance.now();
  const run = spawnSync(process.execPath, ['--import', './test/bench/peak-memory.mjs', ...args], {
    maxBuffer: Infinity,
  });
  const seconds = (performance.now() - start) / 1000;
  return {
    ...run,
    seconds,
    megabytes: Number(String(run.stderr).trim().split('\n').at(-1)) / 1024,
  };
}

export const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The median of each measurement. They take turns, so a busy moment falls on all alike. */
export function inTurn(rounds: number, ...measurements: (() => number)[]) {
  const results = Array.from({ length: rounds }, () => measurements.map((measure) => measure()));
  return measurements.map((_, i) => median(results.map((round) => round[i])));
}

const figure = (value: number) =>
  Number(value.toPrecision(value < 10 ? 2 : 3)).toLocaleString('en');
export const ms = (seconds: number) => `${figure(seconds * 1000)} ms`;
export const ratio = (theirs: number, ours: number) => `${figure(theirs / ours)}×`;

export function table(title: string, ...columns: string[]) {
  const row = (...cells: unknown[]) => console.log(`| ${cells.join(' | ')} |`);
  console.log(`\n## ${title}\n`);
  row(...columns);
  row(...columns.map(() => '---'));
  return row;
}
