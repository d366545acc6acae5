import { Board } from '../../src/engine/board';
import { type FlatGrid, sameGrid } from '../../src/engine/grid';
import { censusOfStart } from '../../src/engine/history';
import { Layout } from '../../src/engine/layout';
import { type Census, type Packed, unpack } from '../../src/engine/packing';
import type { HostMessage, RunState } from '../../src/protocol';
import { clamp } from '../dom';
import { memory, post, remember } from '../host';

export interface Frame {
  step: number;
  grid: FlatGrid;
  census: Census;
  /** The frame before this one, if there is one. */
  before?: () => FlatGrid;
}

/** A replay of up to this many lines takes about one animation frame: less than asking the host. */
const NEARBY_WORK = 3_000_000;
const STEPPING_MS = 8;

/** The frame on show. It steps forward by itself, and asks the host for frames that are far away. */
export class Frames {
  /** The step that the user has chosen. `shown` catches up with it. */
  position = memory.step ?? 0;
  shown: Frame;
  run: RunState | undefined;
  /** A compared solution may have more frames than the run has. */
  otherSteps = 0;

  private first: Frame;
  /** The shown frame, ready to step; undefined on frame 0 until it is needed. */
  private board: Board | undefined;
  private packedStart: Board | undefined;
  private waiting = false;

  constructor(
    start: FlatGrid,
    private readonly onChange: () => void,
  ) {
    this.shown = this.first = firstFrame(start);
  }

  get reached(): number {
    return this.run?.reached ?? 0;
  }

  get last(): number {
    return Math.max(this.reached, this.otherSteps);
  }

  /** An edit to the cells brings frame 0 into view, since that is where it shows. */
  setStart(start: FlatGrid): void {
    if (sameGrid(start, this.first.grid)) return;
    this.first = firstFrame(start);
    this.packedStart = undefined;
    this.run &&= { ...this.run, stale: true };
    this.seek(0);
  }

  setRun(run: RunState): void {
    if (run.id !== this.run?.id) this.showFirst();
    this.run = run;
    if (run.outcome) this.position = Math.min(this.position, this.last);
    this.catchUp();
  }

  seek(step: number): void {
    this.position = clamp(step, 0, this.last);
    this.catchUp();
  }

  /** Plays towards a later step, as far as one moment allows. */
  advanceTo(step: number): void {
    if (this.waiting) return;
    const board = this.shown.step === 0 ? this.startingBoard() : this.board;
    if (!board || this.position >= this.reached) return this.seek(this.position + 1);
    const deadline = performance.now() + STEPPING_MS;
    let at = this.shown.step;
    for (const end = Math.min(step, this.reached) - 1; at < end; at++) {
      if (at % 16 === 15 && performance.now() > deadline) break;
      board.step();
    }
    this.stepInto(board, (this.position = at + 1));
    this.catchUp();
  }

  /** Renames the last frame of a cycle as its first, which is the same grid. */
  loopTo(start: number): void {
    if (!this.waiting) this.shown = { ...this.shown, step: (this.position = start) };
  }

  receive(answer: Extract<HostMessage, { type: 'frame' | 'noFrame' }>): void {
    this.waiting = false;
    if (answer.type === 'frame' && answer.runId === this.run?.id && this.position > 0) {
      const { before } = answer;
      const board = 'words' in before ? new Board(before) : Board.of(before);
      this.stepInto(board, answer.step, 'words' in before ? undefined : before);
    }
    this.catchUp();
  }

  private catchUp(): void {
    const target = Math.min(this.position, this.reached);
    if (target === 0) this.showFirst();
    else if (target !== this.shown.step && !this.replayNearby(target)) this.ask(target);
    remember({ step: this.position });
    this.onChange();
  }

  private replayNearby(target: number): boolean {
    const from = this.board && this.shown.step < target ? this.shown.step : 0;
    if ((target - from) * (this.run?.stepCost ?? 0) > NEARBY_WORK) return false;
    const board = from === 0 ? this.startingBoard() : this.board;
    if (!board) return false;
    for (let step = from + 1; step < target; step++) board.step();
    this.stepInto(board, target);
    return true;
  }

  /** One request at a time, so a drag skips every step that it has already left behind. */
  private ask(step: number): void {
    if (this.waiting || !this.run) return;
    this.waiting = true;
    post({ type: 'frame', runId: this.run.id, step });
  }

  private startingBoard(): Board | undefined {
    if (this.run?.stale) return undefined;
    this.packedStart ??= Board.of(this.first.grid);
    return new Board(this.packedStart.snapshot());
  }

  private showFirst(): void {
    this.shown = this.first;
    this.board = undefined;
  }

  /** A board holds at most seven items a cell, so frame 1 looks back at the starting grid itself. */
  private stepInto(board: Board, step: number, start = this.first.grid): void {
    let before: FlatGrid | Packed = step === 1 ? start : board.snapshot();
    board.step();
    this.board = board;
    this.shown = {
      step,
      grid: board.toGrid(),
      census: board.census(),
      before: () => (before = 'words' in before ? unpack(before, new Layout(before)) : before),
    };
  }
}

function firstFrame(grid: FlatGrid): Frame {
  return { step: 0, grid, census: censusOfStart(grid) };
}
