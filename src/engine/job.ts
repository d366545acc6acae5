/**
 * Long work, written as a generator that yields every few milliseconds. Between yields its caller
 * can handle other events, or abandon it.
 */
export type Job<Result> = Generator<void, Result, void>;

/** The work between two pauses, in lines stepped. */
export const SLICE = 400_000;

/** Runs a job to its end without pausing. */
export function complete<Result>(job: Job<Result>): Result {
  for (;;) {
    const progress = job.next();
    if (progress.done) return progress.value;
  }
}

/** A `map` with a pause after each item. */
export function* mapAsJob<Item, Made>(
  items: Iterable<Item>,
  make: (item: Item) => Made,
): Job<Made[]> {
  const made: Made[] = [];
  for (const item of items) {
    made.push(make(item));
    yield;
  }
  return made;
}

/** Wraps a job so that it returns undefined as soon as `isCancelled` is true. */
export function* cancellable<Result>(
  isCancelled: () => boolean,
  job: Job<Result>,
): Job<Result | undefined> {
  while (!isCancelled()) {
    const progress = job.next();
    if (progress.done) return progress.value;
    yield;
  }
  return undefined;
}
