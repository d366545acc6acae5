import { signed } from '../../src/engine/words';
import { context2d, element } from '../dom';
import type { Palette } from '../theme';

/** How strongly a resting cell is tinted, by its items. */
const TINTS = [0, 0.16, 0.28, 0.42];

/**
 * Pictures of single cells, drawn once and stamped many times. Positive cells are square and
 * negative ones round, so the sides differ without colour. Overflowing cells are solid and flagged.
 */
export class Sprites {
  private readonly drawn = new Map<number | string, HTMLCanvasElement>();

  /** @param side In device pixels, and not always whole. */
  constructor(
    readonly palette: Palette,
    readonly side: number,
  ) {}

  /** Cells start on whole pixels, so some are one pixel wider or taller than others. */
  get(value: number, overflowing: boolean, width: number, height: number): HTMLCanvasElement {
    const variant = (width & 1) * 4 + (height & 1) * 2 + +overflowing;
    const key =
      Number.isInteger(value) && Math.abs(value) < 1e6
        ? value * 8 + variant
        : `${value} ${variant}`;
    let sprite = this.drawn.get(key);
    if (!sprite) this.drawn.set(key, (sprite = this.draw(value, overflowing, width, height)));
    return sprite;
  }

  private draw(
    value: number,
    overflowing: boolean,
    width: number,
    height: number,
  ): HTMLCanvasElement {
    const { palette, side } = this;
    const canvas = element('canvas', { width: `${width}`, height: `${height}` });
    const context = context2d(canvas);
    context.fillStyle = palette.background;
    context.fillRect(0, 0, width, height);

    const inset = Math.max(1, Math.round(side * 0.04));
    const line = Math.max(1, Math.round(side / 48));
    const outline = (radius: number, shrink = 0): void => {
      const edge = inset + shrink;
      context.beginPath();
      context.roundRect(edge, edge, width - 2 * edge, height - 2 * edge, radius);
    };
    if (value <= 0) {
      outline(side * 0.1);
      context.fillStyle = palette.empty;
      context.fill();
    }
    if (value !== 0) {
      outline(side * (value < 0 ? 0.5 : 0.1), line / 2);
      context.fillStyle = context.strokeStyle = value < 0 ? palette.negative : palette.positive;
      context.globalAlpha = overflowing
        ? 1
        : palette.highContrast
          ? 0
          : TINTS[Math.trunc(Math.abs(value))];
      context.fill();
      context.globalAlpha = overflowing || palette.highContrast ? 1 : 0.6;
      context.lineWidth = line;
      context.stroke();
      context.globalAlpha = 1;
    }
    if (overflowing) this.flag(context, width - inset, inset);

    const label = Math.abs(value) < 1e6 ? signed(value) : value.toExponential(0).replace('+', '');
    const share = side < 30 * devicePixelRatio ? 0.5 : 0.4;
    const fontSize = Math.round(side * Math.min(share, 1.35 / label.length));
    context.font = `${overflowing ? 700 : value === 0 ? 400 : 500} ${fontSize}px ${palette.font}`;
    context.textAlign = 'center';
    context.fillStyle = overflowing
      ? palette.background
      : value === 0
        ? palette.muted
        : palette.foreground;
    context.fillText(label, width / 2, Math.round(height / 2 + fontSize * 0.36));
    return canvas;
  }

  /** The corner mark that a spreadsheet puts on a cell with a note. */
  private flag(context: CanvasRenderingContext2D, right: number, top: number): void {
    const leg = Math.round(this.side * 0.24);
    context.beginPath();
    context.moveTo(right - leg, top);
    context.lineTo(right, top);
    context.lineTo(right, top + leg);
    context.closePath();
    context.lineWidth = Math.max(2, this.side / 16);
    context.strokeStyle = this.palette.background;
    context.stroke();
    context.fillStyle = this.palette.warning;
    context.fill();
  }
}
