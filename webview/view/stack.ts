import { counted } from '../../src/engine/words';
import { element, setText } from '../dom';
import type { StackScene } from '../scene/trace';

/** The calls that a solution is in at one moment, and what it has printed by then. */
export class Stack {
  private readonly calls = element('ol');
  private readonly printed = element('pre');
  private readonly output = element('div', {}, element('h2', {}, 'Printed'), this.printed);
  readonly element = element(
    'section',
    { class: 'stack', 'aria-label': 'Calls', tabindex: '0' },
    element('h2', {}, 'Calls'),
    this.calls,
    this.output,
  );

  show(scene: StackScene | undefined): void {
    this.element.hidden = !scene;
    if (!scene) return;
    const { calls, deeper, printed } = scene;
    this.calls.replaceChildren(
      ...calls.map(({ signature, progress, current }) =>
        element(
          'li',
          current ? { 'aria-current': 'step' } : {},
          signature,
          element('small', {}, progress),
        ),
      ),
      ...(deeper > 0 ? [element('li', {}, `and ${counted(deeper, 'more call')}`)] : []),
    );
    this.output.hidden = !printed;
    setText(this.printed, printed);
  }
}
