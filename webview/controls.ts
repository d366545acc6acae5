// Buttons and dropdowns. Only this module imports the toolkit, which is no longer maintained.
import {
  Button,
  Dropdown,
  provideVSCodeDesignSystem,
  vsCodeButton,
  vsCodeDropdown,
  vsCodeOption,
} from '@vscode/webview-ui-toolkit';
import { element } from './dom';

provideVSCodeDesignSystem().register(vsCodeButton(), vsCodeDropdown(), vsCodeOption());

export type Control = HTMLElement & { disabled: boolean };
export type Choice = Control & { value: string; open: boolean };

export function icon(name: string): HTMLElement {
  return element('span', { class: `codicon codicon-${name}`, 'aria-hidden': 'true' });
}

export function button(label: string, onClick: () => void, appearance = 'secondary'): Control {
  const made = new Button();
  made.setAttribute('appearance', appearance);
  made.textContent = label;
  made.addEventListener('click', onClick);
  return made;
}

export function iconButton(name: string, label: string, key: string, onClick: () => void): Control {
  const made = button('', onClick, 'icon');
  relabel(made, name, label, key);
  return made;
}

export function relabel(control: Control, name: string, label: string, key: string): void {
  if (control.getAttribute('aria-label') === label) return;
  control.title = `${label} (${key})`;
  control.setAttribute('aria-label', label);
  control.replaceChildren(icon(name));
}

export function dropdown(
  label: string,
  options: [value: string, text: string][],
  onChange: (value: string) => void,
): Choice {
  const made = new Dropdown();
  made.setAttribute('aria-label', label);
  made.setAttribute('position', 'above');
  made.title = label;
  // Otherwise Ctrl+S would pick the first option that starts with an S.
  made.handleTypeAhead = () => undefined;
  for (const [value, text] of options) {
    const option = document.createElement('vscode-option');
    option.setAttribute('value', value);
    option.textContent = text;
    made.append(option);
  }
  // The toolkit keeps whichever option is highlighted when its list closes, even on Escape.
  let chosen = '';
  const onInput = (event: Event): void => {
    if (!made.open) chosen = made.value;
    else if (event instanceof KeyboardEvent && event.key === 'Escape') made.value = chosen;
  };
  for (const type of ['keydown', 'pointerdown']) {
    made.addEventListener(type, onInput, { capture: true });
  }
  made.addEventListener('change', () => onChange(made.value));
  return made;
}

/** Shows a value, unless the list is open and the user is still choosing. */
export function showChoice(choice: Choice, value: string): void {
  if (!choice.open && choice.value !== value) choice.value = value;
}

/** Whether this is a button, a dropdown or one of its options. */
export function isControl(target: EventTarget | null): boolean {
  return target instanceof Element && !!target.closest('button, vscode-button, vscode-dropdown');
}

/** Whether a click there finishes with the control: it is not the one that opens a list. */
export function endsUseOfControl(target: EventTarget | null): boolean {
  return target instanceof Element && !!target.closest('button, vscode-button, vscode-option');
}
