import { type FlatGrid, sameGrid } from '../../engine/grid';
import type { Job } from '../../engine/job';
import type { Options } from '../../engine/outcome';
import { LiveRun } from './live-run';
import { inBackground } from './time-slices';

/** All that decides whether a document is run. */
export interface SchedulerInput {
  /** What the text and the settings ask for, or why they ask for nothing. */
  wanted: { grid: FlatGrid; options: Required<Options> } | 'blank' | 'unreadable';
  /** The user has finished with this text: it is saved, or every edit is to be run. */
  final: boolean;
}

export interface SchedulerListener {
  /** The run has come further, or has stopped. */
  progressed(): void;
  /** The scheduler has begun to work. The promise resolves when it stops. */
  started(work: Promise<void>): void;
}

/** How long a run that nobody asked for may work before it pauses. */
const AUTOMATIC_RUN_BUDGET_MS = 10_000;
const REPORT_EVERY_MS = 100;

/** The one place that decides when a document is run. It keeps the latest run, and advances it. */
export class Scheduler {
  simulation: LiveRun | undefined;
  /** Whether the grid or the options have changed since the run began. */
  stale = false;
  /** How much longer the run may work. It is 0 when paused, and infinite when the user asked. */
  private budgetMs = 0;
  private work: Promise<void> | undefined;

  constructor(private readonly listener: SchedulerListener) {}

  get running(): boolean {
    return !!this.simulation && !this.simulation.outcome && !this.stale && this.budgetMs > 0;
  }

  /**
   * Starts a new run, or marks the old one as stale until the text is final. A run of the same grid
   * and options is carried on rather than begun again, since it cannot differ.
   */
  review({ wanted, final }: SchedulerInput): void {
    if (typeof wanted === 'string') {
      if (wanted === 'blank') this.simulation = undefined;
      this.stale = true;
      return;
    }
    const { simulation } = this;
    const { grid, options } = wanted;
    const sameOptions =
      simulation?.options.stop === options.stop && simulation.options.maxSteps === options.maxSteps;
    this.stale = !sameOptions || !sameGrid(simulation.start, grid);
    if (this.stale && (final || !sameOptions)) {
      this.simulation = new LiveRun(grid, options);
      this.budgetMs = AUTOMATIC_RUN_BUDGET_MS;
      this.stale = false;
    }
    this.resume();
  }

  /** Runs it for as long as it takes. Resolves when the run is over, paused or out of date. */
  async demand({ wanted }: SchedulerInput): Promise<void> {
    this.review({ wanted, final: true });
    if (this.stale) return;
    this.budgetMs = Infinity;
    this.resume();
    while (this.work) await this.work;
  }

  pause(): void {
    this.budgetMs = 0;
  }

  /** The first slice is done at once, so a small run is over before anyone hears of it. */
  private resume(): void {
    if (this.work || !this.running) return;
    this.work = inBackground(this.advance()).then(() => {
      this.work = undefined;
      this.resume(); // A run may have come due since the last slice.
      this.listener.progressed();
    });
    this.listener.started(this.work);
  }

  private *advance(): Job<void> {
    for (let reportedAt = Date.now(); this.running;) {
      const before = Date.now();
      this.simulation?.advance();
      const now = Date.now();
      this.budgetMs -= now - before;
      yield;
      if (now - reportedAt < REPORT_EVERY_MS) continue;
      reportedAt = now;
      this.listener.progressed();
    }
  }
}
