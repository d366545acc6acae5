import type { Job } from '../../engine/job';

const SLICE_MS = 8;
const LONGEST_WAIT_MS = 500;

export const sleep = (ms: number): Promise<void> =>
  new Promise((resolve) => setTimeout(resolve, ms));

let delivery: PromiseLike<unknown> | undefined;

/**
 * Holds runs back until a message has arrived. A remote host sends a large one in many small
 * pieces, and each piece would otherwise wait for a slice.
 */
export function giveWayTo(message: PromiseLike<unknown>): void {
  delivery = Promise.race([message, sleep(LONGEST_WAIT_MS)]).catch(() => undefined);
}

/** Does a job without blocking the extension host. */
export async function inSlices<Result>(job: Job<Result>, rest = nextTurn): Promise<Result> {
  let progress = slice(job);
  if (progress.done) return progress.value;
  while (!progress.done) {
    await rest();
    progress = slice(job);
  }
  await rest(); // What is done with the result of a long job is seldom short.
  return progress.value;
}

/** For a job that nobody is waiting on, and which gives way to messages. */
export function inBackground(job: Job<void>): Promise<void> {
  return inSlices(job, () => Promise.all([nextTurn(), delivery]));
}

function slice<Result>(job: Job<Result>): IteratorResult<void, Result> {
  const deadline = Date.now() + SLICE_MS;
  for (;;) {
    const progress = job.next();
    if (progress.done || Date.now() >= deadline) return progress;
  }
}

function nextTurn(): Promise<unknown> {
  return sleep(0);
}
