import type { Cursor } from '../../engine/cursor';
import type { FlatGrid } from '../../engine/grid';
import { cancellable } from '../../engine/job';
import type { Packed } from '../../engine/packing';
import type { Run } from '../../engine/run';
import { inSlices } from '../document/time-slices';

/** Reads frames for one board without blocking the host. A newer request drops an older one. */
export class FrameReader {
  /** Weak, so that a replaced run's checkpoints are not kept alive. */
  private readonly cursors = new WeakMap<Run, Cursor>();
  private latest = 0;

  /** Undefined if the request was dropped. */
  async read(run: Run, step: number): Promise<Packed | FlatGrid | undefined> {
    const request = ++this.latest;
    if (step === 0) return run.start;
    const cursor = this.cursors.get(run) ?? run.cursor();
    this.cursors.set(run, cursor);
    const board = await inSlices(cancellable(() => request !== this.latest, cursor.moveTo(step)));
    return board?.snapshot();
  }

  cancel(): void {
    this.latest++;
  }
}
