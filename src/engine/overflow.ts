// The assignment's `overflow` function, as the library offers it.
import { Board } from './board';
import { type Cell, flatten, type Grid, toRows } from './grid';
import { describeOutcome, type Options, type Outcome, type StopRule } from './outcome';
import { Run } from './run';
import { grouped } from './humanize';

const MAX_QUEUED_CELLS = 50_000_000;
/** A row is an array, which takes the memory of this many cells. Narrow grids are mostly that. */
const CELLS_IN_A_ROW = 6;
const MAX_QUEUED_CELLS_AND_ROWS = 56_000_000;

interface GridSink {
  enqueue(grid: number[][]): void;
}

/** A run whose grids cannot all be queued. It has the fields of the run's outcome. */
export class OverflowError extends Error {
  override readonly name = 'OverflowError';
  declare readonly outcome: Outcome['outcome'];
  declare readonly stop: StopRule;
  declare readonly steps: number;
  declare readonly start?: number;
  declare readonly period?: number;
  declare readonly cell?: Cell;

  constructor(message: string, outcome: Outcome) {
    super(message);
    Object.assign(this, outcome);
  }
}

/**
 * Adds each generated grid to the queue and returns how many it added.
 * @throws {OverflowError} if the run does not end, or is too large; the queue is then untouched.
 */
export function overflow(grid: Grid, queue: GridSink, options?: Options): number {
  const start = flatten(grid);
  // A queue cannot take grids back, so the outcome has to be known before the first goes in.
  const result = new Run(start, options).finish();
  if (result.outcome !== 'stable' && result.outcome !== 'takeover') {
    throw new OverflowError(describeOutcome(result), result);
  }
  const cause = describeExcess(result.steps * start.values.length, result.steps * start.rows);
  if (cause) {
    throw new OverflowError(`${describeOutcome(result)}, but ${cause}; use simulate()`, result);
  }
  return result.steps === 0 ? 0 : enqueueGrids(Board.of(start), queue, result.steps);
}

/** Why grids with this many cells and rows in all cannot be queued, or undefined if they can. */
function describeExcess(cells: number, rows: number): string | undefined {
  if (cells > MAX_QUEUED_CELLS) {
    return `its grids would hold over ${grouped(MAX_QUEUED_CELLS)} cells`;
  }
  if (cells + CELLS_IN_A_ROW * rows <= MAX_QUEUED_CELLS_AND_ROWS) return undefined;
  return `the ${grouped(rows)} rows of its grids would take too much memory`;
}

/** Recurses on each half of the steps, so the depth is the logarithm of their number. */
function enqueueGrids(board: Board, queue: GridSink, steps: number): number {
  if (steps === 1) {
    board.step();
    queue.enqueue(toRows(board.toGrid()));
    return 1;
  }
  const half = Math.floor(steps / 2);
  return enqueueGrids(board, queue, half) + enqueueGrids(board, queue, steps - half);
}
