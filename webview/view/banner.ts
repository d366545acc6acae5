import type { Comparison, ComparisonAction } from '../../src/protocol';
import { button, icon } from '../controls';
import { element } from '../dom';
import type { Dispatch } from '../state/events';

/** The sentence over a comparison that says how the two boards differ. */
export class Banner {
  readonly element = element('section', { class: 'banner', 'aria-label': 'Comparison' });
  private shown: Comparison | undefined;

  constructor(private readonly dispatch: Dispatch) {}

  show(comparison: Comparison | undefined): void {
    this.element.hidden = !comparison;
    if (!comparison || comparison === this.shown) return;
    this.shown = comparison;
    const act = (action: ComparisonAction) => (): void =>
      this.dispatch({ type: 'ask', message: { type: 'comparison', action } });
    const { message, crashLine, agrees } = comparison;
    this.element.replaceChildren(
      icon(agrees ? 'pass' : 'error'),
      element('p', {}, message),
      element(
        'div',
        { class: 'group' },
        ...(crashLine === undefined
          ? []
          : [button(`Go to Line ${crashLine}`, act('showCrash'), 'primary')]),
        button('Save Grid', act('saveGrid')),
        button('Save as Test', act('saveTest')),
      ),
    );
  }
}
