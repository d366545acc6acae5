import type { Cell } from '../engine/grid';
import type { StopRule } from '../engine/outcome';

// prettier-ignore
export const CHECK_IDS = [
  'list', 'step', 'touching', 'stop', 'count', 'queue', 'grid', 'recursion',
] as const;

export type CheckId = (typeof CHECK_IDS)[number];

/** A line in one of the student's own files, counted from 1. */
export interface Place {
  file: string;
  line: number;
}

/** What a solution queued, as it was then; null for an entry that is not a grid of numbers. */
export type Frames = (number[][] | null)[];

/** How a solution is called. */
export interface Setup {
  grid: number[][];
  /** How many grids the queue holds beforehand. */
  held: number;
  /** Whether the same call has been made once before. */
  again: boolean;
}

/** What a solution did with a grid, beside what is right. Index 0 of the frames is step 1. */
export interface Comparison extends Setup {
  /** Cut short if it queued too much. For a fault of `queue`, they are as the call left them. */
  frames: Frames;
  rightFrames: number[][][];
}

export interface FailedCheck extends Comparison, Place {
  id: CheckId;
  title: string;
  status: 'fail';
  /** What went wrong on which grid, in a sentence or two that may quote the student's text. */
  message: string;
  /** The step to look at: 0 for the list, and the last step if every frame is right. */
  step: number;
  /** For `list`: the cells that it returned, if it returned cells or None. */
  listed?: Cell[];
  /** The cells of the grid that are wrongly in its list, or missing from it. */
  misListed: Cell[];
  /** The text of the blamed line. */
  source: string;
  /** A sentence on what that line did. */
  evidence: string;
  /** The code of a known mistake that predicts what it did on every grid tried. */
  cause?: string;
  /** That mistake in words. */
  explanation?: string;
}

/** `unknown` means that another fault kept it from being judged. */
export type Check = FailedCheck | { id: CheckId; title: string; status: 'pass' | 'unknown' };

interface Common {
  file: string;
  stop: StopRule;
  /** One or two plain sentences, complete by themselves. They may quote the student's text. */
  message: string;
  notes: string[];
  /** Always all eight, in the order of `CHECK_IDS`. */
  checks: Check[];
  /** The solution seems to be written for the other stop rule. The message says what that means. */
  otherRule?: { stop: StopRule; message: string };
  /** The failing check to show first: not `stop`, if that is only a matter of the rule. */
  focus?: CheckId;
  /** From a check on one grid, whether or not it failed. */
  comparison?: Comparison;
}

export interface Passed extends Common {
  verdict: 'pass';
  gridsTried: number;
}

/** The solution could not be tried, or lacks a function. Some checks may still be judged. */
export interface Errored extends Common {
  verdict: 'error';
  crash?: Place;
}

/** The fields that it shares with a check are those of the first that fails. */
export interface Failed
  extends Common, Pick<FailedCheck, 'grid' | 'step' | 'frames' | 'misListed'> {
  verdict: 'fail';
  crash?: Place;
  passesUnder?: StopRule;
}

export type Verdict = Passed | Errored | Failed;

export function failedChecks(checks: readonly Check[]): FailedCheck[] {
  return checks.filter((check) => check.status === 'fail');
}

/** Ends a check with the verdict `error`. */
export class CannotCheck extends Error {
  constructor(
    message: string,
    readonly crash?: Place,
  ) {
    super(message);
  }
}
