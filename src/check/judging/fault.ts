// The types of a judged call, and of what can be wrong with it.
import type { Cell, Grid } from '../../engine/grid';
import type { ListReport, OverflowReport, Problem } from '../running/protocol';
import type { Recording } from '../running/recording';
import type { CheckId } from '../verdict';
import type { Position } from './position';
import type { Trial } from './trial';

/** The first thing that one check finds wrong in one call. */
export type Fault = {
  check: CheckId;
  /** The step that is wrong, missing or one too many; 0 for the list; otherwise the last. */
  step: number;
  /** A step or the stop of the same run was wrong too, which makes this a confusing example. */
  followsOtherFault?: boolean;
} & Finding;

export type Finding =
  | { kind: 'problem'; problem: Problem }
  | { kind: 'not-none' | 'not-cells'; returned: string }
  | { kind: 'wrong-cells'; missing: Cell[]; extra: Cell[] }
  | { kind: 'repeated-cell'; cell: Cell }
  | { kind: 'not-a-grid' }
  | ({ kind: 'wrong-step' } & TakenStep)
  | { kind: 'early'; from: Position }
  | { kind: 'late'; from: Position; repeats: boolean }
  | { kind: 'miscount'; returned: string }
  | { kind: 'left-behind'; given: Grid | null }
  | { kind: 'not-kept' | 'altered' | 'not-recursive' };

/** A step that a solution took from a grid of its own. */
export interface TakenStep {
  from: Position;
  right: Grid;
  taken: Grid;
  wrongCells: Cell[];
}

/** What a solution did on reaching a grid: it stopped, took a step, or queued that grid again. */
export interface Decision {
  from: Position;
  isStart: boolean;
  choice: 'stopped' | 'stepped' | 'repeated';
}

interface JudgedCall {
  trial: Trial;
  faults: Fault[];
  /** The checks that this call shows to be right. */
  confirmed: CheckId[];
  recording: Recording | null;
  /** The call hung or died, and took its process with it. */
  endedProcess: boolean;
}

export interface ListAttempt extends JudgedCall {
  report: ListReport;
}

export interface RunAttempt extends JudgedCall {
  report: OverflowReport;
  calledRightList: boolean;
  steps: TakenStep[];
  decisions: Decision[];
  /** The starting grid and each that it queued, if the run shows what made it stop. */
  positions?: Position[];
}

/** One call of a solution, judged. */
export type Attempt = ListAttempt | RunAttempt;

export interface Failure {
  attempt: Attempt;
  fault: Fault;
}

export function isRun(attempt: Attempt): attempt is RunAttempt {
  return attempt.report.kind === 'overflow';
}

export function findFailures(attempts: readonly Attempt[], check: CheckId): Failure[] {
  return attempts.flatMap((attempt) => {
    const fault = attempt.faults.find((some) => some.check === check);
    return fault ? [{ attempt, fault }] : [];
  });
}

/** The cells of the grid that are wrongly in the solution's list, or missing from it. */
export function findMisListed(fault: Fault, grid: Grid): Cell[] {
  if (fault.kind === 'repeated-cell') return [fault.cell];
  if (fault.kind !== 'wrong-cells') return [];
  const onGrid = fault.extra.filter(([row, column]) => row in grid && column in grid[0]);
  return [...fault.missing, ...onGrid];
}
