import { type TextDocument, workspace } from 'vscode';
import type { TextEdit } from '../format/edit';
import { isReadOnly } from './read-only';
import { sleep } from './slices';
import { applyTo, DIRTY_STATE_MS } from './text';

const READ_ONLY = 'This document is read-only.';
const ATTEMPTS = 3;

/** Changes to one document, made one at a time and in order. One that fails does not stall the rest. */
export class EditQueue {
  /** The version that the latest of these edits made. */
  ownVersion = 0;
  private last: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly document: TextDocument,
    private readonly onDrained: () => void,
  ) {}

  /** Makes edits that are worked out from the text as it is when their turn comes. */
  edit(editsFor: () => TextEdit[]): Promise<void> {
    return this.inTurn(() => this.apply(editsFor));
  }

  async inTurn(action: () => PromiseLike<unknown>): Promise<void> {
    const done = this.last.then(action);
    const settled = (this.last = done.catch(() => undefined));
    await done.finally(() => {
      if (this.last === settled) this.onDrained();
    });
  }

  /** Resolves once every change so far has reached the document, or failed. */
  async settled(): Promise<void> {
    await this.last;
  }

  private async apply(editsFor: () => TextEdit[]): Promise<void> {
    const { document } = this;
    if (await isReadOnly(document)) throw new Error(READ_ONLY);
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      const before = document.getText();
      const edits = editsFor();
      if (edits.length === 0) return;
      this.ownVersion = document.version + 1;
      if (await applyTo(document, edits)) return this.undoIfUnsavable(before);
      this.ownVersion = 0;
    }
    throw new Error('VS Code did not accept the edit.');
  }

  /**
   * A document that is read-only in a way that the API does not show, such as for this session,
   * takes an edit but never becomes dirty, so the edit would be lost without a word.
   */
  private async undoIfUnsavable(before: string): Promise<void> {
    const { document } = this;
    if (document.isDirty || document.isUntitled) return;
    const saved: TextDocument[] = [];
    const saves = workspace.onDidSaveTextDocument((each) => saved.push(each));
    await sleep(DIRTY_STATE_MS);
    saves.dispose();
    if (saved.includes(document) || this.document.isDirty) return;
    await applyTo(document, [{ start: 0, end: document.getText().length, text: before }]);
    throw new Error(READ_ONLY);
  }
}
