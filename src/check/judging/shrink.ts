// Looks for a smaller grid that fails in the same way, as a property-testing library does.
import { flatten } from '../../engine/grid';
import type { Program } from '../running/program';
import { ranAway, tryCheck } from './attempts';
import { type Attempt, type Failure, findFailures, isRun } from './fault';
import { bySize, cellCount, mapGrid } from './rows';
import { type Trial, trialOrReason } from './trial';

/** Smaller grids are tried a few at a time, since one of the first usually fails. */
const BATCH = 8;
/** The cells of all the frames that shrinking may have a solution make: a few tenths of a second. */
const BUDGET = 60_000;
/** A grid with more cells than this has too many crops to try them all. */
const MAX_CELLS_TO_CROP = 30;

/** The smallest failure of the same check to be found from this one, that is also acceptable. */
export async function shrink(
  program: Program,
  found: Failure,
  isAcceptable: (failure: Failure) => boolean,
): Promise<Failure> {
  const { check } = found.fault;
  let [smallest, untried] = [found, smallerTrials(found)];
  for (let spent = 0; spent < BUDGET;) {
    const batch = take(untried, BATCH);
    if (batch.length === 0) break;
    const attempts = await tryCheck(program, check, batch);
    spent += attempts.reduce((sum, attempt) => sum + estimateCost(attempt), 0);
    const smaller = findFailures(attempts, check).find(isAcceptable);
    if (smaller) [smallest, untried] = [smaller, smallerTrials(smaller)];
  }
  return smallest;
}

function take<Item>(items: Iterator<Item>, count: number): Item[] {
  const taken: Item[] = [];
  for (let next; taken.length < count && !(next = items.next()).done;) taken.push(next.value);
  return taken;
}

function estimateCost(attempt: Attempt): number {
  if (attempt.endedProcess) return BUDGET;
  const queued = isRun(attempt) ? attempt.report.frames.length : 0;
  return (ranAway(attempt) ? 1000 : queued + 1) * cellCount(attempt.trial.grid);
}

/** Each is worked out only when it is wanted, as that means running the engine on it. */
function* smallerTrials({ attempt: { trial }, fault }: Failure): Generator<Trial> {
  const { grid, held, stop, rightList } = trial;
  if (held > 0) yield { ...trial, held: 0 };
  // The grid that the faulty step began from shows the fault sooner, even if it is no smaller.
  const later = 'from' in fault && fault.step > 1 ? [mapGrid(fault.from.grid, (v) => v)] : [];
  const simpler = [...crops(grid), ...cuts(grid), ...lowerings(grid)]
    .filter((other) => bySize(other, grid) < 0)
    .sort(bySize);
  for (const other of [...later, ...simpler]) {
    const smaller = trialOrReason(flatten(other), stop);
    if (typeof smaller !== 'string') yield { ...smaller, held, rightList };
  }
}

type Span = [start: number, end: number];

function crops(grid: number[][]): number[][][] {
  const findSpans = cellCount(grid) > MAX_CELLS_TO_CROP ? coarseSpans : allSpans;
  return findSpans(grid.length).flatMap((rows) =>
    findSpans(grid[0].length).map((columns) =>
      grid.slice(...rows).map((row) => row.slice(...columns)),
    ),
  );
}

/** Every stretch of two or more. */
function allSpans(length: number): Span[] {
  const spans: Span[] = [];
  for (let start = 0; start < length; start++) {
    for (let end = start + 2; end <= length; end++) spans.push([start, end]);
  }
  return spans;
}

/** The whole, and the two halves, with a line to share. */
function coarseSpans(length: number): Span[] {
  const half = Math.floor(length / 2) + 1;
  return half < length
    ? [
        [0, length],
        [0, half],
        [length - half, length],
      ]
    : [[0, length]];
}

/** The grid without one row or column. */
function cuts(grid: number[][]): number[][][] {
  return [
    ...grid.map((_, row) => grid.filter((_, r) => r !== row)),
    ...grid[0].map((_, column) => grid.map((row) => row.filter((_, c) => c !== column))),
  ];
}

/** The grid with a row or a column emptied, a cell nearer to 0 or positive, or all signs swapped. */
function* lowerings(grid: number[][]): Generator<number[][]> {
  yield mapGrid(grid, (value) => -value);
  for (const column of grid[0].keys()) {
    yield mapGrid(grid, (value, _, c) => (c === column ? 0 : value));
  }
  for (const [row, values] of grid.entries()) {
    yield mapGrid(grid, (value, r) => (r === row ? 0 : value));
    for (const [column, value] of values.entries()) {
      const lower = new Set([0, Math.trunc(value / 10), value - Math.sign(value), Math.abs(value)]);
      lower.delete(value);
      for (const other of lower) {
        yield mapGrid(grid, (old, r, c) => (r === row && c === column ? other : old));
      }
    }
  }
}
