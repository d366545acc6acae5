import type { Unreadable } from '../src/protocol';
import { button, icon } from './controls';
import { element } from './dom';
import { post } from './host';

/** What stands in for the board when the text holds no grid, or cannot be read. */
export function notice({ blank, readOnly, cause, line, column, excerpt }: Unreadable): HTMLElement {
  const openText = (): void => post({ type: 'openText' });
  const [before, fault, after] = excerpt;
  const parts = blank
    ? [
        icon('table'),
        element('h1', {}, 'There is no grid here yet'),
        element('p', {}, 'Make one, or open the text and paste a table or a Python list.'),
        element(
          'div',
          { class: 'group' },
          ...(readOnly ? [] : [button('Make a Grid', () => post({ type: 'makeGrid' }), 'primary')]),
          button('Open as Text', openText),
        ),
      ]
    : [
        icon('error'),
        element('h1', {}, 'This grid cannot be read'),
        element('p', { role: 'alert' }, `Line ${line}, column ${column}: ${cause}`),
        element('pre', {}, before, element('mark', {}, fault || ' '), after),
        button(`Open the Text at Line ${line}`, openText, 'primary'),
      ];
  return element('main', { class: 'notice' }, ...parts);
}
