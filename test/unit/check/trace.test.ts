import assert from 'node:assert/strict';
import { fixture, rightAfter, submissions } from './support';
import { compareSolution, failedChecks, type Trace, traceSolution } from '../../../src/check';
import { MAX_MOMENTS } from '../../../src/check/limits';
import { overlapTests, under } from './quickly';

const STABLE = under('stable');
const TWO_STEPS = [
  [2, 1],
  [0, 0],
];

function gridAt({ grid, moments }: Trace, moment: number) {
  const values = grid.flat();
  for (const { changes = [] } of moments.slice(0, moment + 1)) {
    for (const [index, value] of changes) values[index] = value;
  }
  return values;
}

describe('tracing a solution', () => {
  overlapTests();
  const submit = submissions();
  const traceFailure = async (file: string, grid: number[][]) => {
    const [failure] = failedChecks((await compareSolution(file, grid, STABLE)).checks);
    return { failure, trace: await traceSolution(file, failure, STABLE) };
  };

  it('follows the copy that it works on, with its calls and what it prints', async () => {
    const file = submit(rightAfter('print("depth", len(a_queue))'));
    const trace = await traceSolution(file, { grid: TWO_STEPS }, STABLE);
    const { moments, calls } = trace;
    assert.deepEqual(JSON.parse(JSON.stringify(trace)), trace);
    assert.deepEqual([trace.files, trace.blamed, trace.cutShort], [[file], 0, false]);
    assert.deepEqual(
      moments.flatMap(({ changes }, index) => (changes ? [gridAt(trace, index).join('')] : [])),
      ['0100', '0110', '0210', '0010', '0011', '1011'],
    );
    assert.equal(moments.map(({ printed }) => printed).join(''), 'depth 0\ndepth 1\ndepth 2\n');
    const recursion = calls.filter(({ name }) => name === 'overflow');
    assert.deepEqual(
      recursion.map(({ returned }) => returned?.value),
      ['2', '1', '0'],
    );
    assert.equal(calls[recursion[2].caller ?? NaN], recursion[1]);
    assert.equal(recursion[1].arguments[0], '[[0, 2], [1, 0]]');
    assert.equal(recursion[0].returned?.moment, moments.length - 1);
  });

  it('opens at the blamed line, just after its write', async () => {
    const { failure, trace } = await traceFailure(
      fixture('wrong/neighbours_together.py'),
      JSON.parse('[[0,0],[2,2]]'),
    );
    assert.equal(trace.moments[trace.blamed].line, failure.line);
    assert.deepEqual([gridAt(trace, trace.blamed - 1)[3], gridAt(trace, trace.blamed)[3]], [3, 0]);
  });

  it('reaches a fault that comes late in a long run, by leaving out the start', async () => {
    const fuse = [[...Array(30).fill(2), 0], Array(31).fill(0)];
    const { failure, trace } = await traceFailure(fixture('wrong/gives_up.py'), fuse);
    const { file, line, queued } = trace.moments[trace.blamed];
    assert.deepEqual([trace.files[file], line, queued], [failure.file, 7, 20]);
    assert.deepEqual(gridAt(trace, trace.blamed), failure.frames[19]?.flat());
    assert.ok(trace.cutShort);
  });

  it('cuts an endless loop short', async () => {
    const file = submit(rightAfter('while True:', '    grid[0][0] += 1'));
    const { moments, cutShort } = await traceSolution(file, { grid: TWO_STEPS }, STABLE);
    assert.ok(cutShort && moments.length > 1000 && moments.length <= MAX_MOMENTS);
  });
});
