// The result of checking a solution, as the JSON and every report have it.
import type { Cell } from '../engine/grid';
import type { StopRule } from '../engine/outcome';

// prettier-ignore
export const CHECK_IDS = [
  'list', 'step', 'touching', 'stop', 'count', 'queue', 'grid', 'recursion',
] as const;

export type CheckId = (typeof CHECK_IDS)[number];

/** Only the `takeover` edition asks for the caller's grid to change. */
export function isRequired(check: CheckId, stop: StopRule): boolean {
  return check !== 'grid' || stop === 'takeover';
}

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
  /** The grids that the same function has been called on since the import, in order. */
  earlierGrids: number[][][];
  /** If given, a right `get_overflow_list` of this form takes the place of the solution's own. */
  rightList?: ListForm;
}

/** The Python types that a list of cells has, on which a solution's `overflow` may rely. */
export interface ListForm {
  container: 'list' | 'tuple' | 'set' | 'dict';
  cell: 'tuple' | 'list';
  isNoneWhenEmpty: boolean;
}

/** What a solution did with a grid, beside what is right. Index 0 of the frames is step 1. */
export interface Comparison extends Setup {
  /** Whether the same call has been made once before. */
  again: boolean;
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
  /** The same without the stop rule, for a report that has already named it. */
  symptom: string;
  /** For a wrong answer: in which situations it is wrong, and in which it is right. */
  when?: string;
  /** The step to look at: 0 for the list, and the last step if every frame is right. */
  step: number;
  /** For `list`: the cells that it returned, if it returned cells or None. */
  listed?: Cell[];
  /** The cells of the grid that are wrongly in its list, or missing from it. */
  misListed: Cell[];
  /** The text of the line to look at. */
  source: string;
  /** False if no line could be shown to be at fault, so that this one is only where to start. */
  isAtFault: boolean;
  /** What was recorded in the failing call. Text between backticks is code. */
  evidence: string;
  /** The mistakes that predict what it did on every grid tried, or that were seen to happen. */
  mistakes: Mistake[];
  /** The code of the first of those. */
  cause?: string;
  /** All of them in words. */
  explanation?: string;
}

export interface Mistake {
  /** A short code. It is stable, since people count and filter by it. */
  cause: string;
  /** These follow the labels "Your code:" and "The rule:". They never hand out code. */
  yourCode: string;
  theRule: string;
}

/** `unknown` means that another fault kept it from being judged. */
export type Check = FailedCheck | { id: CheckId; title: string; status: 'pass' | 'unknown' };

/** A status as people are shown it. JSON and CSV keep `pass`, `fail` and `unknown`. */
export type ShownStatus = 'pass' | 'fail' | 'not judged' | 'not required';

/** A labelled part of a failure's report. Text between backticks is code. */
export interface Paragraph {
  label: 'What happened' | 'Your code' | 'The rule' | 'When' | 'Look at' | 'Start at' | 'What ran';
  text: string;
}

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
