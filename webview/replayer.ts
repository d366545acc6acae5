import { Board } from '../src/engine/board';
import { Checkpoints } from '../src/engine/checkpoints';
import type { FlatGrid } from '../src/engine/grid';
import { SLICE } from '../src/engine/job';
import { copyOf, pack, type Packed, unpack } from '../src/engine/packing';
import type { BoardMessage, FrameAnswer } from '../src/protocol';
import type { BackgroundEvent } from './state/events';
import { isPlaying, wantedStep } from './state/playback';
import type { Frame, State } from './state/state';

/** This much work, in the units of `Board.step`, takes one animation frame: less than asking the host. */
const NEARBY_WORK = 3_000_000;
const STEPPING_MS = 8;
/** The page keeps checkpoints of its own for a run of up to this much work: about half a second. */
const MAX_CHECKPOINTED_WORK = 100_000_000;

/** A frame from which the page can step forward to the one that is wanted. */
interface Origin {
  step: number;
  /** Whether the page's checkpoints cover the target, so that it is only a short replay away. */
  isCheckpointed: boolean;
  board(): Board;
}

/** Makes the frame that a state wants. It steps forward by itself, and asks the host for far ones. */
export class Replayer {
  /** The latest frame made, ready to step. */
  private latest: { grid: FlatGrid; board: Board } | undefined;
  private readonly packedStarts = new WeakMap<FlatGrid, Packed>();
  /** The replay that builds checkpoints in idle time. */
  private background:
    { runId: number; step: number; board: Board; checkpoints: Checkpoints } | undefined;
  /** One request at a time, so a drag skips every step that it has already left behind. */
  private isAwaitingHost = false;

  constructor(private readonly post: (message: BoardMessage) => void) {}

  /** Undefined if the wanted frame is already on show, or has to come from the host. */
  makeWantedFrame(state: State): BackgroundEvent | undefined {
    const { frame, first, run } = state;
    const target = wantedStep(state);
    if (!run || target === frame.step) return undefined;
    if (target === 0) return { type: 'frameReady', frame: first };

    const origin = this.findOrigin(state, target);
    const plays = isPlaying(state) && !this.isAwaitingHost && origin?.step === frame.step;
    const work = origin ? (target - origin.step) * run.stepCost : Infinity;
    const isNear = origin?.isCheckpointed === true || work <= NEARBY_WORK;
    if (!origin || !(plays || isNear)) {
      if (!this.isAwaitingHost) this.post({ type: 'frame', runId: run.id, step: target });
      this.isAwaitingHost = true;
      return undefined;
    }

    const board = origin.board();
    const deadline = plays ? performance.now() + STEPPING_MS : Infinity;
    let { step } = origin;
    for (; step < target - 1; step++) {
      // Reading the clock costs more than a small step, so it is read only at every 16th.
      if (step % 16 === 15 && performance.now() >= deadline) break;
      board.step();
    }
    const made = this.stepInto(board, step + 1, step === 0 && !run.stale ? first.grid : undefined);
    return { type: 'frameReady', frame: made, short: made.step < target };
  }

  /** Replays one more slice of a short run, keeping checkpoints. Returns whether any work is left. */
  buildCheckpoints({ run, first }: State): boolean {
    const work = run?.outcome && !run.stale ? run.reached * run.stepCost : 0;
    if (this.background?.runId !== run?.id) this.background = undefined;
    if (!run || work <= NEARBY_WORK || work > MAX_CHECKPOINTED_WORK) return false;
    this.background ??= {
      runId: run.id,
      step: 0,
      board: this.createBoard(first.grid),
      checkpoints: new Checkpoints(),
    };
    const { background } = this;
    const { board, checkpoints } = background;
    for (let done = 0; done < SLICE && background.step < run.reached;) {
      const cost = board.step();
      checkpoints.offer(++background.step, board, cost);
      done += cost;
    }
    return background.step < run.reached;
  }

  /** The host's frame, unless the page has moved on to one that it already has. */
  receive(state: State, { runId, step, before }: FrameAnswer): BackgroundEvent | undefined {
    this.isAwaitingHost = false;
    const isWanted = runId === state.run?.id && wantedStep(state) !== state.frame.step;
    if (!before || !isWanted) return undefined;
    const frame =
      'words' in before
        ? this.stepInto(new Board(before), step)
        : this.stepInto(Board.of(before), step, before);
    return { type: 'frameReady', frame };
  }

  /** The latest frame before the target that the page can step on from. */
  private findOrigin({ frame, first, run }: State, target: number): Origin | undefined {
    const { latest, background } = this;
    const isCheckpointed =
      background?.runId === run?.id && !!background && target <= background.step;
    const checkpoint = isCheckpointed ? background.checkpoints.latestUpTo(target - 1) : undefined;
    const goesOn = latest?.grid === frame.grid && frame.step < target;
    if (goesOn && frame.step >= (checkpoint?.step ?? 0)) {
      return { step: frame.step, isCheckpointed, board: () => latest.board };
    }
    if (checkpoint) {
      return {
        step: checkpoint.step,
        isCheckpointed,
        board: () => new Board(copyOf(checkpoint.frame)),
      };
    }
    // A run that is out of date began with a grid that only the host still has.
    return run?.stale
      ? undefined
      : { step: 0, isCheckpointed, board: () => this.createBoard(first.grid) };
  }

  private createBoard(start: FlatGrid): Board {
    const packed = this.packedStarts.get(start) ?? pack(start);
    this.packedStarts.set(start, packed);
    return new Board(copyOf(packed));
  }

  /**
   * Takes one step and makes its frame. A board holds at most seven items a cell, so frame 1 is
   * given the starting grid itself as the frame before it.
   */
  private stepInto(board: Board, step: number, start?: FlatGrid): Frame {
    let before: FlatGrid | Packed = start ?? board.snapshot();
    board.step();
    const grid = board.toGrid();
    this.latest = { grid, board };
    return {
      step,
      grid,
      census: board.counts(),
      before: () => {
        // Most frames are never explained, so this is unpacked only on demand.
        if ('words' in before) before = unpack(before);
        return before;
      },
    };
  }
}
