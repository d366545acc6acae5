import { MAX_RUN_CELLS, MAX_STEPS, SECONDS } from '../limits';
import type { Reply, Request } from '../running/reply';
import type { Solution } from '../running/solution';
import type { CheckId } from '../verdict';
import type { Attempt } from './fault';
import { judgeList } from './judge-list';
import { judgeRun } from './judge-run';
import { cellCount, makeGrid, type Trial } from './trial';

const LARGE_GRID = 100;
/** How many grids a queue may take: the first of these that is two past the right number. */
const ROOMS = [3, 6, 12, 24, 48];
/** Enough to show where a run that is looked at by itself is heading. */
const LEAST_ROOM_ALONE = 12;
/** A solution whose calls keep running away is not tried on every grid. */
const MOST_RUNAWAYS = 12;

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
  const requests = trials.map((trial) => ({ ...request(trial, extras), ...extras }));
  let runaways = 0;
  for await (const reply of solution.ask(requests)) {
    const judged = judge(trials[attempts.length], reply);
    attempts.push(judged);
    if (ranAway(judged) && ++runaways === MOST_RUNAWAYS) break;
  }
  return attempts;
}

/** Whether a call cost far more than its grid warrants: by endless recursion, or a growing list. */
export function ranAway({ trial: { grid }, reply }: Attempt): boolean {
  const { problem, lists = [reply] } = reply;
  const isOverlong = ({ list }: Reply) => (list?.cells?.length ?? 0) > 8 * cellCount(grid);
  return (
    (problem?.kind === 'exception' && problem.name === 'RecursionError') || lists.some(isOverlong)
  );
}

function listRequest({ grid, again }: Trial): Request {
  const isLarge = cellCount(grid) > LARGE_GRID;
  return { grid, again, seconds: isLarge ? SECONDS.largeCall : SECONDS.call };
}

function runRequest(trial: Trial, { fresh }: Extras): Request {
  const { grid, held, frames } = trial;
  const most = Math.min(MAX_STEPS, Math.floor(MAX_RUN_CELLS / cellCount(grid))) + 2;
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
