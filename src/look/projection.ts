import type { Area, Cell } from '../engine/grid';
import type { Box, Point } from './figure';

/** Maps rows and columns to whole device pixels, which keeps edges sharp at any pixel ratio. */
export class Projection {
  /** A cell's side, in device pixels. */
  readonly side: number;

  /** @param viewpoint Where cell (0, 0) starts, and the side of a cell, in CSS pixels. */
  constructor(
    private readonly viewpoint: { x: number; y: number; k: number },
    readonly ratio: number,
    /** The cells that are in view. */
    readonly visible: Area,
  ) {
    this.side = viewpoint.k * ratio;
  }

  x(column: number): number {
    return Math.round(this.viewpoint.x * this.ratio + column * this.side);
  }

  y(row: number): number {
    return Math.round(this.viewpoint.y * this.ratio + row * this.side);
  }

  centre([row, column]: Cell): Point {
    return [this.x(column + 0.5), this.y(row + 0.5)];
  }

  box({ row, column, rows, columns }: Area): Box {
    const [x, y] = [this.x(column), this.y(row)];
    return [x, y, Math.max(1, this.x(column + columns) - x), Math.max(1, this.y(row + rows) - y)];
  }
}
