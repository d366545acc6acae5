import type { Report, ReportAction } from '../../src/protocol';
import { button, icon } from '../controls';
import { element } from '../dom';
import type { Dispatch } from '../state/events';

const ICONS = {
  pass: 'pass',
  fail: 'error',
  error: 'warning',
  'not judged': 'question',
  'not required': 'circle-slash',
};

/** A solution's verdict, its checklist, and what went wrong in the chosen check. */
export class ReportView {
  readonly element = element('section', { class: 'report', 'aria-label': 'Report', tabindex: '0' });
  private shown = '';

  constructor(private readonly dispatch: Dispatch) {}

  show(report: Report | undefined, tracing: boolean): void {
    this.element.hidden = !report;
    const wanted = JSON.stringify([report, tracing]);
    if (!report || wanted === this.shown) return;
    this.shown = wanted;
    const { verdict, message, notes, standing, statusKey, finding } = report;
    const hadFocus = this.element.contains(document.activeElement);
    this.element.classList.toggle('stale', standing !== 'current');
    this.element.classList.toggle('tracing', tracing);
    this.element.replaceChildren(
      ...this.buildStaleBanner(report),
      remark(ICONS[verdict], message),
      ...this.buildRuleOffer(report),
      this.buildChecklist(report),
      element(
        'div',
        { class: 'key' },
        ...statusKey.map(({ status, text }) => remark(ICONS[status], text)),
      ),
      element('div', { class: 'finding' }, ...finding.map(paragraph)),
      ...notes.map((note) => remark('info', note)),
      element('div', { class: 'group actions' }, ...this.buildActions(report, tracing)),
    );
    if (hadFocus) {
      (this.element.querySelector<HTMLElement>('[aria-pressed=true]') ?? this.element).focus();
    }
  }

  private buildStaleBanner({ standing }: Report): HTMLElement[] {
    if (standing === 'current') return [];
    const again = this.button('Check Again', { kind: 'checkAgain' }, 'primary');
    const made =
      standing === 'stale'
        ? remark('history', 'This is out of date: a file or a setting has changed.', again)
        : remark('loading codicon-modifier-spin', 'Checking again…');
    made.classList.add('standing');
    return [made];
  }

  private buildRuleOffer({ otherRule }: Report): HTMLElement[] {
    if (!otherRule) return [];
    const switchRule = this.button(`Switch to ${otherRule.stop}`, { kind: 'switchRule' });
    return [remark('lightbulb', otherRule.message, switchRule)];
  }

  /** Above boards there is room only for each check's short name. */
  private buildChecklist({ checks, chosen, compares }: Report): HTMLElement {
    const entries = checks.map(({ id, title, status }) => {
      const words = [compares ? id : title, element('span', { class: 'unseen' }, `: ${status}`)];
      const hint = { title: `${title}: ${status}` };
      if (status !== 'fail') return element('span', hint, icon(ICONS[status]), ...words);
      const choice = element(
        'button',
        { ...hint, 'aria-pressed': `${id === chosen}` },
        icon('error'),
        ...words,
      );
      choice.addEventListener('click', () => this.ask({ kind: 'choose', check: id }));
      return choice;
    });
    const items = entries.map((entry) => element('li', {}, entry));
    return element('ul', { class: 'checks', 'aria-label': 'Checks' }, ...items);
  }

  private buildActions({ line, compares, standing }: Report, tracing: boolean): HTMLElement[] {
    const actions: HTMLElement[] = [];
    const current = standing === 'current';
    if (current && compares) {
      const [label, kind] = tracing
        ? (['Compare the Frames', 'showFrames'] as const)
        : (['Step Through the Code', 'showLines'] as const);
      actions.push(this.button(label, { kind }, 'primary'));
    }
    if (current && line) actions.push(this.button(`Go to Line ${line}`, { kind: 'showLine' }));
    if (compares) {
      actions.push(
        this.button('Save Grid', { kind: 'saveGrid' }),
        this.button('Save as Test', { kind: 'saveTest' }),
      );
    }
    return actions;
  }

  private button(label: string, action: ReportAction, appearance?: string): HTMLElement {
    return button(label, () => this.ask(action), appearance);
  }

  private ask(action: ReportAction): void {
    this.dispatch({ type: 'ask', message: { type: 'report', action } });
  }
}

function paragraph({ label, text }: Report['finding'][number]): HTMLElement {
  const parts = text
    .split('`')
    .map((part, index) => (index % 2 === 1 ? element('code', {}, part) : part));
  return element('p', {}, element('strong', {}, `${label}:`), ' ', ...parts);
}

function remark(symbol: string, text: string, ...buttons: HTMLElement[]): HTMLElement {
  return element('div', { class: 'remark' }, icon(symbol), element('p', {}, text), ...buttons);
}
