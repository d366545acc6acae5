import { button, icon } from '../controls';
import { element } from '../dom';
import type { NoticeScene } from '../scene/scene';
import type { Dispatch } from '../state/events';

/** What stands in for the board when the text holds no grid, or cannot be read. */
export class Notice {
  readonly element = element('main', { class: 'notice', tabindex: '-1' });
  private shown: NoticeScene | undefined;

  constructor(private readonly dispatch: Dispatch) {}

  show(scene: NoticeScene): void {
    if (scene.fault === this.shown?.fault && scene.readOnly === this.shown.readOnly) return;
    this.shown = scene;
    this.element.replaceChildren(...this.buildParts(scene));
  }

  private buildParts({ fault, readOnly }: NoticeScene): HTMLElement[] {
    const ask = (type: 'openText' | 'makeGrid') => (): void =>
      this.dispatch({ type: 'ask', message: { type } });
    const { blank, cause, line, column, excerpt } = fault;
    if (blank) {
      const make = readOnly ? [] : [button('Make a Grid', ask('makeGrid'), 'primary')];
      const advice = 'Make one, or paste a table or a Python list here.';
      return [
        icon('table'),
        element('h1', {}, 'There is no grid here yet'),
        element('p', {}, readOnly ? 'This document is read-only.' : advice),
        element('div', { class: 'group' }, ...make, button('Open as Text', ask('openText'))),
      ];
    }
    const [before, culprit, after] = excerpt;
    return [
      icon('error'),
      element('h1', {}, 'This grid cannot be read'),
      element('p', { role: 'alert' }, `Line ${line}, column ${column}: ${cause}`),
      element('pre', {}, before, element('mark', {}, culprit || ' '), after),
      button(`Open the Text at Line ${line}`, ask('openText'), 'primary'),
    ];
  }
}
