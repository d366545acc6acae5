/** Long work that pauses every few milliseconds, so that its owner can breathe, or drop it. */
export type Job<Result> = Generator<void, Result, void>;

/** The work between two pauses, in lines stepped. */
export const SLICE = 400_000;

export function complete<Result>(job: Job<Result>): Result {
  for (;;) {
    const progress = job.next();
    if (progress.done) return progress.value;
  }
}
