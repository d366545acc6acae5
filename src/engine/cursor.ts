import { Board } from './board';
import type { Checkpoints } from './checkpoints';
import type { FlatGrid } from './grid';
import { type Job, SLICE } from './job';
import { copyOf } from './packing';

/** A place in a run. It moves by replaying from where it is, or from a checkpoint that is nearer. */
export class Cursor {
  constructor(
    private readonly start: FlatGrid,
    private readonly checkpoints: Checkpoints,
    private board?: Board,
    private step = 0,
  ) {}

  /** The board belongs to the cursor, and changes with its next move. */
  *moveTo(step: number): Job<Board> {
    const checkpoint = this.checkpoints.latestUpTo(step);
    const restart = checkpoint?.step ?? 0;
    if (!this.board || this.step > step || this.step < restart) {
      this.board = checkpoint ? new Board(copyOf(checkpoint.frame)) : Board.of(this.start);
      this.step = restart;
    }
    const { board } = this;
    while (!this.replay(board, step)) yield;
    return board;
  }

  fork(): Cursor {
    const board = this.board && new Board(this.board.snapshot());
    return new Cursor(this.start, this.checkpoints, board, this.step);
  }

  private replay(board: Board, step: number): boolean {
    for (let work = 0; this.step < step && work < SLICE; this.step++) work += board.step();
    return this.step === step;
  }
}
