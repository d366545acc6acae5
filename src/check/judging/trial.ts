import { valueAt } from '../../engine/explain';
import { type Cell, type FlatGrid, flatten, type Grid, type Size, toRows } from '../../engine/grid';
import { describeOutcome, type StopRule } from '../../engine/outcome';
import { overflowingCells } from '../../engine/rule';
import { Run } from '../../engine/run';
import { grouped } from '../../engine/words';
import { MAX_GRID_CELLS, MAX_RUN_CELLS, MAX_STEPS } from '../limits';
import type { Setup } from '../verdict';

/** A grid to give a solution, with the right answers, which stay in this process. */
export interface Trial extends Readonly<Setup> {
  readonly stop: StopRule;
  readonly list: readonly Cell[];
  readonly frames: number[][][];
}

/** How many grids a queue holds when it is not empty. */
export const HELD = 2;

/** The trial for a grid, or the reason why the assignment gives it no answer that can be checked. */
export function trialOrReason(start: FlatGrid, stop: StopRule, held = 0): Trial | string {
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
  return { grid: toRows(start), held, again: false, stop, list, frames };
}

/** Trials for those of the grids that the assignment defines. */
export function trialsOf(grids: number[][][], stop: StopRule, held = 0): Trial[] {
  return grids
    .map((grid) => trialOrReason(flatten(grid), stop, held))
    .filter((trial) => typeof trial !== 'string');
}

export function sameRows(a: Grid, b: Grid | null | undefined): boolean {
  return (
    a.length === b?.length &&
    a.every((row, r) => row.length === b[r].length && row.every((value, c) => value === b[r][c]))
  );
}

export function sizeOf(grid: Grid): Size {
  return { rows: grid.length, columns: grid[0].length };
}

export function cellCount(grid: Grid): number {
  return grid.length * grid[0].length;
}

export function cellsWhere(
  grid: Grid,
  test: (value: number, row: number, column: number) => boolean,
): Cell[] {
  const cells: Cell[] = [];
  grid.forEach((values, row) => {
    values.forEach((value, column) => test(value, row, column) && cells.push([row, column]));
  });
  return cells;
}

export function hasCell(cells: readonly Cell[], [row, column]: Cell): boolean {
  return cells.some(([r, c]) => r === row && c === column);
}

/** Fewer cells first, then fewer items, then fewer negative cells. */
export function bySize(a: Grid, b: Grid): number {
  const [first, second] = [a, b].map(measure);
  return first.cells - second.cells || first.items - second.items || first.minus - second.minus;
}

function measure(grid: Grid) {
  const size = { cells: cellCount(grid), items: 0, minus: 0 };
  for (const row of grid) {
    for (const value of row) {
      size.items += Math.abs(value);
      size.minus += +(value < 0);
    }
  }
  return size;
}

export function makeGrid(
  rows: number,
  columns: number,
  valueOf: (row: number, column: number) => number,
): number[][] {
  // Adding 0 turns −0 into 0.
  const makeRow = (row: number) => Array.from({ length: columns }, (_, c) => valueOf(row, c) + 0);
  return Array.from({ length: rows }, (_, row) => makeRow(row));
}

export function mapGrid(
  grid: Grid,
  change: (value: number, row: number, column: number) => number,
): number[][] {
  return makeGrid(grid.length, grid[0].length, (r, c) => change(grid[r][c], r, c));
}
