import {
  commands,
  Disposable,
  languages,
  type TextDocument,
  TextDocumentChangeReason,
  workspace,
} from 'vscode';
import type { OpenGrid } from './open-grid';
import { LANGUAGE } from './text';

/** A board that opens this soon after its document was emptied is what emptied it. */
const SAME_MOMENT_MS = 5000;

/**
 * Whenever VS Code opens a custom editor on an untitled document, it first reverts the document,
 * text and language alike. This keeps a copy, to put back.
 */
export class UntitledTexts {
  private readonly texts = new Map<string, string>();
  private readonly restored = new WeakSet<TextDocument>();
  private readonly timers = new Map<string, ReturnType<typeof setTimeout>>();
  private readonly listeners = Disposable.from(
    workspace.onDidOpenTextDocument((document) => this.note(document)),
    workspace.onDidChangeTextDocument(({ document, reason }) => {
      this.note(document);
      // Putting the text back was no edit of the user's, so undo stops short of it.
      const undone = reason === TextDocumentChangeReason.Undo && this.restored.has(document);
      if (undone && document.getText() === '') void commands.executeCommand('redo');
    }),
    workspace.onDidCloseTextDocument((document) => this.note(document)),
  );

  constructor() {
    for (const document of workspace.textDocuments) this.note(document);
  }

  async restore(grid: OpenGrid): Promise<void> {
    const { document } = grid;
    if (!document.isUntitled) return;
    const text = this.texts.get(document.uri.toString());
    if (text) this.restored.add(document);
    await grid.edit(() => (text && document.getText() === '' ? [{ start: 0, end: 0, text }] : []));
    await languages.setTextDocumentLanguage(document, LANGUAGE);
    await grid.simulate('automatic');
  }

  dispose(): void {
    this.listeners.dispose();
    for (const timer of this.timers.values()) clearTimeout(timer);
  }

  private note(document: TextDocument): void {
    const key = document.uri.toString();
    if (!document.isUntitled || (document.languageId !== LANGUAGE && !this.texts.has(key))) return;
    const text = document.isClosed ? '' : document.getText();
    clearTimeout(this.timers.get(key));
    if (text !== '') this.texts.set(key, text);
    else {
      this.timers.set(
        key,
        setTimeout(() => this.texts.delete(key), SAME_MOMENT_MS),
      );
    }
  }
}
