import {
  type TextEditorSelectionChangeEvent,
  TextEditorSelectionChangeKind,
  type Uri,
  window,
} from 'vscode';
import type { CheckId } from '../../check';
import { ReportPanel } from './report-panel';
import type { Judgement, Solution } from './solution';

/** The open reports: at most one for each solution. */
export class Reports {
  private readonly panels = new Map<Solution, ReportPanel>();
  private readonly listener = window.onDidChangeTextEditorSelection((event) => this.follow(event));

  constructor(private readonly assets: Uri) {}

  /** Brings a solution's report into view, and leaves the focus where it is. */
  show(solution: Solution, judgement: Judgement | undefined, check?: CheckId): void {
    if (!judgement) return;
    const panel = this.panels.get(solution) ?? this.open(solution, judgement);
    panel.show(judgement, check);
    const { view } = panel.page;
    if (!view.visible) view.reveal(undefined, true);
  }

  close(solution: Solution): void {
    this.panels.get(solution)?.page.view.dispose();
  }

  dispose(): void {
    this.listener.dispose();
    for (const { page } of this.panels.values()) page.view.dispose();
  }

  /** No event tells of a click on a failed test, but the cursor is then put on its line. */
  private follow({ textEditor, selections, kind }: TextEditorSelectionChangeEvent): void {
    const { Keyboard, Mouse } = TextEditorSelectionChangeKind;
    if (kind === Keyboard || kind === Mouse) return;
    const line = selections[0].active.line + 1;
    for (const panel of this.panels.values()) panel.showCheckAt(textEditor.document.uri, line);
  }

  private open(solution: Solution, judgement: Judgement): ReportPanel {
    const panel = new ReportPanel(solution, judgement, this.assets);
    this.panels.set(solution, panel);
    panel.page.view.onDidDispose(() => this.panels.delete(solution));
    return panel;
  }
}
