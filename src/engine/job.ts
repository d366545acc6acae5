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

/** What `make` gives for each index below `count`, with a pause after each. */
export function* inTurns<Item>(count: number, make: (index: number) => Item): Job<Item[]> {
  const items: Item[] = [];
  for (let index = 0; index < count; index++) {
    items.push(make(index));
    yield;
  }
  return items;
}

/** The same job, which gives undefined as soon as it is no longer wanted. */
export function* unless<Result>(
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
