import {
  commands,
  Position,
  ProgressLocation,
  type TextDocument,
  type Uri,
  window,
  workspace,
} from 'vscode';
import { complete } from '../../engine/job';
import { catchUp } from '../workbench/events';
import { sameUri } from '../workbench/files';
import { activeUri } from '../workbench/tabs';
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

  async apply(revise: Revise, discarded: AbortSignal): Promise<boolean> {
    if (!this.isLong) return this.make(revise, discarded);
    const progress = { location: ProgressLocation.Window, title: 'Editing the grid' };
    return window.withProgress(progress, () => this.make(revise, discarded));
  }

  async save(): Promise<void> {
    await this.reopenIfClosed();
    await this.document.save();
  }

  private async make(revise: Revise, discarded: AbortSignal): Promise<boolean> {
    if (this.readOnly) throw new Error('This document is read-only.');
    await this.reopenIfClosed();
    await this.read();
    const { document, version } = this;
    const { edits, syntax } = await inSlices(revise());
    if (discarded.aborted || document.isClosed || document.version !== version) return false;
    if (edits.length === 0) return true;
    this.reader.foreseen = syntax;
    if (!(await applyTo(document, edits))) return false;
    await this.checkApplied(discarded);
    return true;
  }

  private async checkApplied(discarded: AbortSignal): Promise<void> {
    const { document } = this;
    if (discarded.aborted) return revertAgain(document.uri);
    if (document.isDirty || document.isClosed) return;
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

/**
 * VS Code gives up a revert if an edit arrives while it reads the file, and does not say beforehand
 * that it is reading. Its command takes no file, so it is used only while this one is in front.
 */
async function revertAgain(uri: Uri): Promise<void> {
  await catchUp();
  if (!sameUri(activeUri(), uri)) {
    throw new Error('An edit reached the grid while it was being reverted. Revert it again.');
  }
  await commands.executeCommand('workbench.action.files.revert');
}
