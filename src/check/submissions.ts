/** For src/host/solutions. */
export const DEFINES_OVERFLOW = /^\uFEFF?def +overflow *\(/m;
