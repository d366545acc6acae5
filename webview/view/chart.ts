import uPlot from 'uplot';
import { element } from '../dom';
import type { ChartScene } from '../scene/timeline';
import { onThemeChange, currentTheme } from '../theme';

/** Overflowing cells and each side's items along the run, with the cycle shaded. */
export class Chart {
  readonly element = element('div', { class: 'chart', 'aria-hidden': 'true' });
  private readonly cycle = element('div', { class: 'cycle', hidden: '' });
  private readonly blamed = element('div', { class: 'blamed', hidden: '' });
  private readonly writes = element('div');
  private readonly plot: uPlot;
  private samples: ChartScene['samples'] | undefined;
  private last = 1;

  constructor() {
    const fromZero = (headroom: number): uPlot.Scale => ({
      range: (_, __, most) => [0, Math.max(1, most) * headroom],
    });
    const line = { points: { show: false }, width: 1.5, scale: 'items' };
    const options: uPlot.Options = {
      width: 1,
      height: 1,
      padding: [2, 0, 1, 0],
      legend: { show: false },
      cursor: { show: false },
      axes: [{ show: false }, { show: false }],
      scales: {
        x: { time: false, range: () => [0, this.last] },
        items: fromZero(1.05),
        cells: fromZero(1.25),
      },
      series: [
        {},
        { ...line, scale: 'cells', width: 0, fill: () => currentTheme().activity },
        { ...line, stroke: () => currentTheme().positive },
        {
          ...line,
          stroke: () => currentTheme().negative,
          dash: [4 * devicePixelRatio, 3 * devicePixelRatio],
        },
      ],
    };
    this.element.append(this.cycle, this.writes, this.blamed);
    this.plot = new uPlot(options, [[], [], [], []], this.element);
    new ResizeObserver(([{ contentRect }]) => {
      this.plot.setSize({ width: contentRect.width, height: contentRect.height });
    }).observe(this.element);
    onThemeChange(() => this.plot.redraw());
  }

  show(
    { samples, faded = false, cycleStart, blamed, writes = [] }: ChartScene,
    last: number,
  ): void {
    const place = (mark: HTMLElement, step: number | undefined): void => {
      mark.hidden = step === undefined;
      mark.style.left = `${(100 * (step ?? 0)) / Math.max(1, last)}%`;
    };
    place(this.cycle, cycleStart);
    place(this.blamed, blamed);
    const marks = writes.map(() => element('div', { class: 'write' }));
    marks.forEach((mark, index) => place(mark, writes[index]));
    this.writes.replaceChildren(...marks);
    this.element.classList.toggle('faded', faded);
    if (samples === this.samples && Math.max(1, last) === this.last) return;
    this.samples = samples;
    this.last = Math.max(1, last);
    this.plot.setData([
      samples.map(({ step }) => step),
      samples.map(({ overflowing }) => overflowing),
      samples.map(({ positiveItems }) => positiveItems),
      samples.map(({ negativeItems }) => negativeItems),
    ]);
  }
}
