import { type TextDocument, workspace } from 'vscode';
import { complete, type Job } from '../../engine/job';
import type { GridSyntax } from '../../format/syntax';
import type { Editable, Revise } from './edit-queue';
import type { ReadText } from './intents';
import { isReadOnly } from './read-only';
import { type Reading, tryToRead } from './reading';
import { inSlices } from './slices';
import { applyTo } from './text';

/** One version of the text, and the job of reading it until that is done. */
interface Version {
  number: number;
  text: string;
  job: Job<Reading>;
  reading: Reading | undefined;
}

/** A VS Code document as the edit queue needs it. Each version of its text is read once. */
export class GridText implements Editable {
  readOnly = false;
  private latest: Version | undefined;
  /** What the latest edit should come to. It was read when the edit was worked out. */
  private foreseen: GridSyntax | undefined;

  constructor(private document: TextDocument) {}

  get version(): number {
    return this.document.version;
  }

  get isRead(): boolean {
    return this.latest?.number === this.version && !!this.latest.reading;
  }

  /** Blocks for as long as a large text takes, unless `read` has gone before. */
  get current(): ReadText {
    return complete(this.catchUp());
  }

  read(): Promise<ReadText> {
    return inSlices(this.catchUp());
  }

  async checkReadOnly(): Promise<void> {
    this.readOnly = await isReadOnly(this.document);
  }

  async apply(revise: Revise): Promise<boolean> {
    if (this.readOnly) throw new Error('This document is read-only.');
    await this.reopenIfClosed();
    await this.read();
    const { document, version } = this;
    const { edits, syntax } = await inSlices(revise());
    if (document.isClosed || document.version !== version) return false;
    if (edits.length === 0) return true;
    this.foreseen = syntax;
    if (!(await applyTo(document, edits))) return false;
    if (document.isDirty || this.document.isClosed) return true;
    // That is the only sign that the API gives of "read-only in this session".
    throw new Error('This document is read-only, so VS Code will not save the edit.');
  }

  /** The last keystrokes may still be on their way when a tab closes. */
  private async reopenIfClosed(): Promise<void> {
    if (!this.document.isClosed) return;
    this.document = await workspace.openTextDocument(this.document.uri);
    this.latest = undefined;
  }

  /** Any number of these share one reading, and each turns to a newer text if one comes. */
  private *catchUp(): Job<ReadText> {
    for (;;) {
      if (this.latest?.number !== this.version) this.latest = this.takeText();
      const { text, job, reading } = this.latest;
      if (reading) return { text, reading };
      const progress = job.next();
      if (progress.done) this.latest.reading = progress.value;
      else yield;
    }
  }

  private takeText(): Version {
    const text = this.document.getText();
    const reading = text === this.foreseen?.text ? this.foreseen : undefined;
    this.foreseen = undefined;
    return { number: this.version, text, job: tryToRead(text), reading };
  }
}
