import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { describeCell, explainStep } from '../../../src/engine/explain';
import { flatten, toRows } from '../../../src/engine/grid';
import { History } from '../../../src/engine/history';
import { Run } from '../../../src/engine/run';
import * as library from '../../../src/index';
import { known, WORKED } from '../../support/grids';
import { ring, slowStrip } from '../../support/workloads';

const { describeOutcome, getOverflowList, overflow, Queue, simulate } = library;

describe('overflow', () => {
  it('queues copies behind what the queue held, and leaves its grid alone', () => {
    const queue = new Queue();
    queue.enqueue('earlier');
    const frozen = Object.freeze(WORKED.grid.map((cells) => Object.freeze([...cells])));
    assert.equal(overflow(frozen, queue), 2);
    assert.deepEqual([...queue], ['earlier', ...WORKED.frames]);
  });

  it('counts rows towards its limit, since a narrow grid is mostly rows', () => {
    const column = Array.from({ length: 7073 }, (_, row) => [row < 3000 ? 1 : 0]);
    const queue = { enqueue: () => assert.fail('It began to queue') };
    assert.throws(() => overflow(column, queue), /rows of its grids/);
  });

  it('takes 11,095 steps on a tiny stack', () => {
    const script = `const { overflow, Queue } = require('./dist/index.js');
      console.log(overflow(${JSON.stringify(known('over 11,000 steps').grid)}, new Queue()))`;
    const output = execFileSync(process.execPath, ['--stack-size=100', '-e', script]);
    assert.equal(String(output).trim(), '11095');
  });

  const refusals = [
    [known('endless from the start').grid, {}, { outcome: 'cycle', start: 0, period: 2 }],
    [known('contested later').grid, {}, { outcome: 'contested', steps: 4, cell: [0, 5] }],
    [WORKED.grid, { maxSteps: 1 }, { outcome: 'limit', steps: 1 }],
    [slowStrip(512, 340), {}, { outcome: 'stable', message: /over 50,000,000 cells/ }],
  ];
  for (const [grid, options, error] of refusals) {
    it(`throws on ${error.outcome} that cannot be queued, with the queue as it was`, () => {
      const queue = new Queue();
      assert.throws(() => overflow(grid, queue, options), { name: 'OverflowError', ...error });
      assert.ok(queue.isEmpty());
    });
  }
});

describe('bad input', () => {
  const grids = {
    'no rows': [[], /\(0, 0\) is missing/],
    'no columns': [[[]], /\(0, 0\) is missing/],
    'a short row': [[[1, 2], [1]], /\(1, 1\) is missing/],
    'a long row': [[[1], [1, 2]], /\(1, 1\) is extra/],
    'a flat list': [[1, 2], /row 0 is not an array/],
    'a fraction': [[[1, 2.5]], /\(0, 1\) is 2.5/],
    'a string': [[['1']], /\(0, 0\) is of type string/],
    'an unsafe integer': [[[2 ** 53]], /\(0, 0\) is 9007199254740992/],
    'too many cells': [new Array(2049).fill(new Array(2048)), /4,194,304 cells/],
  };
  for (const [name, [grid, message]] of Object.entries(grids)) {
    it(`refuses ${name}`, () => {
      for (const call of [getOverflowList, simulate, (bad) => overflow(bad, new Queue())]) {
        assert.throws(() => call(grid), { name: 'InvalidGridError', message });
      }
    });
  }

  it('refuses options that are not options, but takes what parseGrid gives', () => {
    const parsed = library.parseGrid('# stop: takeover\n2 2\n2 2');
    assert.equal(simulate(parsed.grid, parsed).outcome, 'takeover');
    for (const options of [
      'takeover',
      100,
      null,
      ['takeover'],
      { takeover: true },
      { stop: 'stable', max_steps: 1 },
    ]) {
      assert.throws(() => simulate(parsed.grid, options), TypeError);
      assert.throws(() => overflow(parsed.grid, new Queue(), options), TypeError);
    }
  });

  it('refuses unknown options and frames', () => {
    assert.throws(() => simulate([[0]], { stop: 'soon' }), /not soon/);
    assert.throws(() => simulate([[0]], { maxSteps: -1 }), /not -1/);
    for (const step of [-1, 3, 0.5])
      assert.throws(() => simulate(WORKED.grid).frame(step), /0 to 2/);
  });
});

describe('Queue', () => {
  it('behaves like an array, through wrapping and growth', () => {
    const law = fc.property(
      fc.array(fc.option(fc.nat(), { freq: 3 }), { size: 'large' }),
      (moves) => {
        const [queue, model] = [new Queue(2), []];
        for (const item of moves) {
          if (item !== null) {
            queue.enqueue(item);
            model.push(item);
          } else if (model.length > 0) assert.equal(queue.dequeue(), model.shift());
          else assert.throws(() => queue.dequeue(), RangeError);
          assert.deepEqual([queue.length, queue.getFront()], [model.length, model[0]]);
          assert.ok(queue.capacity >= queue.length);
        }
      },
    );
    fc.assert(law, { seed: 1, numRuns: 30 });
  });
});

describe('a long run', () => {
  it('gives the same frames in any order as runs that stop there', () => {
    const grid = slowStrip(1024, 680);
    const { frame, steps } = simulate(grid);
    for (const step of [steps - 1, 77, 300_001, 150_000]) {
      assert.deepEqual(frame(step), simulate(grid, { maxSteps: step }).frame(step));
    }
  });

  it('gives frames before it is over, and a bounded history', () => {
    const start = flatten(ring(256));
    const history = new History(start);
    const run = new Run(start, {}, history.observe);
    assert.equal(run.advance(), undefined);
    const step = run.reached - 1;
    const early = toRows(run.frame(step));
    assert.equal(run.finish().period, 65_536);
    assert.deepEqual(toRows(run.frame(step)), early);
    assert.ok(history.samples.length <= 1024);
  });
});

describe('plain words', () => {
  const outcomes = {
    'worked overflow example 1': 'Stable after 2 steps (stop rule: stable)',
    'one row': 'Never ends: repeats every 2 steps from step 1 (stop rule: stable)',
    'contested later': 'Step 5 is undefined: cell (0, 5) would get both signs (stop rule: stable)',
    'takeover after one step': 'One side holds every item after 1 step (stop rule: takeover)',
  };
  for (const [name, words] of Object.entries(outcomes)) {
    it(words, () => assert.equal(describeOutcome(simulate(known(name).grid, known(name))), words));
  }

  it('says why a cell has its value', () => {
    const [start, second] = [WORKED.grid, WORKED.frames[0]].map(flatten);
    assert.equal(describeCell(start, [0, 0]), 'Cell (0, 0) overflows: 2 items, 2 neighbours');
    assert.equal(
      explainStep(start, [0, 1]),
      '−5: had 2, gained 3 from (0, 0), (0, 2) and (1, 1), and took their sign',
    );
    assert.equal(
      explainStep(second, [0, 1]),
      '0: had −5, overflowed into 3 neighbours, lost 2 surplus items',
    );
    assert.equal(
      explainStep(flatten(known('contested at once').grid), [0, 1]),
      'undefined: (0, 0) would make it positive and (0, 2) negative',
    );
  });
});
