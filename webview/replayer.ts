import { Board } from '../src/engine/board';
import { Checkpoints } from '../src/engine/checkpoints';
import type { FlatGrid } from '../src/engine/grid';
import { SLICE } from '../src/engine/job';
import { copyOf, pack, type Packed, unpack } from '../src/engine/packing';
import type { BoardMessage, FrameAnswer } from '../src/protocol';
import type { Happening } from './state/events';
import { isPlaying, wantedStep } from './state/playback';
import type { Frame, State } from './state/state';

/** A replay of up to this many lines takes about one animation frame: less than asking the host. */
const NEARBY_WORK = 3_000_000;
const STEPPING_MS = 8;
/** The page goes through a run of up to this many lines itself: about half a second's work. */
const REHEARSED_WORK = 100_000_000;

interface Origin {
  step: number;
  /** If so, the target is no further from here than checkpoints are apart. */
  isRehearsed: boolean;
  board(): Board;
}

/** Makes the frame that a state wants. It steps forward by itself, and asks the host for far ones. */
export class Replayer {
  /** The latest frame made, ready to step. */
  private latest: { grid: FlatGrid; board: Board } | undefined;
  private readonly packedStarts = new WeakMap<FlatGrid, Packed>();
  private rehearsal:
    { runId: number; step: number; board: Board; checkpoints: Checkpoints } | undefined;
  /** One request at a time, so a drag skips every step that it has already left behind. */
  private asking = false;

  constructor(private readonly post: (message: BoardMessage) => void) {}

  follow(state: State): Happening | undefined {
    const { frame, first, run } = state;
    const target = wantedStep(state);
    if (!run || target === frame.step) return undefined;
    if (target === 0) return { type: 'frameReady', frame: first };

    const origin = this.originFor(state, target);
    const plays = isPlaying(state) && !this.asking && origin?.step === frame.step;
    const isNear =
      origin && (origin.isRehearsed || (target - origin.step) * run.stepCost <= NEARBY_WORK);
    if (!origin || !(plays || isNear)) {
      if (!this.asking) this.post({ type: 'frame', runId: run.id, step: target });
      this.asking = true;
      return undefined;
    }

    const board = origin.board();
    const deadline = plays ? performance.now() + STEPPING_MS : Infinity;
    let { step } = origin;
    for (; step < target - 1 && (step % 16 < 15 || performance.now() < deadline); step++) {
      board.step();
    }
    const made = this.stepInto(board, step + 1, step === 0 && !run.stale ? first.grid : undefined);
    return { type: 'frameReady', frame: made, short: made.step < target };
  }

  /** Does a little towards making every step of a short run a near one. False if there is no more. */
  rehearse({ run, first }: State): boolean {
    const work = run?.outcome && !run.stale ? run.reached * run.stepCost : 0;
    if (this.rehearsal?.runId !== run?.id) this.rehearsal = undefined;
    if (!run || work <= NEARBY_WORK || work > REHEARSED_WORK) return false;
    this.rehearsal ??= {
      runId: run.id,
      step: 0,
      board: this.boardOf(first.grid),
      checkpoints: new Checkpoints(),
    };
    const { rehearsal } = this;
    const { board, checkpoints } = rehearsal;
    for (let done = 0; done < SLICE && rehearsal.step < run.reached;) {
      const cost = board.step();
      checkpoints.offer(++rehearsal.step, board, cost);
      done += cost;
    }
    return rehearsal.step < run.reached;
  }

  /** The host's frame, unless the page has moved on to one that it already has. */
  receive(state: State, { runId, step, before }: FrameAnswer): Happening | undefined {
    this.asking = false;
    const isWanted = runId === state.run?.id && wantedStep(state) !== state.frame.step;
    if (!before || !isWanted) return undefined;
    const frame =
      'words' in before
        ? this.stepInto(new Board(before), step)
        : this.stepInto(Board.of(before), step, before);
    return { type: 'frameReady', frame };
  }

  /** The latest frame before the target that the page can step on from. */
  private originFor({ frame, first, run }: State, target: number): Origin | undefined {
    const { latest, rehearsal } = this;
    const isRehearsed = rehearsal?.runId === run?.id && !!rehearsal && target <= rehearsal.step;
    const checkpoint = isRehearsed ? rehearsal.checkpoints.latestUpTo(target - 1) : undefined;
    const goesOn = latest?.grid === frame.grid && frame.step < target;
    if (goesOn && frame.step >= (checkpoint?.step ?? 0)) {
      return { step: frame.step, isRehearsed, board: () => latest.board };
    }
    if (checkpoint) {
      return {
        step: checkpoint.step,
        isRehearsed,
        board: () => new Board(copyOf(checkpoint.frame)),
      };
    }
    // A run that is out of date began with a grid that only the host still has.
    return run?.stale ? undefined : { step: 0, isRehearsed, board: () => this.boardOf(first.grid) };
  }

  private boardOf(start: FlatGrid): Board {
    const packed = this.packedStarts.get(start) ?? pack(start);
    this.packedStarts.set(start, packed);
    return new Board(copyOf(packed));
  }

  /** A board holds at most seven items a cell, so frame 1 looks back at the starting grid itself. */
  private stepInto(board: Board, step: number, start?: FlatGrid): Frame {
    let before: FlatGrid | Packed = start ?? board.snapshot();
    board.step();
    const grid = board.toGrid();
    this.latest = { grid, board };
    return {
      step,
      grid,
      census: board.census(),
      before: () => (before = 'words' in before ? unpack(before) : before),
    };
  }
}
