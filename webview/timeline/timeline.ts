import { STOP_RULES, type StopRule } from '../../src/engine/outcome';
import { grouped } from '../../src/engine/words';
import type { Readable } from '../../src/protocol';
import { dropdown, iconButton, relabel } from '../controls';
import { element, setText } from '../dom';
import { memory, remember } from '../host';
import { bindKeys, type Keymap } from '../keys';
import { Chart } from './chart';
import type { Frames } from './frames';
import { AUTO_SPEED, type Player } from './player';
import { Status } from './status';

const SPEEDS = [1, 2, 5, 15, 60, 1000, 100_000];

/** The run under the board: its outcome, its chart, and the controls that move through it. */
export class Timeline {
  readonly element: HTMLElement;
  /** Keys that work wherever the focus is. */
  readonly keymap: Keymap;

  private readonly status = new Status();
  private readonly chart = new Chart();
  private readonly slider = element('input', {
    type: 'range',
    min: '0',
    max: '0',
    'aria-label': 'Step',
  });
  private readonly position = element('span', { class: 'position' });
  private readonly counts = ['overflowing', 'positive', 'negative'].map((name) =>
    element('span', { class: name }),
  );
  private readonly play;
  private readonly stop;
  private shownPlaying = false;

  constructor(
    private readonly frames: Frames,
    private readonly player: Player,
    onStopRule: (stop: StopRule) => void,
  ) {
    const goTo = (step: number): void => {
      player.pause();
      frames.seek(step);
    };
    const first = (): void => goTo(0);
    const back = (): void => goTo(Math.min(frames.position, frames.last) - 1);
    const forward = (): void => goTo(frames.position + 1);
    const last = (): void => goTo(frames.last);
    this.keymap = { ' ': () => player.toggle(), ',': back, '.': forward, '<': first, '>': last };
    bindKeys(this.slider, {
      ArrowLeft: back,
      ArrowDown: back,
      ArrowRight: forward,
      ArrowUp: forward,
      Home: first,
      End: last,
    });
    this.slider.addEventListener('input', () => goTo(this.slider.valueAsNumber));

    const speeds = SPEEDS.map((rate): [string, string] => [`${rate}`, `${grouped(rate)} a second`]);
    player.speed = memory.speed ?? AUTO_SPEED;
    const speed = dropdown('Speed', [[AUTO_SPEED, 'Auto speed'], ...speeds], (value) =>
      remember({ speed: (player.speed = value) }),
    );
    speed.value = player.speed;
    this.stop = dropdown(
      'Stop rule',
      STOP_RULES.map((rule) => [rule, `Stop: ${rule}`]),
      (rule) => onStopRule(rule as StopRule),
    );
    this.play = iconButton('play', 'Play', 'Space', () => player.toggle());

    const transport = element(
      'div',
      { class: 'group' },
      iconButton('debug-reverse-continue', 'First step', '<', first),
      iconButton('chevron-left', 'Previous step', ',', back),
      this.play,
      iconButton('chevron-right', 'Next step', '.', forward),
      iconButton('debug-continue', 'Last step', '>', last),
      this.position,
    );
    this.element = element(
      'section',
      { class: 'timeline', 'aria-label': 'Timeline' },
      element(
        'div',
        { class: 'bar' },
        this.status.element,
        element('div', { class: 'legend' }, ...this.counts),
      ),
      element('div', { class: 'track' }, this.chart.element, this.slider),
      element(
        'div',
        { class: 'bar' },
        transport,
        element('div', { class: 'group' }, speed, this.stop),
      ),
    );
  }

  showDocument({ stop, readOnly }: Readable): void {
    this.stop.value = stop;
    this.stop.disabled = readOnly;
  }

  render(): void {
    const { run, last, shown } = this.frames;
    if (!run) return;
    const step = Math.min(this.frames.position, last);
    const position = `Step ${grouped(step)} of ${grouped(last)}`;
    this.element.classList.toggle('stale', run.stale);
    this.status.show(run);
    this.chart.show(run, last);
    Object.assign(this.slider, { max: last, value: step, ariaValueText: position });
    setText(this.position, position);

    const { overflowing, positiveItems, negativeItems } = shown.census;
    const counts = [
      `${grouped(overflowing)} overflowing`,
      `${grouped(positiveItems)} positive`,
      `${grouped(negativeItems)} negative`,
    ];
    counts.forEach((text, i) => setText(this.counts[i], text));

    if (this.shownPlaying === this.player.playing) return;
    this.shownPlaying = this.player.playing;
    if (this.shownPlaying) relabel(this.play, 'debug-pause', 'Pause', 'Space');
    else relabel(this.play, 'play', 'Play', 'Space');
  }
}
