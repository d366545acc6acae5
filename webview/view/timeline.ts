import { STOP_RULES, type StopRule } from '../../src/engine/outcome';
import { grouped } from '../../src/engine/humanize';
import { showChoice, dropdown, iconButton, relabel } from '../controls';
import { element, setText } from '../dom';
import type { TimelineScene } from '../scene/timeline';
import type { Dispatch } from '../state/events';
import { ANYWHERE } from '../state/keys';
import { Chart } from './chart';
import { Status } from './status';

const SPEEDS = [1, 2, 5, 15, 60, 1000, 100_000];

/** The run under the board: its outcome, its chart, and the controls that move through it. */
export class Timeline {
  readonly element: HTMLElement;
  readonly slider = element('input', { type: 'range', min: '0', max: '0', 'aria-label': 'Step' });

  private readonly chart = new Chart();
  private readonly position = element('span', { class: 'position' });
  private readonly legend = ['overflowing', 'positive', 'negative'].map((name) =>
    element('span', { class: name }),
  );
  private readonly status;
  private readonly play;
  private readonly speed;
  private readonly stop;

  constructor(dispatch: Dispatch) {
    const { slider } = this;
    const press = (key: keyof typeof ANYWHERE) => (): void => dispatch(ANYWHERE[key]);
    slider.addEventListener('input', () => dispatch({ type: 'seek', step: slider.valueAsNumber }));
    this.status = new Status(dispatch);
    this.play = iconButton('play', 'Play', 'Space', press(' '));
    const speeds = SPEEDS.map((rate): [string, string] => [`${rate}`, `${grouped(rate)} a second`]);
    this.speed = dropdown('Speed', [['auto', 'Auto speed'], ...speeds], (value) =>
      dispatch({ type: 'speed', speed: value === 'auto' ? value : Number(value) }),
    );
    this.stop = dropdown(
      'Stop rule',
      STOP_RULES.map((rule) => [rule, `Stop: ${rule}`]),
      (rule) => dispatch({ type: 'stop', stop: rule as StopRule }),
    );

    const transport = element(
      'div',
      { class: 'group' },
      iconButton('debug-reverse-continue', 'First step', '<', press('<')),
      iconButton('chevron-left', 'Previous step', ',', press(',')),
      this.play,
      iconButton('chevron-right', 'Next step', '.', press('.')),
      iconButton('debug-continue', 'Last step', '>', press('>')),
      this.position,
    );
    const legend = element('div', { class: 'legend' }, ...this.legend);
    const choices = element('div', { class: 'group choices' }, this.speed, this.stop);
    this.element = element(
      'section',
      { class: 'timeline', 'aria-label': 'Timeline' },
      element('div', { class: 'bar' }, this.status.element, legend),
      element('div', { class: 'track' }, this.chart.element, slider),
      element('div', { class: 'bar' }, transport, choices),
    );
  }

  show(scene: TimelineScene | undefined): void {
    this.element.hidden = !scene;
    if (!scene) return;
    const { chart, step, last, position, playing } = scene;
    this.status.show(scene.status);
    this.chart.show(chart, last);
    Object.assign(this.slider, { max: last, value: step, ariaValueText: position });
    setText(this.position, position);
    this.legend.forEach((entry, i) => {
      const { text = '', widest = '' } = scene.legend.at(i) ?? {};
      entry.hidden = !text;
      entry.dataset.widest = widest;
      setText(entry, text);
    });
    relabel(this.play, playing ? 'debug-pause' : 'play', playing ? 'Pause' : 'Play', 'Space');
    showChoice(this.speed, `${scene.speed}`);
    if (scene.stop) showChoice(this.stop, scene.stop);
    this.stop.hidden = !scene.stop;
    this.stop.disabled = scene.readOnly;
  }
}
