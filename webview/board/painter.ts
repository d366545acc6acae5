import type { FlatGrid } from '../../src/engine/grid';
import { overflows } from '../../src/engine/rule';
import { headers } from '../../src/look/headers';
import { Lens } from '../../src/look/lens';
import { arrow, contests, differences } from '../../src/look/marks';
import { context2d, element } from '../dom';
import { palette, type Theme } from '../theme';
import { forEachCell } from '../../src/engine/area';
import { type Camera, HEADER_HEIGHT } from './camera';
import { selectionMarks, travellingItems } from './marks';
import { Overview } from './overview';
import { Pen } from './pen';
import type { Scene, Travel } from './scene';
import { Sprites } from './sprites';

/** Draws a scene on a canvas that is not on show, at the screen's own resolution. */
export class Painter {
  readonly canvas = element('canvas');
  private readonly context = context2d(this.canvas);
  private sprites: Sprites | undefined;
  private overview: Overview | undefined;

  constructor(private readonly camera: Camera) {}

  paint(scene: Scene, focused: boolean, travel?: Travel): void {
    const { context, camera } = this;
    const { grid, selection, gifts, differing = [], contested = [] } = scene;
    const { visible, legible } = camera;
    const colours = palette();
    const lens = new Lens(camera.viewpoint, devicePixelRatio, visible);
    const pen = new Pen(context, colours.font);
    context.fillStyle = colours.background;
    context.fillRect(0, 0, this.canvas.width, this.canvas.height);
    if (visible.rows * visible.columns === 0) return;

    if (legible) {
      this.paintCells(
        { ...scene, grid: travel?.before ?? grid },
        lens,
        colours,
        travel?.progress ?? 0,
      );
    } else this.paintOverview(grid, lens, colours);
    if (selection) pen.draw(selectionMarks(lens, selection, focused, colours));
    if (travel && legible) {
      pen.draw(travellingItems(lens, travel, colours));
    } else {
      if (gifts && legible) {
        pen.draw(
          gifts.from.map((from) => arrow(lens, from, gifts.to, colours.foreground, colours)),
        );
      }
      pen.draw(differences(lens, differing, colours));
      pen.draw(contests(lens, grid, contested, colours));
    }
    this.paintHeaders(pen, lens, colours);
  }

  /** @param drained How far the overflowing cells have faded to empty, from 0 to 1. */
  private paintCells({ grid, listed }: Scene, lens: Lens, colours: Theme, drained: number): void {
    if (this.sprites?.palette !== colours || this.sprites.side !== lens.side) {
      this.sprites = new Sprites(colours, lens.side);
    }
    const { sprites, context } = this;
    forEachCell(lens.visible, (row, column) => {
      const full = listed?.has(row * grid.columns + column) ?? overflows(grid, row, column);
      const [x, y] = [lens.x(column), lens.y(row)];
      const [width, height] = [lens.x(column + 1) - x, lens.y(row + 1) - y];
      context.drawImage(
        sprites.get(grid.values[row * grid.columns + column], full, width, height),
        x,
        y,
      );
      if (!full || drained === 0) return;
      context.globalAlpha = drained;
      context.drawImage(sprites.get(0, false, width, height), x, y);
      context.globalAlpha = 1;
    });
  }

  private paintOverview(grid: FlatGrid, lens: Lens, colours: Theme): void {
    if (this.overview?.palette !== colours) this.overview = new Overview(colours);
    this.overview.paint(this.context, grid, lens);
  }

  /** Row and column numbers, along the board's edge or, once that is out of view, the viewport's. */
  private paintHeaders(pen: Pen, lens: Lens, colours: Theme): void {
    const { context, canvas } = this;
    const left = Math.max(lens.x(0), Math.round(this.camera.headerWidth * lens.ratio));
    const top = Math.max(lens.y(0), Math.round(HEADER_HEIGHT * lens.ratio));
    context.fillStyle = colours.background;
    if (lens.x(0) < left) context.fillRect(0, 0, left, canvas.height);
    if (lens.y(0) < top) context.fillRect(0, 0, canvas.width, top);
    pen.draw(headers(lens, [left, top], colours));
  }
}
