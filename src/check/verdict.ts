import type { Cell } from '../engine/grid';
import type { StopRule } from '../engine/outcome';

/** A line in the student's own file, not in the temporary copy. */
export interface Crash {
  file: string;
  line: number;
}

/** What a solution queued; null for an entry that is not a grid of numbers. */
export type Frames = (number[][] | null)[];

interface Common {
  file: string;
  stop: StopRule;
  /** One or two plain sentences, complete by themselves. They may quote the student's text. */
  message: string;
  notes: string[];
}

export interface Passed extends Common {
  verdict: 'pass';
  gridsTried: number;
}

/** The solution could not be tried at all. */
export interface Errored extends Common {
  verdict: 'error';
  crash?: Crash;
}

export interface Failed extends Common {
  verdict: 'fail';
  grid: number[][];
  /** The first step that differs: 0 for the list, and the last step if every frame is right. */
  step: number;
  /** What it queued for `grid`, cut short if that is far too much. */
  frames: Frames;
  /** The cells wrongly in its list for `grid`, or missing from it. */
  misListed: Cell[];
  crash?: Crash;
  passesUnder?: StopRule;
}

export type Verdict = Passed | Errored | Failed;

/** Ends a check with the verdict `error`. */
export class CannotCheck extends Error {
  constructor(
    message: string,
    readonly crash?: Crash,
  ) {
    super(message);
  }
}
