import { type Disposable, type TextDocument, window } from 'vscode';
import type { OpenGrids } from '../document/open-grids';
import { createGridFile } from '../workbench/new-files';
import { openBoard } from '../workbench/tabs';

/**
 * Keeps the last text of each untitled grid. "Reopen Editor With…" empties untitled text before any
 * custom editor sees it, and undo cannot bring it back, so the user is offered this copy.
 */
export class UntitledBackup {
  private readonly lastTexts = new Map<string, string>();
  private readonly listener: Disposable;

  constructor(grids: OpenGrids) {
    this.listener = grids.onDidChange(({ document, text }) => {
      const last = text.current.text;
      if (document.isUntitled && last) this.lastTexts.set(document.uri.toString(), last);
    });
  }

  async offerCopy(document: TextDocument): Promise<void> {
    const text = this.lastTexts.get(document.uri.toString());
    if (!text || document.getText() !== '') return;
    const message = 'VS Code empties untitled text when it opens a board on it. A copy was kept.';
    if (!(await window.showErrorMessage(message, 'Open the Copy'))) return;
    const file = await createGridFile('Untitled', text);
    if (file) await openBoard(file);
  }

  dispose(): void {
    this.listener.dispose();
  }
}
