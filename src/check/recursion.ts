import type { Cell } from '../engine/grid';
import type { StopRule } from '../engine/outcome';
import { capacity } from '../engine/rule';
import type { Attempt, Failure, Solution } from './solution';
import { makeGrid, trialsOf } from './trial';

const SIZE = { rows: 7, columns: 8 };
const SHORT = 4;
const LONG = 24;

/**
 * Fails a solution unless one of its functions nests deeper on a long run than on its last few
 * steps. Those differ in little else, so recursion over rows, cells or the list does not count.
 */
export async function recursionFailure(
  solution: Solution,
  stop: StopRule,
): Promise<Failure | undefined> {
  const attempts: Attempt[] = [];
  const [whole] = trialsOf([fuse(LONG)], stop);
  const [ending] = trialsOf([whole.frames[LONG - SHORT - 1]], stop);
  for (const trial of [ending, whole]) {
    for await (const attempt of solution.attempts([trial], { measureNesting: true })) {
      if (attempt.fault) return { ...attempt, fault: attempt.fault };
      attempts.push(attempt);
    }
  }
  const [short, long] = attempts.map(({ reply }) => new Map(Object.entries(reply.nesting ?? {})));
  if ([...long].some(([name, depth]) => depth > (short.get(name) ?? 1))) return undefined;
  const what = `overflow gives the right grids, but the assignment requires recursion: its calls nest no deeper in ${LONG} steps than in ${SHORT}`;
  return { ...attempts[1], fault: { what, step: LONG } };
}

/** A line of full cells around the border, lit at one end: one cell overflows in each step. */
function fuse(steps: number): number[][] {
  const { rows, columns } = SIZE;
  const grid = makeGrid(rows, columns, () => 0);
  let [row, column]: Cell = [0, 1];
  for (let step = 0; step < steps; step++) {
    grid[row][column] = capacity(SIZE, row, column) - (step === 0 ? 0 : 1);
    if (row === 0 && column < columns - 1) column++;
    else if (column === columns - 1 && row < rows - 1) row++;
    else if (column > 0) column--;
    else row--;
  }
  grid[3][3] = -1; // Out of reach, so no takeover ends the run.
  return grid;
}
