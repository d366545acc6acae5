import { valueAt } from '../../engine/explain';
import { type Cell, type FlatGrid, flatten, toRows } from '../../engine/grid';
import { describeOutcome, type StopRule } from '../../engine/outcome';
import { overflowingCells } from '../../engine/rule';
import { Run } from '../../engine/run';
import { grouped } from '../../engine/humanize';
import { MAX_GRID_CELLS, MAX_RUN_CELLS, MAX_STEPS } from '../limits';
import type { Setup } from '../verdict';

/** A way to call a solution, with the right answers, which stay in this process. */
export interface Trial extends Readonly<Setup> {
  readonly stop: StopRule;
  readonly list: readonly Cell[];
  readonly frames: number[][][];
}

/** How many grids a queue holds when it is not empty. */
export const HELD = 2;

/** The trial for a grid, or the reason why the assignment gives it no answer that can be checked. */
export function trialOrReason(start: FlatGrid, stop: StopRule): Trial | string {
  const cells = start.values.length;
  if (start.rows < 2 || start.columns < 2) return 'The assignment needs a grid of at least 2×2';
  if (cells > MAX_GRID_CELLS) return `The grid has over ${grouped(MAX_GRID_CELLS)} cells`;
  const list = [...overflowingCells(start)];
  if (new Set(list.map((cell) => Math.sign(valueAt(start, cell)))).size > 1) {
    return 'Cells of both signs overflow, which the assignment rules out';
  }

  const run = new Run(start, { stop, maxSteps: 3 * MAX_STEPS });
  const result = run.finish();
  if (result.outcome === 'cycle' || result.outcome === 'contested') return describeOutcome(result);
  if (result.steps > MAX_STEPS) {
    return `The run takes over ${MAX_STEPS} steps, too many for Python's recursion limit`;
  }
  if (result.steps * cells > MAX_RUN_CELLS) {
    return `The run's grids hold over ${grouped(MAX_RUN_CELLS)} cells in all`;
  }
  const frames = Array.from({ length: result.steps }, (_, index) => toRows(run.frame(index + 1)));
  return { grid: toRows(start), held: 0, earlierGrids: [], stop, list, frames };
}

/** Trials for those of the grids that the assignment defines. */
export function makeTrials(grids: number[][][], stop: StopRule): Trial[] {
  return grids
    .map((grid) => trialOrReason(flatten(grid), stop))
    .filter((trial) => typeof trial !== 'string');
}
