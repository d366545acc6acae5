import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import type { Verdict } from '../../src/check';
import { capacity } from '../../src/engine/rule';
import { simulate } from '../../src/index';
import { FRESH } from '../fixtures/solutions/labelled/fresh';
import { score, solutionOf } from '../fixtures/solutions/labelled/label';
import { zipOf } from '../unit/check/zips';
import {
  inTurn,
  json,
  median,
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
const PEAK_MEMORY = `data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))`;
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

/** `check` exits with 1 for a wrong solution, which `cli` would take for an error. */
function check(...args: string[]) {
  const start = performance.now();
  const command = [
    '--import',
    PEAK_MEMORY,
    'dist/cli.js',
    'check',
    '--json',
    '--python',
    PYTHON,
    ...args,
  ];
  const { stdout, stderr } = spawnSync(process.execPath, command, { maxBuffer: Infinity });
  const results: Verdict[] = JSON.parse(String(stdout)).results;
  const megabytes = Number(/\d+\s*$/.exec(String(stderr))) / 1024;
  return { results, megabytes, seconds: (performance.now() - start) / 1000 };
}

export async function checker() {
  const fresh = FRESH.map((labelled) => {
    const { source, stop } = solutionOf(labelled);
    writeFileSync(`${SCRATCH}/labelled.py`, source);
    const { results, seconds } = check(`${SCRATCH}/labelled.py`, '--stop', stop);
    return { seconds, scores: score(labelled, results[0]) };
  });
  const scores = fresh.flatMap(({ scores }) => scores);
  const broken = scores.filter(({ broken }) => broken);
  const share = table(
    `The report on ${fresh.length} wrong solutions, model-labelled`,
    'Measure',
    'Checks',
  );
  for (const measure of ['reported', 'rightLine', 'editedLine', 'trueCause', 'falseCause']) {
    share(measure, `${broken.filter((one) => one[measure]).length} of ${broken.length}`);
  }
  share('sound, but reported', scores.length - broken.length);

  const row = table('Checking', 'Task', 'Time');
  const time = (task: string, ...args: string[]) =>
    row(task, ms(inTurn(3, () => check(...args).seconds)[0]));
  time('One right solution', RIGHT);
  time(
    'One that is right under the other stop rule',
    'test/fixtures/solutions/right/takeover/in_place.py',
  );
  time('The report on one that hangs', HANGING);
  const times = fresh.map(({ seconds }) => seconds);
  row(`The report on a wrong one: median of ${times.length}`, ms(median(times)));
  row('The slowest of those', ms(Math.max(...times)));

  for (let i = 0; i < 40; i++)
    cpSync(i % 4 === 0 ? HANGING : RIGHT, `${SCRATCH}/class/${i}/a1_partd.py`);
  const { results, seconds } = check(`${SCRATCH}/class`);
  assert.equal(results.filter(({ verdict }) => verdict === 'pass').length, 30);
  row('A class of 40, 10 of them hanging', ms(seconds));
  await marking();
}

/** A zip of zips as a learning system delivers it, in which every fourth solution is wrong. */
export async function marking() {
  const row = table('Marking, with a CSV and a report', 'Students', 'Time', 'Peak memory of Node');
  const solutions = FRESH.map(solutionOf).filter(({ stop }) => stop === 'takeover');
  const [zip, report] = [`${SCRATCH}/class.zip`, `${SCRATCH}/report`];
  for (const size of [48, 200]) {
    const students = {};
    for (let i = 0; i < size; i++) {
      const { right, source } = solutions[(i >> 2) % solutions.length];
      const files = { 'a1/a1_partd.py': i % 4 === 0 ? source : right };
      students[`student_${1000 + i}_a1.zip`] = await zipOf(files);
    }
    writeFileSync(zip, await zipOf(students));
    rmSync(report, { recursive: true, force: true });
    const outputs = ['--csv', `${SCRATCH}/marks.csv`, '--report', report];
    const { results, seconds, megabytes } = check(zip, '--stop', 'takeover', ...outputs);
    assert.equal(results.filter(({ verdict }) => verdict === 'pass').length, size * 0.75);
    assert.equal(readdirSync(report).length, size + 1);
    row(size, ms(seconds), `${Math.round(megabytes)} MB`);
  }
}
