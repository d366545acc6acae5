import type { Figure, Stroke } from '../../src/look/figure';

/** Draws figures on a canvas. */
export class Pen {
  constructor(
    private readonly context: CanvasRenderingContext2D,
    private readonly font: string,
  ) {}

  draw(figures: Figure[]): void {
    const { context } = this;
    for (const figure of figures) {
      context.beginPath();
      if (figure.fill) context.fillStyle = figure.fill;
      if (figure.kind === 'rectangle') {
        context.roundRect(...figure.box, figure.radius);
        if (figure.fill) context.fill();
        if (figure.stroke) this.stroke(figure.stroke);
      } else if (figure.kind === 'triangle') {
        for (const point of figure.points) context.lineTo(...point);
        context.closePath();
        this.stroke(figure.halo);
        context.fill();
      } else {
        context.font = `${figure.weight} ${figure.size}px ${this.font}`;
        context.textAlign = figure.anchor === 'middle' ? 'center' : figure.anchor;
        context.fillText(figure.text, ...figure.at);
      }
    }
  }

  /** A text's width at a font size of 1. */
  measure(text: string, weight: number): number {
    this.context.font = `${weight} 100px ${this.font}`;
    return this.context.measureText(text).width / 100;
  }

  private stroke({ colour, width, dashes = [] }: Stroke): void {
    const { context } = this;
    context.strokeStyle = colour;
    context.lineWidth = width;
    context.setLineDash(dashes);
    context.stroke();
  }
}
