/** Leaves a solution four calls a step within Python's default recursion limit of 1,000. */
export const MAX_STEPS = 200;

/** For one grid of the user's choosing: its cells, and the cells of all its frames. */
export const MAX_GRID_CELLS = 10_000;
export const MAX_RUN_CELLS = 200_000;

/** Seconds of processor time. A right solution needs a hundredth of `call` on the checker's grids. */
export const SECONDS = { import: 5, call: 1, largeCall: 10 };

/** Seconds by the clock, for everything that is done with one solution. */
export const MAX_WAIT = 30;

/** A `time.sleep` of up to this many seconds is skipped. */
export const LONGEST_PAUSE = 2;

export const MEGABYTES = 1024;

/** How many lines a trace follows. */
export const MAX_MOMENTS = 10_000;

export const MAX_SOURCE_BYTES = 2 ** 20;
export const MAX_REPLY_BYTES = 64 * 2 ** 20;
