import { setImmediate } from 'node:timers/promises';
import spinner, { type Spinner } from 'yocto-spinner';
import { tell } from './output';

const INTERRUPTED = 130;
/** In milliseconds: how long work may keep Ctrl+C waiting, and how long it goes unannounced. */
const BREATH = 50;
const QUIET = 400;

/** Long work awaits this between its slices, so that it can be shown and stopped. */
export type Breathe = () => Promise<void>;

/**
 * Does work that shows on a terminal if it takes long, and that Ctrl+C ends cleanly.
 * @param status How far it has come, such as "step 12".
 */
export async function withProgress<Result>(
  status: () => string,
  work: (breathe: Breathe) => Promise<Result>,
  visible = true,
): Promise<Result> {
  const began = Date.now();
  let lastBreath = began;
  let shown: Spinner | undefined;

  const breathe = async () => {
    if (Date.now() - lastBreath < BREATH) return;
    lastBreath = Date.now();
    if (visible && process.stderr.isTTY && lastBreath - began > QUIET) {
      const text = `At ${status()}. Ctrl+C stops.`;
      (shown ??= spinner({ text }).start()).text = text;
    }
    await setImmediate();
  };
  const interrupt = () => {
    shown?.stop();
    tell(`Stopped at ${status()}`);
    process.exit(INTERRUPTED);
  };

  process.on('SIGINT', interrupt);
  try {
    return await work(breathe);
  } finally {
    process.off('SIGINT', interrupt);
    shown?.stop();
  }
}
