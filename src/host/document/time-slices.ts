// Runs long jobs a few milliseconds at a time, since all extensions share the host's one thread.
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
export function holdRunsUntil(message: PromiseLike<unknown>): void {
  delivery = Promise.race([message, sleep(LONGEST_WAIT_MS)]).catch(() => undefined);
}

/**
 * Does a job without blocking the extension host. The last slice is not followed by a pause, so the
 * caller gets the result before any event can make it out of date.
 */
export async function inSlices<Result>(job: Job<Result>, pause = nextTurn): Promise<Result> {
  for (;;) {
    const deadline = Date.now() + SLICE_MS;
    do {
      const progress = job.next();
      if (progress.done) return progress.value;
    } while (Date.now() < deadline);
    await pause();
  }
}

/** For a job that nobody is waiting on, and which gives way to messages. */
export function inBackground(job: Job<void>): Promise<void> {
  return inSlices(job, () => Promise.all([nextTurn(), delivery]));
}

function nextTurn(): Promise<unknown> {
  return sleep(0);
}
