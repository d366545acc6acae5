import type { Area, Cell, FlatGrid } from '../../src/engine/grid';

/** Everything that one picture of the board shows. */
export interface BoardScene {
  grid: FlatGrid;
  selection?: { area: Area; active: Cell };
  /** A cell, and the neighbours that gave it items. */
  donors?: { to: Cell; from: Cell[] };
  /** The cells that both signs claim in the next step. */
  contested?: Cell[];
  /** Cells that differ from the board beside this one. */
  differing?: Cell[];
  /** Cells to draw as overflowing, whatever they hold, as a solution listed them. In row order. */
  shownAsOverflowing?: Set<number>;
  /** If `grid` has just come into view, its items are shown arriving from the frame before. */
  arrival?: { before: FlatGrid; durationMs: number };
}

/** Items on their way from the frame `before` to the scene's. */
export interface MovingItems {
  before: FlatGrid;
  /** From 0 to 1. */
  progress: number;
}
