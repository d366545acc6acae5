// Turns the answers for a check into cases, such as cells or steps, and has them sorted.
import { cellName, type Grid } from '../../../engine/grid';
import type { StopRule } from '../../../engine/outcome';
import { capacity } from '../../../engine/rule';
import {
  type Attempt,
  type Failure,
  isRun,
  type ListAttempt,
  type RunAttempt,
  type TakenStep,
} from '../../judging/fault';
import { listedCells } from '../../judging/judge-list';
import type { Observations } from '../../judging/observations';
import { sizeOf } from '../../judging/rows';
import type { CheckId } from '../../verdict';
import {
  type CellCase,
  LIST_CALL,
  LISTED_CELL,
  OVERFLOW_CALL,
  REACHED_GRID,
  STEPPED_CELL,
  TOUCHING_STEP,
} from './features';
import { describePatterns, type Subject } from './patterns';

/** In which situations a wrong answer is given, and in which a right one. A crash has none. */
export function describeWhen(
  { attempt, fault }: Failure,
  observations: Observations,
): string | undefined {
  if (fault.kind === 'problem' || fault.kind === 'not-recursive') return undefined;
  if (attempt.trial.earlierGrids.length > 0) {
    return 'Wrong after an earlier call, and right when the same call is made by itself.';
  }
  // A grid of the user's choosing may show a fault that the checker's own do not.
  const withExample = <One extends Attempt>(attempts: One[], example: One) =>
    attempts.some(({ faults }) =>
      faults.some(({ check, kind }) => check === fault.check && kind === fault.kind),
    )
      ? attempts
      : [...attempts, example];

  if (!isRun(attempt)) {
    const lists = withExample(observations.lists, attempt);
    return fault.kind === 'wrong-cells'
      ? describeListedCells(lists)
      : describeCalls(lists, LIST_CALL, 'list');
  }
  const runs = withExample(observations.runs, attempt);
  if (fault.check === 'stop') return describeDecisions(runs, observations.stop);
  if (fault.kind !== 'wrong-step') return describeCalls(runs, OVERFLOW_CALL, fault.check);
  const steps = runs.flatMap((run) => run.steps);
  const alike = steps.filter(({ from }) => from.check === fault.check);
  // On one grid, a fault of `step` may have shown only where cells touch.
  const relevant = alike.some(({ wrongCells }) => wrongCells.length > 0) ? alike : steps;
  const patterns =
    fault.check === 'touching' ? describeTouching(relevant) : describeSteppedCells(relevant);
  return patterns && [patterns, ...describeErrors(relevant)].join(' ');
}

function describeCalls(attempts: Attempt[], subject: Subject<Attempt>, check: CheckId) {
  const isWrong = ({ faults }: Attempt) => faults.some((fault) => fault.check === check);
  // A call that did not return has neither a right answer nor a wrong one.
  const judged = attempts.filter((one) => isWrong(one) || one.report.ending.kind === 'returned');
  return describePatterns(judged, subject, [['Wrong', isWrong]]);
}

function describeListedCells(attempts: ListAttempt[]) {
  const cases = attempts.flatMap(({ trial, report }) => {
    const listed = listedCells(report)?.map(cellName);
    if (!listed) return [];
    return listCells(trial.grid).map((cell) => {
      const isListed = listed.includes(cellName([cell.row, cell.column]));
      return Object.assign(cell, { isWrong: isListed !== Math.abs(cell.value) >= cell.capacity });
    });
  });
  return describePatterns<(typeof cases)[number]>(cases, LISTED_CELL, [
    ['Wrong', ({ isWrong }) => isWrong],
  ]);
}

function describeSteppedCells(steps: TakenStep[]) {
  const cases = steps.flatMap(({ from, right, taken }) =>
    listCells(from.grid).map((cell) => {
      const { row, column } = cell;
      const isWrong = right[row][column] !== taken[row][column];
      const kept = from.overflows(row, column) ? 0 : Math.abs(cell.value);
      return Object.assign(cell, { from, gifts: Math.abs(right[row][column]) - kept, isWrong });
    }),
  );
  return describePatterns<(typeof cases)[number]>(cases, STEPPED_CELL, [
    ['Wrong', ({ isWrong }) => isWrong],
  ]);
}

function describeTouching(steps: TakenStep[]) {
  const where = 'In the steps where overflowing cells touch:';
  const patterns = describePatterns(steps, TOUCHING_STEP, [
    ['Wrong', ({ wrongCells }) => wrongCells.length > 0],
  ]);
  return patterns && `${where} ${patterns.replace('W', 'w')}`;
}

/** Whether it is always the sign that is wrong, or always the number of items. */
function describeErrors(steps: TakenStep[]): string[] {
  const errors = steps.flatMap(({ right, taken, wrongCells }) =>
    wrongCells.map(([row, column]) => [right[row][column], taken[row][column]]),
  );
  if (errors.every(([wanted, found]) => wanted === -found)) {
    return ['Only the sign is ever wrong, never the number of items.'];
  }
  if (errors.every(([wanted, found]) => wanted * found >= 0)) {
    return ['Only the number of items is ever wrong, never the sign.'];
  }
  return [];
}

function describeDecisions(runs: RunAttempt[], stop: StopRule) {
  return describePatterns(
    runs.flatMap(({ decisions }) => decisions),
    REACHED_GRID,
    [
      ['Takes a step too many', ({ from, choice }) => choice === 'stepped' && from.ends(stop)],
      ['Queues an unchanged grid', ({ choice }) => choice === 'repeated'],
      ['Stops too early', ({ from, choice }) => choice === 'stopped' && !from.ends(stop)],
    ],
  );
}

function listCells(grid: Grid): CellCase[] {
  const size = sizeOf(grid);
  return grid.flatMap((values, row) =>
    values.map((value, column) => ({
      size,
      row,
      column,
      value,
      capacity: capacity(size, row, column),
    })),
  );
}
