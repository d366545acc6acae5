import { rivals, valueAt } from '../../src/engine/explain';
import type { Area, Cell } from '../../src/engine/grid';
import { neighbours, overflows } from '../../src/engine/rule';
import type { Palette } from '../theme';
import { areaOf, forEachCell } from './area';
import type { Lens } from './lens';
import type { Scene, Travel } from './scene';

/** The smallest outline, in CSS pixels, that can be found on a huge board. */
const SMALLEST_OUTLINE = 8;

/** What is drawn over the cells: the selection, arrows, differences, and travelling items. */
export class Marks {
  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly lens: Lens,
    private readonly palette: Palette,
  ) {}

  selection({ area, active }: NonNullable<Scene['selection']>, focused: boolean): void {
    const { context, palette } = this;
    const colour = focused ? palette.foreground : palette.muted;
    if (area.rows * area.columns > 1) {
      context.fillStyle = colour;
      context.globalAlpha = 0.14;
      context.fillRect(...this.lens.box(area));
      context.globalAlpha = 1;
      this.outline(area, colour, 1);
    }
    this.outline(areaOf(active), colour, focused ? 2 : 1);
  }

  differences(cells: Cell[]): void {
    this.context.setLineDash([5 * this.lens.ratio, 3 * this.lens.ratio]);
    for (const cell of cells) this.outline(areaOf(cell), this.palette.error, 3);
    this.context.setLineDash([]);
  }

  contest({ grid }: Scene, cell: Cell): void {
    this.outline(areaOf(cell), this.palette.error, 3);
    for (const rival of rivals(grid, cell) ?? []) this.arrow(rival, cell, this.palette.error);
  }

  gifts({ to, from }: NonNullable<Scene['gifts']>): void {
    for (const giver of from) this.arrow(giver, to, this.palette.foreground);
  }

  travellingItems({ before, progress }: Travel, visible: Area): void {
    const { context, lens, palette } = this;
    const eased = progress * progress * (3 - 2 * progress);
    context.strokeStyle = palette.background;
    context.lineWidth = lens.side / 24;
    forEachCell(visible, (row, column) => {
      if (!overflows(before, row, column)) return;
      context.fillStyle = valueAt(before, [row, column]) < 0 ? palette.negative : palette.positive;
      for (const [toRow, toColumn] of neighbours(before, [row, column])) {
        const way = 0.15 + 0.85 * eased;
        context.beginPath();
        const centre = lens.centre([row + (toRow - row) * way, column + (toColumn - column) * way]);
        context.arc(...centre, lens.side * 0.13, 0, 2 * Math.PI);
        context.fill();
        context.stroke();
      }
    });
  }

  private outline(area: Area, colour: string, cssWidth: number): void {
    const { context, lens } = this;
    const [x, y, width, height] = lens.box(area);
    const line = Math.max(1, Math.round(cssWidth * lens.ratio));
    const grow =
      Math.max(0, Math.ceil((SMALLEST_OUTLINE * lens.ratio - Math.max(width, height)) / 2)) -
      line / 2;
    context.strokeStyle = colour;
    context.lineWidth = line;
    context.beginPath();
    context.roundRect(x - grow, y - grow, width + 2 * grow, height + 2 * grow, lens.side * 0.12);
    context.stroke();
  }

  /** An arrowhead on the border between two neighbours. */
  private arrow(from: Cell, to: Cell, colour: string): void {
    const { context, lens } = this;
    const size = lens.side * 0.13;
    context.save();
    context.translate(...lens.centre([(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]));
    context.rotate(Math.atan2(to[0] - from[0], to[1] - from[1]));
    context.beginPath();
    context.moveTo(size, 0);
    context.lineTo(-size * 0.7, size);
    context.lineTo(-size * 0.7, -size);
    context.closePath();
    context.strokeStyle = this.palette.background;
    context.lineWidth = size / 2;
    context.stroke();
    context.fillStyle = colour;
    context.fill();
    context.restore();
  }
}
