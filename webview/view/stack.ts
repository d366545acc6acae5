import { counted } from '../../src/engine/humanize';
import { element, setText } from '../dom';
import type { CallScene, StackScene, VariableScene } from '../scene/stack';

/** The calls that a solution is in at one moment, their variables, and what it has printed by then. */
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
    this.calls.replaceChildren(...calls.map(callItem));
    if (deeper > 0) this.calls.append(element('li', {}, `and ${counted(deeper, 'more call')}`));
    this.output.hidden = !printed;
    setText(this.printed, printed);
  }
}

function callItem({ name, progress, isCurrent, variables }: CallScene): HTMLElement {
  return element(
    'li',
    isCurrent ? { 'aria-current': 'step' } : {},
    element('strong', {}, name),
    ' ',
    element('small', {}, progress),
    ...variables.map(variableLine),
  );
}

function variableLine({ name, text, sameAs, hasChanged }: VariableScene): HTMLElement {
  const line = element(
    'div',
    { class: 'variable' },
    element(hasChanged ? 'mark' : 'span', {}, `${name} = ${text}`),
  );
  if (sameAs) {
    line.append(
      ' ',
      element('small', {}, `the same ${text.startsWith('[') ? 'list' : 'object'} as ${sameAs}`),
    );
  }
  return line;
}
