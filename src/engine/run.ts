import { Board } from './board';
import { Checkpoints } from './checkpoints';
import { Cursor } from './cursor';
import type { FlatGrid } from './grid';
import { complete, type Job, SLICE } from './job';
import { describeEnding, type Options, type Outcome, type StopRule, withDefaults } from './outcome';
import type { Packed } from './packing';
import { grouped } from './humanize';

/** Most runs are over by this step, and so never pay for the search for a cycle. */
const FIRST_REFERENCE_STEP = 64;

/**
 * A grid's chain reaction. Its owner advances it in slices; it keeps a bounded number of
 * checkpoints, and replays from them to give any frame that it has reached.
 */
export class Run {
  readonly stop: StopRule;
  readonly maxSteps: number;
  /** Undefined until the run is over. */
  outcome: Outcome | undefined = undefined;

  private readonly board: Board;
  private readonly checkpoints = new Checkpoints();
  private steps = 0;
  private work = 0;
  private reader: Cursor | undefined = undefined;
  /**
   * Brent's cycle detection: each frame is compared with this one, which is replaced whenever the
   * run doubles in length.
   */
  private reference: Packed | undefined = undefined;
  private referenceStep = 0;
  private nextReferenceStep: number;
  /** Set once a frame has repeated. */
  private cycleSearch: Job<Outcome> | undefined = undefined;

  /** @param observe Sees each new frame, perhaps past a cycle's end, and returns the work it did. */
  constructor(
    readonly start: FlatGrid,
    options: Options = {},
    private readonly observe?: (step: number, board: Board) => number,
  ) {
    ({ stop: this.stop, maxSteps: this.maxSteps } = withDefaults(options));
    this.board = Board.of(start);
    this.nextReferenceStep = Math.min(FIRST_REFERENCE_STEP, Math.ceil(this.maxSteps / 2));
  }

  /** The last frame that can be asked for. It falls back when a cycle is found to end earlier. */
  get reached(): number {
    return this.outcome?.steps ?? this.steps;
  }

  /**
   * The last frame that is sure to be part of the run. A cycle may be noticed only after three
   * times as many steps as the run turns out to have.
   */
  get certain(): number {
    return this.outcome?.steps ?? Math.max(0, Math.floor(this.steps / 3) - FIRST_REFERENCE_STEP);
  }

  /** How the run has ended, or how far it has come, in plain words. */
  get summary(): string {
    const { outcome, board, steps, stop } = this;
    if (!outcome) return `Still overflowing at step ${grouped(steps)} (stop rule: ${stop})`;
    return describeEnding(outcome, board.sign > 0 ? 'The positive side' : 'The negative side');
  }

  /** What a step has cost on average, in lines stepped. */
  get stepCost(): number {
    return this.work / Math.max(1, this.steps);
  }

  /** Works for a few milliseconds, and returns the outcome once there is one. */
  advance(): Outcome | undefined {
    if (this.outcome) return this.outcome;
    if (this.cycleSearch) {
      const search = this.cycleSearch.next();
      if (search.done) this.outcome = search.value;
    } else {
      this.outcome = this.stepSlice();
    }
    return this.outcome;
  }

  finish(): Outcome {
    for (;;) {
      const outcome = this.advance();
      if (outcome) return outcome;
    }
  }

  /** Any frame from 0 to `reached`. Reading frames in order costs one step each. */
  frame(step: number): FlatGrid {
    if (!Number.isInteger(step) || step < 0 || step > this.reached) {
      throw new RangeError(`This run has frames 0 to ${this.reached}, not ${step}`);
    }
    if (step === 0) return this.start;
    if (step === this.steps) return this.board.toGrid();
    this.reader ??= this.cursor();
    return complete(this.reader.moveTo(step)).toGrid();
  }

  /** For reading frames in slices, or at several places at once. */
  cursor(): Cursor {
    return new Cursor(this.start, this.checkpoints);
  }

  private stepSlice(): Outcome | undefined {
    const { board, stop } = this;
    for (let work = 0; work < SLICE;) {
      const { steps } = this;
      if (!board.overflowing) return { outcome: 'stable', stop, steps };
      if (stop === 'takeover' && board.takenOver) return { outcome: 'takeover', stop, steps };
      if (this.reference && board.equals(this.reference)) {
        this.cycleSearch = this.findCycle(steps - this.referenceStep);
        return undefined;
      }
      if (board.contested) return { outcome: 'contested', stop, steps, cell: board.contested };
      if (steps === this.maxSteps) return { outcome: 'limit', stop, steps };

      if (steps === this.nextReferenceStep) {
        this.reference = board.snapshot(this.reference?.words);
        this.referenceStep = steps;
        this.nextReferenceStep *= 2;
      }
      const cost = board.step();
      this.work += cost;
      this.checkpoints.offer(++this.steps, board, cost);
      work += cost + (this.observe?.(this.steps, board) ?? 0);
    }
    return undefined;
  }

  /**
   * Finds where the cycle starts, by binary search for the first frame that recurs a period later.
   * The reference frame is known to recur, so it is the upper bound.
   */
  private *findCycle(period: number): Job<Outcome> {
    let [start, latest] = [0, this.referenceStep];
    let before = [this.cursor(), this.cursor()];
    while (start < latest) {
      const middle = Math.floor((start + latest) / 2);
      const [first, again] = before.map((cursor) => cursor.fork());
      const frame = yield* first.moveTo(middle);
      if (frame.equals((yield* again.moveTo(middle + period)).snapshot())) {
        latest = middle;
      } else {
        start = middle + 1;
        before = [first, again];
      }
      yield;
    }
    return { outcome: 'cycle', stop: this.stop, steps: start + period, start, period };
  }
}
