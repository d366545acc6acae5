import { Board } from '../../engine/board';
import { type Cell, flatten, type Grid, type Size, toRows } from '../../engine/grid';
import type { StopRule } from '../../engine/outcome';
import { capacity, neighbours } from '../../engine/rule';
import { cellsWhere, sizeOf } from './rows';

/** A grid that a solution has reached, rightly or not, and what the rule says of it. */
export class Position {
  readonly size: Size;
  readonly overflowing: Cell[];
  /** The check that the next step falls under: `touching` if two overflowing cells are neighbours. */
  readonly check: 'step' | 'touching';

  constructor(readonly grid: Grid) {
    this.size = sizeOf(grid);
    this.overflowing = cellsWhere(grid, (_, row, column) => this.overflows(row, column));
    const touches = ([row, column]: Cell) =>
      this.overflows(row + 1, column) || this.overflows(row, column + 1);
    this.check = this.overflowing.some(touches) ? 'touching' : 'step';
  }

  get oneSided(): boolean {
    return !this.holds(1) || !this.holds(-1);
  }

  /** The sign of the overflowing cells; 0 if there are none. */
  get sign(): number {
    const first = this.overflowing.at(0);
    return first ? Math.sign(this.grid[first[0]][first[1]]) : 0;
  }

  holds(sign: number): boolean {
    return this.grid.some((row) => row.some((value) => value * sign > 0));
  }

  /** False for a cell that is off the grid. */
  overflows(row: number, column: number): boolean {
    const { size, grid } = this;
    if (row < 0 || column < 0 || row >= size.rows || column >= size.columns) return false;
    return Math.abs(grid[row][column]) >= capacity(size, row, column);
  }

  /** The overflowing neighbours of a cell, each of which gives it an item. */
  givers(cell: Cell): Cell[] {
    return neighbours(this.size, cell).filter(([row, column]) => this.overflows(row, column));
  }

  ends(stop: StopRule): boolean {
    return this.overflowing.length === 0 || (stop === 'takeover' && this.oneSided);
  }

  /** Undefined where both signs overflow, which the assignment rules out. */
  next(): Grid | undefined {
    const { sign } = this;
    if (this.overflowing.some(([row, column]) => this.grid[row][column] * sign < 0)) {
      return undefined;
    }
    const board = Board.of(flatten(this.grid));
    board.step();
    return toRows(board.toGrid());
  }
}
