import type { StopRule } from '../engine/outcome';
import type { Failure, Solution } from './solution';
import { bySize, makeGrid, type Trial, trialsOf } from './trial';

/** Each round starts a process, and one that ends in a hang also waits out the time limit. */
const MAX_ROUNDS = 60;
const COST_OF_A_HANG = 12;

/**
 * The smallest failure to be found from this one, as the first call of a fresh process shows it.
 * Undefined if this one does not show there.
 */
export async function shrink(
  solution: Solution,
  found: Failure,
  stop: StopRule,
): Promise<Failure | undefined> {
  const confirmed = await solution.firstFailure([found.trial]);
  if (!confirmed) return undefined;

  let smallest = confirmed;
  for (let rounds = 0; rounds < MAX_ROUNDS; rounds++) {
    const smaller = await solution.firstFailure(smallerTrials(smallest.trial, stop));
    if (!smaller) break;
    smallest = smaller;
    if (smaller.reply.problem?.kind === 'time') rounds += COST_OF_A_HANG;
  }
  // The trials of a round share a process, so the last may have failed because of another.
  const final = smallest === confirmed ? confirmed : await solution.firstFailure([smallest.trial]);
  return final ?? confirmed;
}

function smallerTrials(trial: Trial, stop: StopRule): Trial[] {
  const { grid, held } = trial;
  const grids = [...crops(grid), ...cuts(grid), ...lowerings(grid)]
    .filter((smaller) => bySize(smaller, grid) < 0)
    .sort(bySize);
  return [...(held > 0 ? [{ ...trial, held: 0 }] : []), ...trialsOf(grids, stop, held)];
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
  const changed = (change: (value: number, row: number, column: number) => number) =>
    makeGrid(grid.length, grid[0].length, (row, column) => change(grid[row][column], row, column));
  yield changed((value) => -value);
  for (const column of grid[0].keys()) yield changed((value, _, c) => (c === column ? 0 : value));
  for (const [row, values] of grid.entries()) {
    yield changed((value, r) => (r === row ? 0 : value));
    for (const [column, value] of values.entries()) {
      for (const lower of new Set([0, value - Math.sign(value), Math.abs(value)])) {
        yield changed((old, r, c) => (r === row && c === column ? lower : old));
      }
    }
  }
}
