import { Board } from '../../engine/board';
import { type Cell, flatten, type Grid, toRows } from '../../engine/grid';
import type { StopRule } from '../../engine/outcome';
import { capacity } from '../../engine/rule';
import { cellsWhere, sizeOf } from './trial';

/** A grid that a solution has reached, rightly or not, and what the rule says of it. */
export class Position {
  readonly overflowing: Cell[];

  constructor(readonly grid: Grid) {
    const size = sizeOf(grid);
    this.overflowing = cellsWhere(grid, (value, r, c) => Math.abs(value) >= capacity(size, r, c));
  }

  get oneSided(): boolean {
    const holds = (sign: number) => this.grid.some((row) => row.some((value) => value * sign > 0));
    return !holds(1) || !holds(-1);
  }

  /** The overflowing cells that have an overflowing neighbour. */
  get touching(): Cell[] {
    return this.overflowing.filter(([row, column]) =>
      this.overflowing.some(([r, c]) => Math.abs(r - row) + Math.abs(c - column) === 1),
    );
  }

  /** The check that the next step falls under. */
  get check(): 'step' | 'touching' {
    return this.touching.length > 0 ? 'touching' : 'step';
  }

  ends(stop: StopRule): boolean {
    return this.overflowing.length === 0 || (stop === 'takeover' && this.oneSided);
  }

  /** Undefined where both signs overflow, which the assignment rules out. */
  next(): Grid | undefined {
    if (new Set(this.overflowing.map(([r, c]) => this.grid[r][c] > 0)).size > 1) return undefined;
    const board = Board.of(flatten(this.grid));
    board.step();
    return toRows(board.toGrid());
  }
}
