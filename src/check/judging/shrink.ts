import { ranAway } from './attempts';
import { type Attempt, type Failure, failuresOf } from './fault';
import type { Survey } from './survey';
import { bySize, cellCount, mapGrid, type Trial, trialsOf } from './trial';

/** Smaller grids are tried a few at a time, since one of the first usually fails. */
const BATCH = 16;
/** The cells of all the frames that shrinking may have a solution make: a few tenths of a second. */
const BUDGET = 80_000;

/** The smallest failure of the same check to be found from this one, that is also `acceptable`. */
export async function shrink(
  survey: Survey,
  found: Failure,
  acceptable: (failure: Failure) => Promise<boolean>,
): Promise<Failure> {
  const { check } = found.fault;
  let [smallest, untried] = [found, smallerTrials(found)];
  for (let spent = 0; spent < BUDGET && untried.length > 0;) {
    const attempts = await survey.attempt(check, untried.splice(0, BATCH));
    spent += attempts.reduce((sum, attempt) => sum + costOf(attempt), 0);
    for (const failure of failuresOf(attempts, check)) {
      if (!(await acceptable(failure))) continue;
      [smallest, untried] = [failure, smallerTrials(failure)];
      break;
    }
  }
  return smallest;
}

function costOf(attempt: Attempt): number {
  const { trial, reply } = attempt;
  if (reply.last) return BUDGET;
  const steps = ranAway(attempt) ? 1000 : (reply.frames?.length ?? 0);
  return (steps + 1) * cellCount(trial.grid);
}

function smallerTrials({ trial, fault }: Failure): Trial[] {
  const { grid, held, stop } = trial;
  // The grid that the faulty step began from shows the fault sooner, even if it is no smaller.
  const later = 'from' in fault && fault.step > 1 ? [mapGrid(fault.from.grid, (v) => v)] : [];
  const grids = [...crops(grid), ...cuts(grid), ...lowerings(grid)]
    .filter((smaller) => bySize(smaller, grid) < 0)
    .sort(bySize);
  const emptied = held > 0 ? [{ ...trial, held: 0 }] : [];
  return [...emptied, ...trialsOf([...later, ...grids], stop, held)];
}

function crops(grid: number[][]): number[][][] {
  return spans(grid.length).flatMap((rows) =>
    spans(grid[0].length).map((columns) => grid.slice(...rows).map((row) => row.slice(...columns))),
  );
}

/** Every stretch of two or more. */
function spans(length: number): [start: number, end: number][] {
  const found: [number, number][] = [];
  for (let start = 0; start < length; start++) {
    for (let end = start + 2; end <= length; end++) found.push([start, end]);
  }
  return found;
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
      for (const lower of new Set([0, value - Math.sign(value), Math.abs(value)])) {
        yield mapGrid(grid, (old, r, c) => (r === row && c === column ? lower : old));
      }
    }
  }
}
