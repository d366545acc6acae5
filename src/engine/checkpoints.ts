import type { Board } from './board';
import type { Packed } from './packing';

/** With 40, no replay is longer than a twentieth of the run. */
const MAX_COUNT = 40;
const MAX_BYTES = 104 * 2 ** 20;
/** The work between checkpoints at first, in lines stepped. Replaying it is too quick to notice. */
const FIRST_SPACING = 3_000_000;

export interface Checkpoint {
  readonly step: number;
  readonly frame: Packed;
}

/** A bounded set of a run's frames, evenly spread over the work that the run has done. */
export class Checkpoints {
  private kept: Checkpoint[] = [];
  /** The buffers of dropped checkpoints: reusing them keeps garbage out of the run's memory. */
  private spare: Int32Array[] = [];
  private spacing = FIRST_SPACING;
  private workSinceLast = 0;

  /** Keeps the frame if enough work has passed. When full, drops every second checkpoint. */
  offer(step: number, board: Board, work: number): void {
    this.workSinceLast += work;
    if (this.workSinceLast < this.spacing) return;
    this.workSinceLast = 0;
    const frame = board.snapshot(this.spare.pop());
    this.kept.push({ step, frame });

    const pairs = Math.floor(Math.min(MAX_COUNT, MAX_BYTES / frame.words.byteLength) / 2);
    if (this.kept.length < 2 * pairs) return;
    this.spare = this.kept.filter((_, i) => i % 2 === 0).map((dropped) => dropped.frame.words);
    this.kept = this.kept.filter((_, i) => i % 2 === 1);
    this.spacing *= 2;
  }

  latestUpTo(step: number): Checkpoint | undefined {
    return this.kept.findLast((checkpoint) => checkpoint.step <= step);
  }
}
