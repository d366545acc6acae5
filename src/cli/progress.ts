import { setImmediate } from 'node:timers/promises';
import spinner, { type Spinner } from 'yocto-spinner';
import { printMessage } from './output';

const INTERRUPTED = 130;
/** How long work may keep Ctrl+C waiting. */
const PAUSE_EVERY_MS = 50;
/** Work that is quicker than this shows no spinner. */
const SPINNER_DELAY_MS = 400;

/** Long work awaits this between its slices, so that it can be shown and stopped. */
export type Pause = () => Promise<void>;

/**
 * Does work that shows on a terminal if it takes long, and that Ctrl+C ends cleanly.
 * @param status How far it has come, such as "step 12".
 */
export async function withProgress<Result>(
  status: () => string,
  work: (pause: Pause) => Promise<Result>,
  visible = true,
): Promise<Result> {
  const began = Date.now();
  let lastPause = began;
  let shown: Spinner | undefined;

  const pause = async () => {
    if (Date.now() - lastPause < PAUSE_EVERY_MS) return;
    lastPause = Date.now();
    if (visible && process.stderr.isTTY && lastPause - began > SPINNER_DELAY_MS) {
      const text = `At ${status()}. Ctrl+C stops.`;
      shown ??= spinner({ text }).start();
      shown.text = text;
    }
    await setImmediate();
  };
  const interrupt = () => {
    shown?.stop();
    printMessage(`Stopped at ${status()}`);
    process.exit(INTERRUPTED);
  };

  process.on('SIGINT', interrupt);
  try {
    return await work(pause);
  } finally {
    process.off('SIGINT', interrupt);
    shown?.stop();
  }
}
