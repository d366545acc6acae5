import assert from 'node:assert/strict';
import fc from 'fast-check';
import { contestedCells, explainStep, findContestingNeighbours } from '../../../src/engine/explain';
import { flatten } from '../../../src/engine/grid';
import { History } from '../../../src/engine/history';
import { capacity, getOverflowList, overflowingCells } from '../../../src/engine/rule';
import { Run } from '../../../src/engine/run';
import { simulate } from '../../../src/engine/simulate';
import { signed } from '../../../src/engine/humanize';
import { naiveList, naiveRun, naiveStep } from '../../support/reference';

const short = fc.integer({ min: 1, max: 6 });
const long = fc.constantFrom(31, 32, 33, 63, 64, 65);
const smallSizes = fc.tuple(short, short);
const sizes = fc.oneof(smallSizes, fc.tuple(short, long), fc.tuple(long, short));

/** Mostly resting cells, near enough to full that a few sparks travel. */
const gridsOf = (size, sparkSigns = [[1], [-1], [1, -1]]) =>
  fc
    .tuple(size, fc.constantFrom(...sparkSigns), fc.integer({ min: 0, max: 3 }), fc.gen())
    .map(([[rows, columns], signs, slack, pick]) => {
      const random = (min, max) => pick(fc.noBias, fc.integer({ min, max }));
      const grid = Array.from({ length: rows }, (_, r) =>
        Array.from({ length: columns }, (_, c) => {
          const items =
            capacity({ rows, columns }, r, c) - 1 - (random(0, 2) ? 0 : random(0, slack));
          return Math.max(items, 0) * (random(0, 1) ? 1 : -1) || 0;
        }),
      );
      for (let spark = random(1, 4); spark > 0; spark--) {
        grid[random(0, rows - 1)][random(0, columns - 1)] =
          random(2, 9) * signs[spark % signs.length];
      }
      return grid;
    });

const anyGrid = fc.noShrink(gridsOf(sizes));
const oneSided = fc.noShrink(gridsOf(sizes, [[1], [-1]]));
const stops = fc.constantFrom('stable', 'takeover');

const holds = (numRuns, ...property) =>
  fc.assert(fc.property(...property), { seed: 2027, numRuns });

const mapCells = (grid, change) => grid.map((cells) => cells.map((value) => change(value) || 0));
const sum = (values) => values.reduce((total, value) => total + value, 0);
const firstFrames = (grid) => {
  const { steps, frame } = simulate(grid, { maxSteps: 12 });
  return Array.from({ length: steps + 1 }, (_, step) => frame(step));
};
const afterOneStep = (grid) => firstFrames(grid)[1];

function agreesWithReference(grid, stop, maxSteps) {
  const expected = naiveRun(grid, stop, maxSteps);
  const { outcome, steps } = expected.result;
  const { frame, ...result } = simulate(grid, {
    stop,
    maxSteps: outcome === 'cycle' ? 3 * steps : maxSteps,
  });
  if (outcome !== 'limit' || result.outcome !== 'limit') assert.deepEqual(result, expected.result);
  assert.equal(result.steps, steps);
  expected.frames.forEach((each, step) => assert.deepEqual(frame(step), each));
  return outcome;
}

