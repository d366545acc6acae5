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
import type { TextEdit } from '../../format/text';
import { flushEvents } from '../workbench/events';
import { sameUri } from '../workbench/files';
import { activeUri } from '../workbench/tabs';
import type { Editable, Revise } from './edit-queue';
import { isReadOnly } from './read-only';
import type { ReadText } from './reading';
import { inSlices, sleep } from './time-slices';
import { applyTextEdits } from '../workbench/text-edits';
import { TextReader } from './text-reader';

const LONG_TEXT = 100_000;
/** An edit that takes longer than this to work out gives the user time to revert or close the file. */
const SLOW_EDIT_MS = 250;

/** A VS Code document as the edit queue needs it. */
export class GridText implements Editable {
  readOnly = false;
  appliedCount = 0;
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

  /** The text, parsed. Await `read` first, or parsing a large text here will block the host. */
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
    if (!this.isLong) return this.computeAndWrite(revise, discarded);
    const progress = { location: ProgressLocation.Window, title: 'Editing the grid' };
    return window.withProgress(progress, () => this.computeAndWrite(revise, discarded));
  }

  async save(): Promise<void> {
    await this.reopenIfClosed();
    await this.document.save();
  }

  private async computeAndWrite(revise: Revise, discarded: AbortSignal): Promise<boolean> {
    if (this.readOnly) throw new Error('This document is read-only.');
    await this.reopenIfClosed();
    const before = await this.read();
    const { document } = this;
    // Our own changes, such as the one that `makeDirty` makes, do not outdate the revision.
    const othersChanges = document.version - this.appliedCount;
    const isOutdated = (): boolean =>
      discarded.aborted ||
      document.isClosed ||
      document.version - this.appliedCount !== othersChanges;

    const revision = inSlices(revise());
    const isSlow = !(await Promise.race([revision, sleep(SLOW_EDIT_MS)]));
    if (isSlow && !document.isDirty && !isOutdated()) await this.makeDirty(before, discarded);
    const { edits, syntax } = await revision;
    if (isOutdated()) return false;
    if (edits.length === 0) return true;
    this.reader.expected = syntax;
    return this.write(edits, discarded);
  }

  /**
   * Replaces one character with itself. VS Code then shows the unsaved dot, asks before it closes
   * the tab, and tells of a revert. It does none of those for a clean document.
   */
  private async makeDirty({ text }: ReadText, discarded: AbortSignal): Promise<void> {
    const start = text.search(/[ -~]/);
    if (start >= 0) await this.write([{ start, end: start + 1, text: text[start] }], discarded);
  }

  private async write(edits: TextEdit[], discarded: AbortSignal): Promise<boolean> {
    const { document } = this;
    if (!(await applyTextEdits(document, edits))) return false;
    this.appliedCount++;
    if (discarded.aborted) await revertAgain(document.uri);
    else if (!document.isDirty && !document.isClosed) {
      // Staying clean after an edit is the API's only sign of "read-only in this session".
      throw new Error('This document is read-only, so VS Code will not save the edit.');
    }
    return true;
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
  await flushEvents();
  if (!sameUri(activeUri(), uri)) {
    throw new Error('An edit reached the grid while it was being reverted. Revert it again.');
  }
  await commands.executeCommand('workbench.action.files.revert');
}
