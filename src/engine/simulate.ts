import { flatten, type Grid, toRows } from './grid';
import type { Options, Outcome } from './outcome';
import { Run } from './run';

export type Simulation = Outcome & {
  /** A fresh copy of any frame from 0 to `steps`. */
  frame(step: number): number[][];
};

/** Runs a grid to its outcome, in bounded memory however many steps that takes. */
export function simulate(grid: Grid, options?: Options): Simulation {
  const run = new Run(flatten(grid), options);
  return { ...run.finish(), frame: (step) => toRows(run.frame(step)) };
}