describe('the engine', function () {
  this.timeout(60_000);

  it('agrees with the naive rule on every outcome and frame', () => {
    const seen = new Set();
    holds(700, anyGrid, stops, fc.integer({ min: 0, max: 90 }), (grid, stop, maxSteps) => {
      assert.deepEqual(getOverflowList(grid) ?? [], naiveList(grid));
      seen.add(agreesWithReference(grid, stop, maxSteps));
    });
    assert.deepEqual([...seen].sort(), ['contested', 'cycle', 'limit', 'stable', 'takeover']);
  });

  it('lists the cells of a large grid in batches, wherever in a row a batch ends', () => {
    for (const columns of [1, 2, 3, 64, 65, 4095, 4096, 4097, 9000]) {
      const grid = Array.from({ length: Math.ceil(9000 / columns) }, (_, r) =>
        Array.from({ length: columns }, (_, c) => ((r * 3 + c * c) % 9) - 4),
      );
      assert.deepEqual([...overflowingCells(flatten(grid))], naiveList(grid));
    }
  });

  it('names the side that took over', () => {
    const winners = new Set();
    holds(200, oneSided, (grid) => {
      const run = new Run(flatten(grid), { stop: 'takeover', maxSteps: 90 });
      const { outcome, steps } = run.finish();
      const side = [...run.frame(steps).values].some((value) => value > 0)
        ? 'positive'
        : 'negative';
      if (outcome !== 'takeover') return;
      assert.match(run.summary, new RegExp(`^The ${side} side holds every item`));
      winners.add(side);
    });
    assert.equal(winners.size, 2);
  });

  it('finds every contested cell', () => {
    let most = 0;
    holds(300, anyGrid, (grid) => {
      const flat = flatten(grid);
      const cells = grid.flatMap((row, r) => row.map((_, c) => [r, c]));
      const found = contestedCells(flat);
      assert.deepEqual(
        found,
        cells.filter((cell) => findContestingNeighbours(flat, cell)),
      );
      assert.deepEqual(found.at(0), naiveStep(grid).contested);
      most = Math.max(most, found.length);
    });
    assert.ok(most > 1);
  });

  it('agrees with it across the borders of tiles', () => {
    const grids = fc.noShrink(gridsOf(fc.tuple(long, long)));
    holds(16, grids, stops, (grid, stop) => void agreesWithReference(grid, stop, 60));
  });

  it('agrees with it on tiny grids of any values', () => {
    const grids = smallSizes.chain(([rows, columns]) => {
      const cells = fc.array(fc.integer({ min: -4, max: 4 }), {
        minLength: columns,
        maxLength: columns,
      });
      return fc.array(cells, { minLength: rows, maxLength: rows });
    });
    holds(1500, grids, stops, (grid, stop) => void agreesWithReference(grid, stop, 200));
  });

  it('never gains items, and holds at most 7 a cell after a step', () => {
    holds(150, anyGrid, (grid) => {
      const items = firstFrames(grid).map((frame) => frame.flat().map(Math.abs));
      items.slice(1).forEach((cells, i) => {
        assert.ok(sum(cells) <= sum(items[i]));
        assert.ok(Math.max(...cells) <= 7);
      });
    });
  });

  it('takes the same step when starting values are cut down to 4', () => {
    holds(150, anyGrid, (grid) => {
      const cut = mapCells(grid, (value) => Math.max(-4, Math.min(4, value)));
      assert.deepEqual(afterOneStep(cut), afterOneStep(grid));
    });
  });

  it('moves items the same way whatever their signs', () => {
    holds(150, oneSided, (grid) => {
      const unsigned = firstFrames(mapCells(grid, Math.abs));
      const frames = firstFrames(grid).slice(0, unsigned.length);
      frames.forEach((frame, step) => assert.deepEqual(mapCells(frame, Math.abs), unsigned[step]));
    });
  });

  const symmetries = {
    mirroring: (grid) => grid.map((cells) => cells.toReversed()),
    transposing: (grid) => grid[0].map((_, c) => grid.map((cells) => cells[c])),
    negating: (grid) => mapCells(grid, (value) => -value),
  };
  for (const [name, turn] of Object.entries(symmetries)) {
    it(`commutes with ${name}`, () => {
      holds(100, anyGrid, (grid) => {
        assert.deepEqual(firstFrames(turn(grid)), firstFrames(grid).map(turn));
      });
    });
  }

  it('is never contested when the first overflowing cells share a sign', () => {
    holds(150, oneSided, (grid) => simulate(grid, { maxSteps: 500 }).outcome !== 'contested');
  });

  it('counts each frame for the chart', () => {
    holds(150, anyGrid, (grid) => {
      const history = new History(flatten(grid));
      new Run(flatten(grid), { maxSteps: 12 }, history.observe).finish();
      firstFrames(grid).forEach((frame, step) => {
        assert.deepEqual(history.samples[step], {
          step,
          overflowing: naiveList(frame).length,
          positiveItems: sum(frame.flat().filter((value) => value > 0)),
          negativeItems: sum(frame.flat().map((value) => Math.max(-value, 0))),
        });
      });
    });
  });

  it('explains each cell with the value that the step gives it', () => {
    holds(100, oneSided, (grid) => {
      const before = flatten(grid);
      naiveStep(grid).next.forEach((cells, r) =>
        cells.forEach((value, c) => {
          assert.equal(explainStep(before, [r, c]).split(':')[0], signed(value));
        }),
      );
    });
  });
});
