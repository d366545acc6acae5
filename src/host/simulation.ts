import { ProgressLocation, window } from 'vscode';
import type { FlatGrid } from '../engine/grid';
import { History, type Sample } from '../engine/history';
import type { Job } from '../engine/job';
import type { Options, Outcome } from '../engine/outcome';
import { Run } from '../engine/run';
import { inSlices } from './slices';

const REPORT_EVERY_MS = 100;

/** A run in the background: it reports as it goes, and can be paused and taken up again. */
export class Simulation {
  private static count = 0;
  readonly id = ++Simulation.count;
  /** Undefined only for the moment that a large grid takes to set up. */
  run: Run | undefined;
  outcome: Outcome | undefined;

  private history: History | undefined;
  private readonly job = this.work();
  private working: Promise<void> | undefined;
  private deadline = 0;

  constructor(
    readonly start: FlatGrid,
    readonly options: Required<Options>,
    private readonly report: () => void,
  ) {}

  get paused(): boolean {
    return !this.outcome && !this.working;
  }

  get samples(): Sample[] {
    return this.history?.samples ?? [];
  }

  /** Works for at least `patienceMs` more, unless paused. Resolves when the work stops. */
  async resume(patienceMs: number): Promise<void> {
    if (this.outcome) return;
    this.deadline = Math.max(this.deadline, Date.now() + patienceMs);
    this.working ??= inSlices(this.job, () => Date.now() > this.deadline).then((outcome) => {
      this.outcome = outcome;
      this.working = undefined;
      this.report();
    });
    const { working } = this;
    await window.withProgress(
      { location: ProgressLocation.Window, title: 'Overflowing' },
      () => working,
    );
  }

  pause(): void {
    this.deadline = 0;
  }

  private *work(): Job<Outcome> {
    yield;
    const history = (this.history = new History(this.start));
    yield;
    const run = (this.run = new Run(this.start, this.options, history.observe));
    yield;
    let reportedAt = Date.now();
    while (!run.advance()) {
      if (Date.now() - reportedAt > REPORT_EVERY_MS) {
        reportedAt = Date.now();
        this.report();
      }
      yield;
    }
    history.close(run.reached, yield* run.cursor().moveTo(run.reached));
    return run.finish();
  }
}
