import { describeOutcome } from '../../src/engine/outcome';
import { counted } from '../../src/engine/words';
import type { RunState } from '../../src/protocol';
import { button, icon } from '../controls';
import { element, setText } from '../dom';
import { post } from '../host';

const ICONS = {
  stable: 'pass',
  takeover: 'pass',
  cycle: 'sync',
  contested: 'error',
  limit: 'warning',
};

/** How the run stands, in words, with the one thing that can be done about it. */
export class Status {
  private readonly symbol = element('span', { class: 'symbol' });
  private readonly words = element('span', { role: 'status' });
  private readonly action = button('', () => post({ type: this.running ? 'pause' : 'simulate' }));
  readonly element = element('div', { class: 'status' }, this.symbol, this.words, this.action);
  private running = false;

  show(run: RunState): void {
    const [symbol, words, action] = describe(run);
    this.running = action === 'Cancel';
    if (this.symbol.dataset.icon !== symbol) this.symbol.replaceChildren(icon(symbol));
    this.symbol.dataset.icon = symbol;
    this.words.ariaBusy = `${this.running}`;
    setText(this.words, words);
    setText(this.action, action ?? '');
    if (!action && this.action.matches(':focus-within')) this.element.closest('main')?.focus();
    this.action.hidden = !action;
  }
}

function describe({
  outcome,
  stale,
  paused,
  reached,
}: RunState): [icon: string, words: string, action?: string] {
  const steps = counted(reached, 'step');
  if (stale) {
    return [
      'history',
      'The timeline is out of date: save or simulate to run the edited grid',
      'Simulate',
    ];
  }
  if (outcome) return [ICONS[outcome.outcome], describeOutcome(outcome)];
  if (paused) return ['debug-pause', `Paused after ${steps}, with no outcome yet`, 'Go On'];
  return ['loading codicon-modifier-spin', `Running: ${steps} so far`, 'Cancel'];
}
