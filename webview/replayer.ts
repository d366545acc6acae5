import { Board } from '../src/engine/board';
import type { FlatGrid } from '../src/engine/grid';
import { Layout } from '../src/engine/layout';
import { copyOf, type Packed, unpack } from '../src/engine/packing';
import type { BoardMessage, FrameAnswer } from '../src/protocol';
import type { Happening } from './state/events';
import { isPlaying, wantedStep } from './state/playback';
import type { Frame, State } from './state/state';

/** A replay of up to this many lines takes about one animation frame: less than asking the host. */
const NEARBY_WORK = 3_000_000;
const STEPPING_MS = 8;

/** Makes the frame that a state wants. It steps forward by itself, and asks the host for far ones. */
export class Replayer {
  /** The latest frame made, ready to step. */
  private latest: { grid: FlatGrid; board: Board } | undefined;
  private readonly packedStarts = new WeakMap<FlatGrid, Packed>();
  /** One request at a time, so a drag skips every step that it has already left behind. */
  private asking = false;

  constructor(private readonly post: (message: BoardMessage) => void) {}

  follow(state: State): Happening | undefined {
    const { frame, first, run } = state;
    const target = wantedStep(state);
    if (!run || target === frame.step) return undefined;
    if (target === 0) return { type: 'frameReady', frame: first };

    const onward =
      this.latest?.grid === frame.grid && frame.step < target ? this.latest : undefined;
    let step = onward ? frame.step : 0;
    const plays = isPlaying(state) && !this.asking && step === frame.step;
    const isNear = (target - step) * run.stepCost <= NEARBY_WORK;
    // A run that is out of date began with a grid that only the host still has.
    if (!(plays || isNear) || (run.stale && !onward)) {
      if (!this.asking) this.post({ type: 'frame', runId: run.id, step: target });
      this.asking = true;
      return undefined;
    }

    const board = onward?.board ?? this.boardOf(first.grid);
    const deadline = plays ? performance.now() + STEPPING_MS : Infinity;
    for (; step < target - 1 && (step % 16 < 15 || performance.now() < deadline); step++) {
      board.step();
    }
    const made = this.stepInto(board, step + 1, onward || step > 0 ? undefined : first.grid);
    return { type: 'frameReady', frame: made, short: made.step < target };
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

  private boardOf(start: FlatGrid): Board {
    const packed = this.packedStarts.get(start) ?? Board.of(start);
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
      before: () => (before = 'words' in before ? unpack(before, new Layout(before)) : before),
    };
  }
}
