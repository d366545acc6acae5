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

/** The same job, which gives undefined as soon as it is no longer wanted. */
export function* cancellable<Result>(
  isDropped: () => boolean,
  job: Job<Result>,
): Job<Result | undefined> {
  while (!isDropped()) {
    const progress = job.next();
    if (progress.done) return progress.value;
    yield;
  }
  return undefined;
}
