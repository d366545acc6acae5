import { cellFigures } from '../../src/look/cell';
import { type Box, filledRectangle } from '../../src/look/figure';
import { context2d, element } from '../dom';
import type { Theme } from '../theme';
import { Pen } from './pen';

/** Pictures of single cells, drawn once and stamped many times. */
export class Sprites {
  private readonly drawn = new Map<number | string, HTMLCanvasElement>();

  /** @param side In device pixels, and not always whole. */
  constructor(
    readonly palette: Theme,
    readonly side: number,
  ) {}

  /** Cells start on whole pixels, so some are one pixel wider or taller than others. */
  get(value: number, overflowing: boolean, width: number, height: number): HTMLCanvasElement {
    const variant = (width & 1) * 4 + (height & 1) * 2 + +overflowing;
    // A number is a faster key than a string, which only huge values and fractions need.
    const key =
      Number.isInteger(value) && Math.abs(value) < 1e6
        ? value * 8 + variant
        : `${value} ${variant}`;
    let sprite = this.drawn.get(key);
    if (!sprite) {
      sprite = this.draw(value, overflowing, width, height);
      this.drawn.set(key, sprite);
    }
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
    const pen = new Pen(context2d(canvas), palette.font);
    const box: Box = [0, 0, width, height];
    const style = { palette, side, ratio: devicePixelRatio, measure: pen.measure.bind(pen) };
    pen.draw([
      filledRectangle(box, palette.background),
      ...cellFigures(value, overflowing, box, style),
    ]);
    return canvas;
  }
}
