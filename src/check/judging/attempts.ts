import { MAX_RUN_CELLS, MAX_STEPS, SECONDS } from '../limits';
import type { Reply, Request } from '../running/reply';
import type { Solution } from '../running/solution';
import type { CheckId } from '../verdict';
import type { Attempt } from './fault';
import { judgeList } from './judge-list';
import { judgeRun } from './judge-run';
import { makeGrid, type Trial } from './trial';

const LARGE_GRID = 100;
/** How many grids a queue may take: the first of these that is two past the right number. */
const ROOMS = [3, 6, 12, 24, 48];
/** Enough to show where a run that is looked at by itself is heading. */
const LEAST_ROOM_ALONE = 12;
/** Each costs a thousand calls, so a solution that always has one is not tried on every grid. */
const MOST_RECURSION_ERRORS = 12;

export type Extras = Pick<Request, 'fresh' | 'listEach' | 'nesting' | 'trace'>;

/** Tries, in order, the function that a check is about. A hang or a death ends the series. */
export async function attempt(
  solution: Solution,
  check: CheckId,
  trials: readonly Trial[],
  extras: Extras = {},
): Promise<Attempt[]> {
  const [request, judge] = check === 'list' ? [listRequest, judgeList] : [runRequest, judgeRun];
  const attempts: Attempt[] = [];
  let recursionErrors = 0;
  for await (const reply of solution.ask(
    trials.map((one) => ({ ...request(one, extras), ...extras })),
  )) {
    attempts.push(judge(trials[attempts.length], reply));
    if (isRecursionError(reply) && ++recursionErrors === MOST_RECURSION_ERRORS) break;
  }
  return attempts;
}

export function isRecursionError({ problem }: Reply): boolean {
  return problem?.kind === 'exception' && problem.name === 'RecursionError';
}

function listRequest({ grid, again }: Trial): Request {
  const isLarge = grid.length * grid[0].length > LARGE_GRID;
  return { grid, again, seconds: isLarge ? SECONDS.largeCall : SECONDS.call };
}

function runRequest(trial: Trial, { fresh }: Extras): Request {
  const { grid, held, frames } = trial;
  const most = Math.min(MAX_STEPS, Math.floor(MAX_RUN_CELLS / grid.length / grid[0].length)) + 2;
  const room =
    ROOMS.find((some) => some >= Math.max(frames.length + 2, fresh ? LEAST_ROOM_ALONE : 0)) ?? most;
  return { ...listRequest(trial), room, earlier: earlierGrids(grid, held) };
}

/** Quiet boards of the same size, all different, as an earlier move of a game might leave. */
function earlierGrids(grid: number[][], held: number): number[][][] {
  return Array.from({ length: held }, (_, index) =>
    makeGrid(grid.length, grid[0].length, (row, column) => ((row + column + index) % 3) - 1),
  );
}
