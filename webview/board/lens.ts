import type { Area, Cell } from '../../src/engine/grid';
import type { Viewpoint } from './camera';

/** Cells to whole device pixels, which keeps edges sharp at any pixel ratio. */
export class Lens {
  readonly side: number;

  constructor(
    private readonly viewpoint: Viewpoint,
    readonly ratio: number,
  ) {
    this.side = viewpoint.k * ratio;
  }

  x(column: number): number {
    return Math.round(this.viewpoint.x * this.ratio + column * this.side);
  }

  y(row: number): number {
    return Math.round(this.viewpoint.y * this.ratio + row * this.side);
  }

  centre([row, column]: Cell): [x: number, y: number] {
    return [this.x(column + 0.5), this.y(row + 0.5)];
  }

  box({ row, column, rows, columns }: Area): [x: number, y: number, width: number, height: number] {
    const [x, y] = [this.x(column), this.y(row)];
    return [x, y, Math.max(1, this.x(column + columns) - x), Math.max(1, this.y(row + rows) - y)];
  }
}
