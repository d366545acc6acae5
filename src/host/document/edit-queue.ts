import type { Job } from '../../engine/job';
import type { Revision } from '../../format/edit';

type Direction = 'undo' | 'redo';

/** Undoes or redoes one step of the document's history, if it can. */
export type HistoryStep = (direction: Direction) => PromiseLike<unknown>;

/** Works out the text edits for a change. It is called when its turn comes, on the latest text. */
export type Revise = () => Job<Revision>;

/** What the queue needs of a document. */
export interface Editable {
  /** Goes up by one with each change, whoever makes it. */
  readonly version: number;
  /** How many of those changes `apply` has made. Each is one step of undo. */
  readonly appliedCount: number;
  /**
   * Makes a revision. False if the text changed in the meantime.
   * @param discarded Aborts if the revision is no longer wanted.
   */
  apply(revise: Revise, discarded: AbortSignal): Promise<boolean>;
}

/** Steps of the document's history that are one edit to the user. */
interface UndoGroup {
  name: string | undefined;
  steps: number;
}

const ATTEMPTS = 3;

/** Changes to one document, made one at a time and in order. One that fails does not stall the rest. */
export class EditQueue {
  private waiting = 0;
  private last: Promise<unknown> = Promise.resolve();
  /**
   * Our own part of the document's undo and redo stacks, with the top last. It is true only while
   * the document is at `knownVersion`, so a change by anyone else makes the queue forget it.
   */
  private history: Record<Direction, UndoGroup[]> = { undo: [], redo: [] };
  private knownVersion = 0;
  /** The edit that was asked for last. */
  private newest: Pick<UndoGroup, 'name'> | undefined;
  private discarding = new AbortController();

  constructor(
    private readonly document: Editable,
    private readonly onDrained: () => void,
  ) {}

  get busy(): boolean {
    return this.waiting > 0;
  }

  /** Resolves once every change so far has reached the document, or failed. */
  async settled(): Promise<void> {
    await this.last;
  }

  /** Drops every change that has not reached the document, the one under way included. */
  discardPending(): void {
    this.discarding.abort();
    this.discarding = new AbortController();
  }

  /**
   * Makes a revision that is worked out from the text as it is when its turn comes.
   * @param name Edits of one name are drafts of one change. They are undone together, and one that
   * is still waiting when the next comes is skipped.
   */
  edit(revise: Revise, name?: string): Promise<void> {
    const draft = { name };
    this.newest = draft;
    return this.enqueue(async (discarded) => {
      const isSuperseded =
        name !== undefined && name === this.newest?.name && draft !== this.newest;
      if (isSuperseded) return;
      const { version, appliedCount } = this.document;
      await this.apply(revise, discarded);
      const steps = this.document.appliedCount - appliedCount;
      if (discarded.aborted || steps === 0) return;
      this.knownVersion = version + steps;
      this.recordSteps(name, steps);
    });
  }

  /**
   * Undoes or redoes one edit as the user sees it, which may be several steps of the history.
   * @param name If given, nothing happens unless that edit has this name.
   */
  undoOrRedo(direction: Direction, step: HistoryStep, name?: string): Promise<void> {
    return this.enqueue(async () => {
      const { document, history } = this;
      const group = history[direction].at(-1) ?? { name: undefined, steps: 1 };
      if (name !== undefined && group.name !== name) return;
      for (let taken = 0; taken < group.steps; taken++) {
        await step(direction);
        this.knownVersion++;
        // Any other version means that the step did nothing, or that someone else made a change
        // too. The next action in the queue then forgets the history.
        if (document.version !== this.knownVersion) return;
      }
      history[direction].pop();
      history[direction === 'undo' ? 'redo' : 'undo'].push(group);
    });
  }

  private async enqueue(action: (discarded: AbortSignal) => Promise<void>): Promise<void> {
    this.waiting++;
    const { signal } = this.discarding;
    const done = this.last.then(() => {
      if (this.document.version !== this.knownVersion) this.forgetHistory();
      return signal.aborted ? undefined : action(signal);
    });
    this.last = done.catch(() => undefined);
    await done.finally(() => {
      if (--this.waiting === 0) this.onDrained();
    });
  }

  private async apply(revise: Revise, discarded: AbortSignal): Promise<void> {
    for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
      if ((await this.document.apply(revise, discarded)) || discarded.aborted) return;
    }
    throw new Error('The edit was not made: the text kept changing, or VS Code did not accept it.');
  }

  /** Steps join the group on top of the undo stack if they have its name. */
  private recordSteps(name: string | undefined, steps: number): void {
    const top = this.history.undo.at(-1);
    if (name !== undefined && top?.name === name) top.steps += steps;
    else this.history.undo.push({ name, steps });
    this.history.redo = [];
  }

  private forgetHistory(): void {
    this.history = { undo: [], redo: [] };
    this.knownVersion = this.document.version;
  }
}
