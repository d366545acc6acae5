/** Leaves a solution four calls a step within Python's default recursion limit of 1,000. */
export const MAX_STEPS = 200;

/** For one grid of the user's choosing: its cells, and the cells of all its frames. */
export const MAX_GRID_CELLS = 10_000;
export const MAX_RUN_CELLS = 200_000;

/** Seconds of processor time. A right solution needs a hundredth of `call` on the checker's grids. */
export const SECONDS = { import: 5, call: 1, largeCall: 10, total: 30 };

export const MEGABYTES = 1024;

/** Above the recursion limit, so that endless recursion is reported as what it is. */
export const MAX_QUEUED = 2000;

export const MAX_SOURCE_BYTES = 2 ** 20;
export const MAX_REPLY_BYTES = 64 * 2 ** 20;
