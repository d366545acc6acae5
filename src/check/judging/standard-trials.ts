import type { StopRule } from '../../engine/outcome';
import GRIDS from './standard-grids.json';
import { HELD, makeTrials, type Trial } from './trial';

const made = new Map<StopRule, Trial[]>();

/**
 * The trials that every solution is judged on, smallest first. Choosing their grids takes longer
 * than a whole check, so `npm run grids` does it beforehand, with `chooseStandardGrids`.
 */
export function standardTrials(stop: StopRule): Trial[] {
  let trials = made.get(stop);
  if (!trials) {
    trials = makeTrials(GRIDS[stop].map(parseRows), stop).map((trial, index) => ({
      ...trial,
      held: index % 3 === 2 ? HELD : 0,
    }));
    made.set(stop, trials);
  }
  return trials;
}

/** "2 0/0 -1" is [[2, 0], [0, -1]]. */
function parseRows(text: string): number[][] {
  return text.split('/').map((row) => row.split(' ').map(Number));
}
