import assert from 'node:assert/strict';
import { cpSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import type { Verdict } from '../../src/check';
import { FRESH } from '../fixtures/solutions/labelled/fresh';
import { score, solutionOf } from '../fixtures/solutions/labelled/label';
import { TUNING } from '../fixtures/solutions/labelled/tuning';
import { zipOf } from '../unit/check/zips';
import { inTurn, measured, median, ms, PYTHON, RIGHT, SCRATCH, table } from './tools';

const SOLUTIONS = 'test/fixtures/solutions';
const HANGING = `${SOLUTIONS}/wrong/endless_loop.py`;
/** Another build's cli.js, to time in turn with this one. */
const BASELINE = process.env.BENCH_BASELINE;

function checkWith(cli: string, ...args: string[]) {
  const run = measured(cli, 'check', '--json', '--python', PYTHON, ...args);
  return { ...run, results: JSON.parse(String(run.stdout)).results as Verdict[] };
}

const check = (...args: string[]) => checkWith('dist/cli.js', ...args);

export function checker() {
  const all = [...TUNING, ...FRESH].map((labelled) => {
    const { source, stop } = solutionOf(labelled);
    writeFileSync(`${SCRATCH}/labelled.py`, source);
    const { results, seconds } = check(`${SCRATCH}/labelled.py`, '--stop', stop);
    return { seconds, scores: score(labelled, results[0]) };
  });
  const scores = all.flatMap(({ scores }) => scores);
  const broken = scores.filter(({ broken }) => broken);
  const share = table(
    `The report on ${all.length} wrong solutions, model-labelled`,
    'Measure',
    'Checks',
  );
  for (const measure of [
    'reported',
    'rightLine',
    'editedLine',
    'isAtFault',
    'trueCause',
    'falseCause',
  ]) {
    share(measure, `${broken.filter((one) => one[measure]).length} of ${broken.length}`);
  }
  share('sound, but reported', scores.length - broken.length);

  const row = table('Checking', 'Task', 'Time', "Share of the baseline's");
  const time = (task: string, rounds: number, ...args: string[]) => {
    const builds = BASELINE ? ['dist/cli.js', BASELINE] : ['dist/cli.js'];
    const [own, other] = inTurn(
      rounds,
      ...builds.map((cli) => () => checkWith(cli, ...args).seconds),
    );
    row(task, ms(own), other ? (own / other).toFixed(2) : '');
  };
  time('One right solution', 5, RIGHT);
  time('One wrong solution', 5, `${SOLUTIONS}/wrong/neighbours_together.py`);
  time('One that is right under the other stop rule', 3, `${SOLUTIONS}/right/takeover/in_place.py`);
  time('One that hangs', 3, HANGING);
  const times = all.map(({ seconds }) => seconds);
  row(`The labelled ones: median of ${times.length}`, ms(median(times)), '');
  row('The slowest of those', ms(Math.max(...times)), '');

  for (let i = 0; i < 40; i++) {
    cpSync(i % 4 === 0 ? HANGING : RIGHT, `${SCRATCH}/class/${i}/a1_partd.py`);
  }
  const { results } = check(`${SCRATCH}/class`);
  assert.equal(results.filter(({ verdict }) => verdict === 'pass').length, 30);
  time('A class of 40, 10 of them hanging', 1, `${SCRATCH}/class`);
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
