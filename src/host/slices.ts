import type { Job } from '../engine/job';

const SLICE_MS = 8;

export function breathe(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

/**
 * Does a job without blocking the extension host. If `shouldStop` ends it early, the result is
 * undefined, and the same job can be handed in again to go on.
 */
export async function inSlices<Result>(
  job: Job<Result>,
  shouldStop: () => boolean,
): Promise<Result | undefined> {
  while (!shouldStop()) {
    const deadline = Date.now() + SLICE_MS;
    do {
      const progress = job.next();
      if (progress.done) return progress.value;
    } while (Date.now() < deadline);
    await breathe();
  }
  return undefined;
}
