import {
  EventEmitter,
  Position,
  type TextDocument,
  workspace,
  type WorkspaceConfiguration,
} from 'vscode';
import { sameGrid, sameSize, type Size } from '../engine/grid';
import { DEFAULT_MAX_STEPS, type Options, withDefaults } from '../engine/outcome';
import type { TextEdit } from '../format/edit';
import { GridSyntaxError } from '../format/error';
import { readGrid } from '../format/read';
import type { GridSource } from '../format/source';
import type { Comparison, ComparisonAction } from '../protocol';
import { EditQueue } from './edit-queue';
import { Simulation } from './simulation';
import { DIRTY_STATE_MS } from './text';

export type Reading = GridSource | GridSyntaxError;

export interface ShownComparison {
  view: Comparison;
  act(action: ComparisonAction): Promise<void>;
}

/** How long a run that nobody asked for may work before it pauses. */
const PATIENCE_MS = 10_000;
/** Typing must rest for a moment before a text longer than this is read again. */
const LONG_TEXT = 100_000;
const REST_MS = 200;

/** An open document: what its text says now, its latest run, and the edits on their way to it. */
export class OpenGrid {
  readonly edits: EditQueue;
  simulation: Simulation | undefined;
  comparison: ShownComparison | undefined;

  private readonly changed = new EventEmitter<void>();
  readonly onDidChange = this.changed.event;

  private read: { version: number; reading: Reading; stale?: boolean } | undefined;
  private size: Size | undefined;
  /** The last version at which someone else changed the grid's size, and so moved its cells. */
  private reshapedAt = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly document: TextDocument) {
    this.edits = new EditQueue(document, () => this.changed.fire());
  }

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
    // A small run is already over. Let it say so first, or the board would flash "Running".
    await Promise.resolve();
    this.changed.fire();
    await finished;
  }

  compare(comparison: ShownComparison): void {
    this.comparison = comparison;
    this.changed.fire();
  }

  textChanged(): void {
    const length = this.document.offsetAt(new Position(this.document.lineCount, 0));
    this.later(length > LONG_TEXT ? REST_MS : 0, () => {
      if (this.settings.get('runOnEdit') || !this.simulation) {
        return void this.simulate('automatic');
      }
      if (this.stale) this.simulation.pause();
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
    return this.edits.edit(() => {
      this.current();
      if (version >= this.reshapedAt) return editsFor(this);
      throw new Error('The rows or columns changed elsewhere just now, so this edit was not made.');
    });
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.simulation?.pause();
    this.changed.dispose();
  }

  private current(): NonNullable<typeof this.read> {
    const { version } = this.document;
    if (this.read?.version === version) return this.read;
    const reading = tryToRead(this.document.getText());
    if (!(reading instanceof GridSyntaxError)) {
      const { rows, columns } = reading.grid;
      const reshaped = this.size && !sameSize(this.size, reading.grid);
      if (reshaped && version !== this.edits.ownVersion) this.reshapedAt = version;
      this.size = { rows, columns };
    }
    return (this.read = { version, reading });
  }

  private get settings(): WorkspaceConfiguration {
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
