import { EventEmitter, type TextDocument, workspace } from 'vscode';
import { sameGrid, sameSize, type Size } from '../engine/grid';
import { DEFAULT_MAX_STEPS, type Options, withDefaults } from '../engine/outcome';
import type { TextEdit } from '../format/edit';
import { GridSyntaxError } from '../format/error';
import { readGrid } from '../format/read';
import type { GridSource } from '../format/source';
import type { Comparison, ComparisonAction } from '../protocol';
import { isReadOnly } from './read-only';
import { Simulation } from './simulation';
import { applyTo } from './text';

export type Reading = GridSource | GridSyntaxError;

export interface ShownComparison {
  view: Comparison;
  act(action: ComparisonAction): Promise<void>;
}

/** How long a run that nobody asked for may work before it pauses. */
const PATIENCE_MS = 10_000;
/** How long typing must rest before a text of this many lines is read again. */
const restMs = (lines: number): number => (lines > 200 ? 200 : 0);
/** VS Code says whether a change made the document dirty only after the change itself. */
const DIRTY_STATE_MS = 150;

/** An open document: what its text says now, its latest run, and the edits on their way to it. */
export class OpenGrid {
  simulation: Simulation | undefined;
  comparison: ShownComparison | undefined;

  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  private read: { version: number; reading: Reading; stale?: boolean } | undefined;
  private size: Size | undefined;
  /** The version that our last edit made, and the last at which someone else moved the cells. */
  private ownVersion = 0;
  private reshapedAt = 0;
  private edits: Promise<unknown> = Promise.resolve();
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly document: TextDocument) {}

  get reading(): Reading {
    return this.current().reading;
  }

  /** @throws {GridSyntaxError} */
  get source(): GridSource {
    const { reading } = this;
    if (reading instanceof GridSyntaxError) throw reading;
    return reading;
  }

  /** Whether the run is of another grid or stop rule than the text now gives. */
  get stale(): boolean {
    const { simulation } = this;
    const read = this.current();
    if (!simulation || read.reading instanceof GridSyntaxError) return true;
    const { stop, maxSteps } = this.options(read.reading);
    if (stop !== simulation.options.stop || maxSteps !== simulation.options.maxSteps) return true;
    return (read.stale ??= !sameGrid(read.reading.grid, simulation.start));
  }

  /** Runs the text as it is now. A run of the same grid is carried on, since it cannot differ. */
  async simulate(cause: 'asked' | 'automatic'): Promise<void> {
    const read = this.current();
    if (this.stale && !(read.reading instanceof GridSyntaxError)) {
      this.simulation?.pause();
      this.simulation = new Simulation(read.reading.grid, this.options(read.reading), () =>
        this.changed.fire(),
      );
      read.stale = false;
    }
    const finished = this.stale
      ? undefined
      : this.simulation?.resume(cause === 'asked' ? Infinity : PATIENCE_MS);
    // A small run is over by now, and reports once rather than twice.
    await Promise.resolve();
    this.changed.fire();
    await finished;
  }

  compare(comparison: ShownComparison): void {
    this.comparison = comparison;
    this.changed.fire();
  }

  textChanged(): void {
    this.later(restMs(this.document.lineCount), () => {
      if (this.settings.get('runOnEdit')) return void this.simulate('automatic');
      this.changed.fire();
      // A change that leaves the document clean came from outside, or from undo: as good as a save.
      this.later(DIRTY_STATE_MS, () => {
        if (!this.document.isDirty) void this.simulate('automatic');
      });
    });
  }

  /**
   * Queues an edit, which is worked out from the text as it is when its turn comes.
   * @param version The version whose rows and columns the edit refers to, if it refers to any.
   */
  edit(editsFor: (grid: OpenGrid) => TextEdit[], version = Infinity): Promise<void> {
    const applied = this.edits.then(() => this.apply(editsFor, version));
    const queue = (this.edits = applied.catch(() => undefined));
    return applied.then(() => {
      if (this.edits === queue) this.changed.fire();
    });
  }

  /** Resolves once every edit so far has reached the document, or failed. */
  async settled(): Promise<void> {
    await this.edits;
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.simulation?.pause();
    this.changed.dispose();
  }

  private async apply(editsFor: (grid: OpenGrid) => TextEdit[], version: number): Promise<void> {
    if (await isReadOnly(this.document)) throw new Error('This document is read-only.');
    for (let attempt = 0; attempt < 3; attempt++) {
      this.current();
      if (version < this.reshapedAt) {
        throw new Error(
          'The rows or columns changed elsewhere just now, so this edit was not made.',
        );
      }
      const edits = editsFor(this);
      if (edits.length > 0) this.ownVersion = this.document.version + 1;
      if (await applyTo(this.document, edits)) return;
      this.ownVersion = 0;
    }
    throw new Error('VS Code did not accept the edit.');
  }

  private current(): NonNullable<typeof this.read> {
    const { version } = this.document;
    if (this.read?.version === version) return this.read;
    const reading = tryToRead(this.document.getText());
    if (!(reading instanceof GridSyntaxError)) {
      const { rows, columns } = reading.grid;
      const reshaped = this.size && !sameSize(this.size, reading.grid);
      if (reshaped && version !== this.ownVersion) this.reshapedAt = version;
      this.size = { rows, columns };
    }
    return (this.read = { version, reading });
  }

  private get settings() {
    return workspace.getConfiguration('overflowGrid', this.document);
  }

  private options({ stop }: GridSource): Required<Options> {
    const setting = this.settings.get<number>('maxSteps', DEFAULT_MAX_STEPS);
    const maxSteps = Number.isSafeInteger(setting) && setting >= 0 ? setting : undefined;
    return withDefaults({ stop, maxSteps });
  }

  private later(delayMs: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, delayMs);
  }
}

function tryToRead(text: string): Reading {
  try {
    return readGrid(text);
  } catch (error) {
    if (error instanceof GridSyntaxError) return error;
    throw error;
  }
}
