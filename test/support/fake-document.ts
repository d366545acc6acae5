import { setImmediate as nextTurn } from 'node:timers/promises';
import { complete } from '../../src/engine/job';
import { applyEdits } from '../../src/format/edit';
import { tryToRead } from '../../src/host/document/reading';

/** A document as VS Code keeps it: an edit takes a moment, and fails if another gets in first. */
export class FakeDocument {
  version = 1;
  appliedCount = 0;
  /** Undo and redo reach only the editor that is in front. */
  inFront = true;
  private readonly history = { undo: [], redo: [] };

  constructor(public text: string) {}

  get current() {
    return { text: this.text, reading: complete(tryToRead(this.text)) };
  }

  write(text: string) {
    this.history.undo.push(this.text);
    this.history.redo = [];
    this.text = text;
    this.version++;
  }

  async apply(revise, discarded: AbortSignal) {
    const { version } = this;
    const { edits } = complete(revise());
    if (edits.length === 0) return true;
    await nextTurn();
    if (discarded.aborted || this.version !== version) return false;
    this.write(applyEdits(this.text, edits));
    this.appliedCount++;
    return true;
  }

  readonly travel = async (direction) => {
    await nextTurn();
    if (!this.inFront || this.history[direction].length === 0) return;
    this.history[direction === 'undo' ? 'redo' : 'undo'].push(this.text);
    this.text = this.history[direction].pop();
    this.version++;
  };
}
