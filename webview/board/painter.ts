import type { Area, FlatGrid } from '../../src/engine/grid';
import { overflows } from '../../src/engine/rule';
import { context2d, element } from '../dom';
import { type Palette, palette } from '../theme';
import { type Camera, HEADER_HEIGHT } from './camera';
import { forEachCell } from './area';
import { Lens } from './lens';
import { Marks } from './marks';
import { Overview } from './overview';
import type { Scene, Travel } from './scene';
import { Sprites } from './sprites';

/** Draws a scene on a canvas, at the screen's own resolution. */
export class Painter {
  readonly canvas = element('canvas', { 'aria-hidden': 'true' });
  private readonly context = context2d(this.canvas);
  private sprites: Sprites | undefined;
  private overview: Overview | undefined;

  constructor(private readonly camera: Camera) {}

  resize(width: number, height: number): void {
    const { canvas } = this;
    canvas.width = Math.floor(width * devicePixelRatio);
    canvas.height = Math.floor(height * devicePixelRatio);
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    canvas.style.height = `${canvas.height / devicePixelRatio}px`;
  }

  paint(scene: Scene, focused: boolean, travel?: Travel): void {
    const { context, camera } = this;
    const colours = palette();
    const lens = new Lens(camera.viewpoint, devicePixelRatio);
    const { visible } = camera;
    context.fillStyle = colours.background;
    context.fillRect(0, 0, this.canvas.width, this.canvas.height);
    if (visible.rows * visible.columns === 0) return;

    const marks = new Marks(context, lens, colours);
    if (!camera.legible) this.paintOverview(scene.grid, visible, lens, colours);
    else {
      this.paintCells(travel?.before ?? scene.grid, visible, lens, colours, travel?.progress ?? 0);
    }
    if (scene.selection) marks.selection(scene.selection, focused);
    if (travel && camera.legible) {
      marks.travellingItems(travel, visible);
    } else {
      if (scene.gifts && camera.legible) marks.gifts(scene.gifts);
      if (scene.differing) marks.differences(scene.differing);
      for (const cell of scene.contested ?? []) marks.contest(scene, cell);
    }
    this.paintHeaders(visible, lens, colours);
  }

  /** @param drained How far the overflowing cells have faded to empty, from 0 to 1. */
  private paintCells(
    grid: FlatGrid,
    visible: Area,
    lens: Lens,
    colours: Palette,
    drained: number,
  ): void {
    if (this.sprites?.palette !== colours || this.sprites.side !== lens.side) {
      this.sprites = new Sprites(colours, lens.side);
    }
    const { sprites, context } = this;
    forEachCell(visible, (row, column) => {
      const full = overflows(grid, row, column);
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

  private paintOverview(grid: FlatGrid, visible: Area, lens: Lens, colours: Palette): void {
    if (this.overview?.palette !== colours) this.overview = new Overview(colours);
    const stride = Math.max(1, Math.floor(1 / lens.side));
    this.context.imageSmoothingEnabled = lens.side < 2;
    this.context.drawImage(this.overview.picture(grid, visible, stride), ...lens.box(visible));
  }

  /** Row and column numbers, along the board's edge or, once that is out of view, the viewport's. */
  private paintHeaders(visible: Area, lens: Lens, colours: Palette): void {
    const { context, canvas } = this;
    const { ratio } = lens;
    const left = Math.max(lens.x(0), Math.round(this.camera.headerWidth * ratio));
    const top = Math.max(lens.y(0), Math.round(HEADER_HEIGHT * ratio));
    context.fillStyle = colours.background;
    if (lens.x(0) < left) context.fillRect(0, 0, left, canvas.height);
    if (lens.y(0) < top) context.fillRect(0, 0, canvas.width, top);

    context.fillStyle = colours.muted;
    context.font = `${11 * ratio}px ${colours.font}`;
    context.textBaseline = 'middle';
    context.textAlign = 'center';
    const widest = 8 + 7 * String(visible.column + visible.columns).length;
    for (const column of ticks(visible.column, visible.columns, (widest * ratio) / lens.side)) {
      const x = lens.x(column + 0.5);
      if (x >= left) context.fillText(`${column}`, x, top - 9 * ratio);
    }
    context.textAlign = 'right';
    for (const row of ticks(visible.row, visible.rows, (16 * ratio) / lens.side)) {
      const y = lens.y(row + 0.5);
      if (y >= top) context.fillText(`${row}`, left - 6 * ratio, y);
    }
  }
}

/** Every index if there is room, and otherwise round ones, well apart. */
function ticks(first: number, count: number, cellsPerLabel: number): number[] {
  const least = cellsPerLabel <= 1 ? 1 : cellsPerLabel * 2;
  const power = 10 ** Math.floor(Math.log10(least));
  const gap = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const found = [];
  for (let index = Math.ceil(first / gap) * gap; index < first + count; index += gap) {
    found.push(index);
  }
  return found;
}
