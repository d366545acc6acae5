import { Position, ProgressLocation, type TextDocument, window, workspace } from 'vscode';
import { complete } from '../../engine/job';
import type { Editable, Revise } from './edit-queue';
import { isReadOnly } from './read-only';
import type { ReadText } from './reading';
import { inSlices } from './slices';
import { applyTo } from './text';
import { TextReader } from './text-reader';

const LONG_TEXT = 100_000;

/** A VS Code document as the edit queue needs it. */
export class GridText implements Editable {
  readOnly = false;
  private reader: TextReader;

  constructor(private document: TextDocument) {
    this.reader = new TextReader(document);
  }

  get version(): number {
    return this.document.version;
  }

  get isLong(): boolean {
    const { document } = this;
    return document.offsetAt(new Position(document.lineCount, 0)) > LONG_TEXT;
  }

  get isRead(): boolean {
    return this.reader.isDone;
  }

  /** Blocks for as long as a large text takes, unless `read` has gone before. */
  get current(): ReadText {
    return complete(this.reader.read());
  }

  read(): Promise<ReadText> {
    return inSlices(this.reader.read());
  }

  async checkReadOnly(): Promise<void> {
    this.readOnly = await isReadOnly(this.document);
  }

  async apply(revise: Revise): Promise<boolean> {
    if (!this.isLong) return this.make(revise);
    const progress = { location: ProgressLocation.Window, title: 'Editing the grid' };
    return window.withProgress(progress, () => this.make(revise));
  }

  async save(): Promise<void> {
    await this.reopenIfClosed();
    await this.document.save();
  }

  private async make(revise: Revise): Promise<boolean> {
    if (this.readOnly) throw new Error('This document is read-only.');
    await this.reopenIfClosed();
    await this.read();
    const { document, version } = this;
    const { edits, syntax } = await inSlices(revise());
    if (document.isClosed || document.version !== version) return false;
    if (edits.length === 0) return true;
    this.reader.foreseen = syntax;
    if (!(await applyTo(document, edits))) return false;
    if (document.isDirty || this.document.isClosed) return true;
    // That is the only sign that the API gives of "read-only in this session".
    throw new Error('This document is read-only, so VS Code will not save the edit.');
  }

  /** The last keystrokes may still be on their way when a tab closes. */
  private async reopenIfClosed(): Promise<void> {
    if (!this.document.isClosed) return;
    this.document = await workspace.openTextDocument(this.document.uri);
    this.reader = new TextReader(this.document);
  }
}
