import {
  EventEmitter,
  ProgressLocation,
  type TextDocument,
  type TextDocumentChangeEvent,
  window,
  workspace,
} from 'vscode';
import { DEFAULT_MAX_STEPS, withDefaults } from '../../engine/outcome';
import { GridSyntaxError } from '../../format/error';
import type { GridSyntax } from '../../format/syntax';
import { flushEvents } from '../workbench/events';
import { EditQueue } from './edit-queue';
import { GridText } from './grid-text';
import { requireGrid, type Reading } from './reading';
import { RevertDetector } from './revert-detector';
import { Scheduler, type SchedulerInput } from './scheduler';
import { sleep } from './time-slices';

/** Typing must rest for this long before a long text is read again. */
const DEBOUNCE_MS = 200;
/** VS Code waits only a little longer than this to save, so a longer backlog needs a second save. */
const SAVE_WAIT_MS = 1000;

/** An open grid document: its text, the queue of edits to it, and the scheduler of its run. */
export class OpenGrid {
  readonly text: GridText;
  readonly edits: EditQueue;
  readonly scheduler = new Scheduler({
    progressed: () => this.notifyIfConsistent(),
    started: (work) => {
      const title = 'Overflowing';
      void window.withProgress({ location: ProgressLocation.Window, title }, () => work);
    },
  });

  private readonly changed = new EventEmitter<void>();
  /** Fires only when the text, its run and the edits agree: none is ahead of another. */
  readonly onDidChange = this.changed.event;
  private readonly reverts: RevertDetector;
  /** The last version of the text that the scheduler was given. */
  private reviewedVersion: number | undefined;
  private closed = false;

  constructor(readonly document: TextDocument) {
    this.text = new GridText(document);
    this.edits = new EditQueue(this.text, () => void this.review());
    this.reverts = new RevertDetector(document.isDirty, flushEvents, () =>
      this.edits.discardPending(),
    );
  }

  get reading(): Reading {
    return this.text.current.reading;
  }

  /** @throws {GridSyntaxError} */
  get syntax(): GridSyntax {
    return requireGrid(this.reading);
  }

  /** Looks again at all that may have changed without an edit: the settings, and the file's mode. */
  async refresh(): Promise<void> {
    await this.text.checkReadOnly();
    await this.review();
  }

  async didChange({ document, contentChanges, reason }: TextDocumentChangeEvent): Promise<void> {
    const { version, isDirty } = document;
    const hasNewText = contentChanges.length > 0;
    await this.reverts.noteChange({
      version,
      isDirty,
      hasNewText,
      isUndoOrRedo: reason !== undefined,
    });
    if (!hasNewText) return;
    if (this.text.isLong) await sleep(DEBOUNCE_MS);
    // VS Code reports that the document is dirty in a second event, just after the change.
    await flushEvents();
    if (document.version === version && version !== this.reviewedVersion) await this.review();
  }

  /** Holds a save back for the edits that the user made before it. */
  async willSave(): Promise<void> {
    const settled = this.edits.settled().then(() => true);
    const inTime = await Promise.race([settled, sleep(SAVE_WAIT_MS)]);
    // Closing the tab in the meantime ends VS Code's own save.
    if (inTime && !this.closed) await this.review(true);
    else void settled.then(() => this.text.save());
  }

  async didSave(): Promise<void> {
    this.reverts.noteSave();
    await this.review();
  }

  /**
   * Parses the text, lets the scheduler decide whether to run it, and tells the listeners. It does
   * nothing while edits are waiting, because the queue calls it again once it is empty.
   * @param saving Whether the text is about to be saved, and so is as good as saved.
   */
  async review(saving = false): Promise<void> {
    if (!this.closed && !this.edits.busy) await this.text.read();
    if (this.closed || this.edits.busy) return;
    this.scheduler.review(this.makeSchedulerInput(saving || !this.document.isDirty));
    this.notifyIfConsistent();
  }

  /** Runs the text as it is once the edits are in. `finished` resolves when the run stops. */
  async simulate(): Promise<{ finished: Promise<void> }> {
    await this.edits.settled();
    await this.text.read();
    const finished = this.scheduler.demand(this.makeSchedulerInput(true));
    this.notifyIfConsistent();
    return { finished };
  }

  dispose(): void {
    this.closed = true;
    this.scheduler.pause();
    this.changed.dispose();
  }

  private makeSchedulerInput(saved: boolean): SchedulerInput {
    const { reading, document } = this;
    this.reviewedVersion = document.version;
    const settings = workspace.getConfiguration('overflowGrid', document);
    const final = saved || settings.get<boolean>('runOnEdit', false);
    if (reading instanceof GridSyntaxError) {
      return { wanted: reading.blank ? 'blank' : 'unreadable', final };
    }
    const setting = settings.get<number>('maxSteps', DEFAULT_MAX_STEPS);
    const maxSteps = Number.isSafeInteger(setting) && setting >= 0 ? setting : undefined;
    const options = withDefaults({ stop: reading.stop, maxSteps });
    return { wanted: { grid: reading.grid, options }, final };
  }

  private notifyIfConsistent(): void {
    if (!this.edits.busy && this.document.version === this.reviewedVersion) this.changed.fire();
  }
}
