import type { FlatGrid } from '../../engine/grid';
import { History, type Sample } from '../../engine/history';
import type { Job } from '../../engine/job';
import type { Options, Outcome } from '../../engine/outcome';
import { Run } from '../../engine/run';

/** A run together with the counts for its chart, set up and advanced a little at a time. */
export class LiveRun {
  private static count = 0;
  readonly id = ++LiveRun.count;
  /** Undefined only for the moment that a large grid takes to set up. */
  run: Run | undefined;
  outcome: Outcome | undefined;

  private history: History | undefined;
  private readonly job = this.work();

  constructor(
    readonly start: FlatGrid,
    readonly options: Required<Options>,
  ) {}

  get samples(): Sample[] {
    return this.history?.samples ?? [];
  }

  /** Works for a few milliseconds. */
  advance(): void {
    this.job.next();
  }

  private *work(): Job<void> {
    const history = (this.history = new History(this.start));
    yield;
    const run = (this.run = new Run(this.start, this.options, history.observe));
    do yield;
    while (!run.advance());
    history.close(run.reached, yield* run.cursor().moveTo(run.reached));
    this.outcome = run.outcome;
  }
}
