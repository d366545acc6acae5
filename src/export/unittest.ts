import { describeOutcome } from '../engine/outcome';
import type { Exporter } from './clip';
import { ExportError } from './error';
import { testFile } from './unittest-file';

/** @param module The name of the solution's file, without `.py`. */
export function unittest(module?: string): Exporter {
  return {
    limits: () => ({ frames: 20_000, cells: 1_000_000 }),

    check(run) {
      const result = run.finish();
      if (result.outcome === 'stable' || result.outcome === 'takeover') return;
      throw new ExportError(
        `A test needs a run that ends, and this one does not. ${describeOutcome(result)}`,
      );
    },

    write: (clip) => testFile(clip.run.stop, [clip], module),
  };
}
