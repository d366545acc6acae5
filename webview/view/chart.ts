import uPlot from 'uplot';
import type { RunState } from '../../src/protocol';
import { element } from '../dom';
import { onThemeChange, palette } from '../theme';

/** Overflowing cells and each side's items along the run, with the cycle shaded. */
export class Chart {
  readonly element = element('div', { class: 'chart', 'aria-hidden': 'true' });
  private readonly cycle = element('div', { class: 'cycle', hidden: '' });
  private readonly plot: uPlot;
  private run: RunState | undefined;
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
        { ...line, scale: 'cells', width: 0, fill: () => palette().activity },
        { ...line, stroke: () => palette().positive },
        {
          ...line,
          stroke: () => palette().negative,
          dash: [4 * devicePixelRatio, 3 * devicePixelRatio],
        },
      ],
    };
    this.element.append(this.cycle);
    this.plot = new uPlot(options, [[], [], [], []], this.element);
    new ResizeObserver(([{ contentRect }]) => {
      this.plot.setSize({ width: contentRect.width, height: contentRect.height });
    }).observe(this.element);
    onThemeChange(() => this.plot.redraw());
  }

  show(run: RunState, last: number): void {
    if (run === this.run && Math.max(1, last) === this.last) return;
    this.run = run;
    this.last = Math.max(1, last);
    const { samples, outcome } = run;
    this.plot.setData([
      samples.map(({ step }) => step),
      samples.map(({ overflowing }) => overflowing),
      samples.map(({ positiveItems }) => positiveItems),
      samples.map(({ negativeItems }) => negativeItems),
    ]);
    this.cycle.hidden = outcome?.outcome !== 'cycle';
    if (outcome?.outcome === 'cycle') {
      this.cycle.style.left = `${(100 * outcome.start) / this.last}%`;
    }
  }
}
