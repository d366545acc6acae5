// The limits on each call are in src/python/harness, which the written test files share.

/** The longest run that a solution is tried on. */
export const MAX_STEPS = 200;

/** For one grid of the user's choosing: its cells, and the cells of all its frames. */
export const MAX_GRID_CELLS = 10_000;
export const MAX_RUN_CELLS = 200_000;

/** Processor time, for everything that is done with one solution. */
export const MAX_SOLUTION_SECONDS = 30;

/** How many lines a trace follows. */
export const MAX_MOMENTS = 10_000;

export const MAX_SOURCE_BYTES = 2 ** 20;
export const MAX_REPLY_BYTES = 64 * 2 ** 20;
