import type { Cell, Grid } from '../../engine/grid';
import type { Problem, Reply } from '../running/reply';
import type { CheckId } from '../verdict';
import type { Position } from './position';
import type { Trial } from './trial';

/** The first thing that one check finds wrong in one call. */
export type Fault = {
  check: CheckId;
  /** The step that is wrong, missing or one too many; 0 for the list; otherwise the last. */
  step: number;
  /** An earlier step of the same run was wrong too, which makes this a confusing example. */
  strayed?: boolean;
} & Finding;

export type Finding =
  | { kind: 'problem'; problem: Problem }
  | { kind: 'not-none' | 'not-cells' }
  | { kind: 'wrong-cells'; missing: Cell[]; extra: Cell[] }
  | { kind: 'repeated-cell'; cell: Cell }
  | { kind: 'not-a-grid' }
  | ({ kind: 'wrong-step'; cells: Cell[] } & Step)
  | { kind: 'early'; from: Position }
  | { kind: 'late'; from: Position; repeats: boolean }
  | { kind: 'miscount' | 'not-kept' | 'altered' | 'left-behind' | 'not-recursive' };

/** A step that a solution took from a grid of its own. */
export interface Step {
  from: Position;
  right: Grid;
  taken: Grid;
}

/** One call of a solution, judged. */
export interface Attempt {
  trial: Trial;
  reply: Reply;
  faults: Fault[];
  /** The checks that this call shows to be right. */
  shown: CheckId[];
  /** The checks that would have a fault, were it not for a wrong list. */
  excused: CheckId[];
  steps: Step[];
  /** The starting grid and each that it queued, if the run shows what made it stop. */
  course?: Position[];
}

export interface Failure extends Attempt {
  fault: Fault;
}

export function failuresOf(attempts: readonly Attempt[], check: CheckId): Failure[] {
  return attempts.flatMap((attempt) => {
    const fault = attempt.faults.find((some) => some.check === check);
    return fault ? [{ ...attempt, fault }] : [];
  });
}

export function misListed(fault: Fault, grid: Grid): Cell[] {
  if (fault.kind === 'repeated-cell') return [fault.cell];
  if (fault.kind !== 'wrong-cells') return [];
  const onGrid = fault.extra.filter(([row, column]) => row in grid && column in grid[0]);
  return [...fault.missing, ...onGrid];
}
