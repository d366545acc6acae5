import { iconButton } from '../controls';
import { element, setProse } from '../dom';
import type { WorkbenchScene } from '../scene/scene';
import type { Dispatch } from '../state/events';
import { ANYWHERE } from '../state/keys';

/** The lines under the board: why a cell has its value, and the zoom buttons. */
export class Caption {
  readonly element: HTMLElement;
  private readonly explanation = element('p', { id: 'explanation' });
  private readonly message = element('p', { class: 'message', 'aria-live': 'assertive' });

  constructor(dispatch: Dispatch) {
    this.element = element(
      'div',
      { class: 'caption' },
      element('div', { class: 'lines' }, this.message, this.explanation),
      element(
        'div',
        { class: 'group' },
        iconButton('zoom-out', 'Zoom out', 'Shift+Z', () => dispatch(ANYWHERE.Z)),
        iconButton('zoom-in', 'Zoom in', 'Z', () => dispatch(ANYWHERE.z)),
        iconButton('screen-full', 'Fit the board', 'F', () => dispatch(ANYWHERE.f)),
      ),
    );
  }

  show({ message, explanation }: WorkbenchScene): void {
    setProse(this.message, message);
    setProse(this.explanation, message ? '' : explanation);
  }
}
