import { button, icon } from '../controls';
import { element, setProse, setText } from '../dom';
import type { StatusScene } from '../scene/timeline';
import type { Dispatch } from '../state/events';

/** How the run stands, in words, with the one thing that can be done about it. */
export class Status {
  private readonly symbol = element('span', { class: 'symbol' });
  private readonly words = element('span', { role: 'status' });
  private readonly action = button('', () => {
    const type = this.shown?.action?.type;
    if (type) this.dispatch({ type: 'ask', message: { type } });
  });
  readonly element = element('div', { class: 'status' }, this.symbol, this.words, this.action);
  private shown: StatusScene | undefined;

  constructor(private readonly dispatch: Dispatch) {}

  show(scene: StatusScene): void {
    const { words, action } = scene;
    if (scene.icon !== this.shown?.icon) this.symbol.replaceChildren(icon(scene.icon));
    this.shown = scene;
    this.words.ariaBusy = `${action?.type === 'pause'}`;
    setProse(this.words, words);
    setText(this.action, action?.label ?? '');
    if (!action && this.action.matches(':focus-within')) this.element.closest('main')?.focus();
    this.action.hidden = !action;
  }
}
