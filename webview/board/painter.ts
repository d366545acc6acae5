import type { FlatGrid } from '../../src/engine/grid';
import { overflows } from '../../src/engine/rule';
import { headerFigures } from '../../src/look/headers';
import { Projection } from '../../src/look/projection';
import { arrow, contestMarks, differenceMarks } from '../../src/look/marks';
import { context2d, element } from '../dom';
import { currentTheme, type Theme } from '../theme';
import { forEachCell } from '../../src/engine/area';
import { type Camera, HEADER_HEIGHT } from './camera';
import { selectionMarks, movingItemFigures } from './marks';
import { Overview } from './overview';
import { Pen } from './pen';
import type { BoardScene, MovingItems } from './scene';
import { Sprites } from './sprites';

/** Draws a scene on an off-screen canvas, in device pixels. `Screen` sets that canvas's size. */
export class Painter {
  readonly canvas = element('canvas');
  private readonly context = context2d(this.canvas);
  private sprites: Sprites | undefined;
  private overview: Overview | undefined;

  constructor(private readonly camera: Camera) {}

  paint(scene: BoardScene, focused: boolean, movingItems?: MovingItems): void {
    const { context, camera } = this;
    const { grid, selection, donors, differing = [], contested = [] } = scene;
    const { visible, legible } = camera;
    const palette = currentTheme();
    const projection = new Projection(camera.viewpoint, devicePixelRatio, visible);
    const pen = new Pen(context, palette.font);
    context.fillStyle = palette.background;
    context.fillRect(0, 0, this.canvas.width, this.canvas.height);
    if (visible.rows * visible.columns === 0) return;

    if (legible) {
      this.paintCells(
        { ...scene, grid: movingItems?.before ?? grid },
        projection,
        palette,
        movingItems?.progress ?? 0,
      );
    } else this.paintOverview(grid, projection, palette);
    if (selection) pen.draw(selectionMarks(projection, selection, focused, palette));
    if (movingItems && legible) {
      pen.draw(movingItemFigures(projection, movingItems, palette));
    } else {
      if (donors && legible) {
        pen.draw(
          donors.from.map((from) =>
            arrow(projection, from, donors.to, palette.foreground, palette),
          ),
        );
      }
      pen.draw(differenceMarks(projection, differing, palette));
      pen.draw(contestMarks(projection, grid, contested, palette));
    }
    this.paintHeaders(pen, projection, palette);
  }

  /** @param drained How far the overflowing cells have faded to empty, from 0 to 1. */
  private paintCells(
    { grid, shownAsOverflowing }: BoardScene,
    projection: Projection,
    palette: Theme,
    drained: number,
  ): void {
    if (this.sprites?.palette !== palette || this.sprites.side !== projection.side) {
      this.sprites = new Sprites(palette, projection.side);
    }
    const { sprites, context } = this;
    forEachCell(projection.visible, (row, column) => {
      const isOverflowing =
        shownAsOverflowing?.has(row * grid.columns + column) ?? overflows(grid, row, column);
      const [x, y] = [projection.x(column), projection.y(row)];
      const [width, height] = [projection.x(column + 1) - x, projection.y(row + 1) - y];
      context.drawImage(
        sprites.get(grid.values[row * grid.columns + column], isOverflowing, width, height),
        x,
        y,
      );
      if (!isOverflowing || drained === 0) return;
      context.globalAlpha = drained;
      context.drawImage(sprites.get(0, false, width, height), x, y);
      context.globalAlpha = 1;
    });
  }

  private paintOverview(grid: FlatGrid, projection: Projection, palette: Theme): void {
    if (this.overview?.palette !== palette) this.overview = new Overview(palette);
    this.overview.paint(this.context, grid, projection);
  }

  /** Row and column numbers, along the board's edge or, once that is out of view, the viewport's. */
  private paintHeaders(pen: Pen, projection: Projection, palette: Theme): void {
    const { context, canvas } = this;
    const left = Math.max(projection.x(0), Math.round(this.camera.headerWidth * projection.ratio));
    const top = Math.max(projection.y(0), Math.round(HEADER_HEIGHT * projection.ratio));
    context.fillStyle = palette.background;
    if (projection.x(0) < left) context.fillRect(0, 0, left, canvas.height);
    if (projection.y(0) < top) context.fillRect(0, 0, canvas.width, top);
    pen.draw(headerFigures(projection, [left, top], palette));
  }
}
