import { type TextDocument, workspace } from 'vscode';
import type { Revision } from '../../format/edit';
import type { GridSyntax } from '../../format/syntax';
import type { Editable } from './edit-queue';
import type { ReadText } from './intents';
import { isReadOnly } from './read-only';
import { tryToRead } from './reading';
import { applyTo } from './text';

/** A VS Code document as the edit queue needs it. Each version of its text is read once. */
export class GridText implements Editable {
  readOnly = false;
  private read: (ReadText & { version: number }) | undefined;
  /** What the latest edit should come to. It was read when the edit was worked out. */
  private foreseen: GridSyntax | undefined;

  constructor(private document: TextDocument) {}

  get version(): number {
    return this.document.version;
  }

  get current(): ReadText {
    const { version } = this;
    if (this.read?.version === version) return this.read;
    const text = this.document.getText();
    const reading = text === this.foreseen?.text ? this.foreseen : tryToRead(text);
    this.foreseen = undefined;
    this.read = { version, text, reading };
    return this.read;
  }

  async checkReadOnly(): Promise<void> {
    this.readOnly = await isReadOnly(this.document);
  }

  async apply(revise: () => Revision): Promise<boolean> {
    if (this.readOnly) throw new Error('This document is read-only.');
    // The last keystrokes may still be on their way when a tab closes.
    if (this.document.isClosed) {
      this.document = await workspace.openTextDocument(this.document.uri);
      this.read = undefined;
    }
    const { document } = this;
    const { edits, syntax } = revise();
    if (edits.length === 0) return true;
    this.foreseen = syntax;
    if (!(await applyTo(document, edits))) return false;
    if (document.isDirty || document.isClosed) return true;
    // That is the only sign that the API gives of "read-only in this session".
    throw new Error('This document is read-only, so VS Code will not save the edit.');
  }
}
