import {
  Disposable,
  type TextEditorSelectionChangeEvent,
  TextEditorSelectionChangeKind,
  type Uri,
  window,
} from 'vscode';
import type { CheckId } from '../../check';
import { ReportPanel } from './report-panel';
import type { SolutionStore, StoreEvent } from './solution-store';
import type { SolutionResult, TrackedSolution } from './tracked-solution';

/** The open reports: at most one for each solution. */
export class Reports {
  private readonly panels = new Map<TrackedSolution, ReportPanel>();
  private readonly listeners: Disposable;

  constructor(
    store: SolutionStore,
    private readonly assets: Uri,
  ) {
    this.listeners = Disposable.from(
      store.onDidChange((event) => this.followSolution(event)),
      window.onDidChangeTextEditorSelection((event) => this.followCursor(event)),
    );
  }

  /** Brings a solution's report into view, and leaves the focus where it is. */
  show(solution: TrackedSolution, result: SolutionResult, check?: CheckId): void {
    const panel = this.panels.get(solution) ?? this.open(solution, result);
    panel.show(result, check);
    const { view } = panel.page;
    if (!view.visible) view.reveal(undefined, true);
  }

  dispose(): void {
    this.listeners.dispose();
    for (const { page } of this.panels.values()) page.view.dispose();
  }

  private followSolution({ kind, solution }: StoreEvent): void {
    const panel = this.panels.get(solution);
    if (kind === 'removed') panel?.page.view.dispose();
    else panel?.followSolution();
  }

  /** No event tells of a click on a failed test, but the cursor is then put on its line. */
  private followCursor({ textEditor, selections, kind }: TextEditorSelectionChangeEvent): void {
    const { Keyboard, Mouse } = TextEditorSelectionChangeKind;
    if (kind === Keyboard || kind === Mouse) return;
    const line = selections[0].active.line + 1;
    for (const panel of this.panels.values()) panel.showCheckAt(textEditor.document.uri, line);
  }

  private open(solution: TrackedSolution, result: SolutionResult): ReportPanel {
    const panel = new ReportPanel(solution, result, this.assets);
    this.panels.set(solution, panel);
    panel.page.view.onDidDispose(() => this.panels.delete(solution));
    return panel;
  }
}
