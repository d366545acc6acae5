import { element, prefersReducedMotion } from '../dom';
import { buildScene } from '../scene/scene';
import { selectedText } from '../state/editing';
import type { Dispatch } from '../state/events';
import { nameKeyPress, interpretKey } from '../state/keys';
import { isPlaying } from '../state/playback';
import type { State } from '../state/state';
import { Notice } from './notice';
import { ReportView } from './report';
import { Workbench } from './workbench';

/** The whole page: the workbench, a notice or a report, and the keyboard, clipboard and clock that feed it. */
export class PageView {
  readonly workbench;
  private readonly notice;
  private readonly report;
  private readonly reportPage;
  private shown: HTMLElement | undefined;
  private ticking = false;

  constructor(
    private state: State,
    private readonly dispatch: Dispatch,
  ) {
    this.workbench = new Workbench(dispatch);
    this.notice = new Notice(dispatch);
    this.report = new ReportView(dispatch);
    const heading = element('h1', { class: 'unseen' }, 'Overflow Grid');
    this.reportPage = element(
      'main',
      { class: 'alone', tabindex: '-1' },
      heading,
      this.report.element,
    );
    document.addEventListener('keydown', (event) => this.pressKey(event), { capture: true });
    for (const type of ['copy', 'cut', 'paste'] as const) {
      document.addEventListener(type, (event) => this.useClipboard(event));
    }
    window.addEventListener('focus', () => this.focusMainElement());
  }

  render(state: State): void {
    this.state = state;
    const scene = buildScene(state, prefersReducedMotion());
    if (!scene) return;
    const { notice, workbench, reportPage } = this;
    const main = { notice: notice.element, workbench: workbench.element, report: reportPage }[
      scene.kind
    ];
    if (main !== this.shown) {
      this.shown?.remove();
      this.shown = main;
      document.body.append(main);
    }
    if (scene.kind === 'notice') notice.show(scene);
    else if (scene.kind === 'report') this.report.show(scene.report, false);
    else workbench.show(scene);
    if (document.hasFocus()) this.focusMainElement();
    if (isPlaying(state) && !this.ticking) this.tick(performance.now());
  }

  /** VS Code gives the focus only to the page as a whole. */
  private focusMainElement(): void {
    if (document.activeElement === document.body) this.shown?.focus();
  }

  private tick(since: number): void {
    this.ticking = isPlaying(this.state);
    if (!this.ticking) return;
    requestAnimationFrame((now) => {
      this.dispatch({ type: 'tick', elapsedMs: now - since });
      this.tick(now);
    });
  }

  private pressKey(event: KeyboardEvent): void {
    const { workbench } = this;
    const focus = workbench.findFocusArea(event.target);
    const reaction = interpretKey(nameKeyPress(event), focus, this.state, workbench.rowsInView);
    if (!reaction) return;
    this.dispatch(reaction.action);
    if (reaction.passesOn) return;
    event.preventDefault();
    event.stopPropagation();
  }

  private useClipboard(event: ClipboardEvent): void {
    const { type, clipboardData } = event;
    const onBoard = this.workbench.findFocusArea(document.activeElement) === 'board';
    const intoNotice = type === 'paste' && this.shown === this.notice.element;
    if (!clipboardData || !(onBoard || intoNotice)) return;
    event.preventDefault();
    if (type === 'paste') return this.dispatch({ type, text: clipboardData.getData('text/plain') });
    clipboardData.setData('text/plain', selectedText(this.state));
    if (type === 'cut') this.dispatch({ type: 'clear' });
  }
}
