// The title of each check.
import type { CheckId } from '../verdict';

export const TITLES: Record<CheckId, string> = {
  list: 'Lists the overflowing cells',
  step: 'Takes a step',
  touching: 'Takes a step where overflowing cells touch',
  stop: 'Stops when the run is over',
  count: 'Returns how many grids it added',
  queue: 'Leaves queued grids as they were',
  grid: "Leaves the last grid in the caller's grid",
  recursion: 'Is recursive',
};
