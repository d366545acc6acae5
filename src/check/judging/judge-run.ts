import type { Grid } from '../../engine/grid';
import { type OverflowReport, type Problem, findProblem, type Reply } from '../running/protocol';
import type { CheckId } from '../verdict';
import type { Finding, RunAttempt } from './fault';
import { Position } from './position';
import { cellsWhere, sameRows } from './rows';
import type { Trial } from './trial';

/** Judges one call of `overflow` on every check that it bears on. */
export function judgeRun(trial: Trial, reply: Reply<OverflowReport>): RunAttempt {
  const { report, recording, calledRightList, isLast } = reply;
  const attempt: RunAttempt = {
    trial,
    report,
    recording,
    endedProcess: isLast,
    calledRightList,
    faults: [],
    confirmed: [],
    steps: [],
    decisions: [],
  };
  followFrames(attempt);
  judgeEnd(attempt);
  return attempt;
}

/** Each frame is held against the solution's own previous one, so a mistake counts only once. */
function followFrames(attempt: RunAttempt): void {
  const { trial, report } = attempt;
  const { frames, count } = report;
  const problem = findProblem(report);
  const positions: Position[] = [];

  for (let [step, grid] = [1, trial.grid as Grid]; ; step++) {
    const from = new Position(grid);
    const taken = frames.at(step - 1);
    const ends = from.ends(trial.stop);
    const isStart = step === 1;
    positions.push(from);

    if (taken === undefined) {
      if (problem) {
        addFault(attempt, blameCheck(problem, from, ends), step, { kind: 'problem', problem });
      }
      if (!count) break;
      attempt.decisions.push({ from, isStart, choice: 'stopped' });
      if (!ends) addFault(attempt, 'stop', step, { kind: 'early', from });
      else if (!isStart) attempt.confirmed.push('stop');
      break;
    }
    // The same grid once more at the very end is a way of stopping, and no attempt at a step.
    const repeats = isRepeat(from, taken);
    if (ends || (repeats && step === frames.length && count)) {
      attempt.decisions.push({ from, isStart, choice: repeats ? 'repeated' : 'stepped' });
      addFault(attempt, 'stop', step, { kind: 'late', from, repeats });
      const later = frames.slice(step - 1);
      if (!later.every((frame) => hasShapeOf(trial.grid, frame))) return;
      positions.push(...later.map((frame) => new Position(frame)));
      break;
    }
    if (!hasShapeOf(trial.grid, taken)) {
      addFault(attempt, from.check, step, { kind: 'not-a-grid' });
      return;
    }
    attempt.decisions.push({ from, isStart, choice: 'stepped' });
    judgeStep(attempt, step, from, taken);
    grid = taken;
  }
  if (!problem) attempt.positions = positions;
}

function judgeStep(attempt: RunAttempt, step: number, from: Position, taken: Grid): void {
  const right = hasWrongStep(attempt) ? from.next() : attempt.trial.frames[step - 1];
  if (!right) return;
  const wrongCells = cellsWhere(right, (value, row, column) => value !== taken[row][column]);
  const takenStep = { from, right, taken, wrongCells };
  attempt.steps.push(takenStep);
  if (wrongCells.length === 0) attempt.confirmed.push(from.check);
  else addFault(attempt, from.check, step, { kind: 'wrong-step', ...takenStep });
}

function judgeEnd(attempt: RunAttempt): void {
  const { frames, isQueueIntact, alteration, count, given } = attempt.report;
  const steps = frames.length;
  // Most faults of these checks cannot show in a single step.
  const confirm = (check: CheckId) => {
    if (steps > 1) attempt.confirmed.push(check);
  };

  if (!isQueueIntact) addFault(attempt, 'queue', Math.min(1, steps), { kind: 'not-kept' });
  else if (alteration) addFault(attempt, 'queue', alteration.index + 1, { kind: 'altered' });
  else confirm('queue');
  if (!count) return;

  if (count.value === steps || count.value === countRealSteps(attempt)) confirm('count');
  else addFault(attempt, 'count', steps, { kind: 'miscount', returned: count.text });

  const last = frames.at(-1);
  if (last && sameRows(last, given)) confirm('grid');
  else if (last) addFault(attempt, 'grid', steps, { kind: 'left-behind', given });
}

/** How many grids it added, leaving out the last where `stop` fails because that was queued again. */
export function countRealSteps({ trial, report: { frames }, faults }: RunAttempt): number {
  const firstExtra = faults.find(({ kind }) => kind === 'late')?.step ?? Infinity;
  let steps = frames.length;
  while (steps >= firstExtra) {
    const previous = steps > 1 ? frames[steps - 2] : trial.grid;
    if (!previous || !sameRows(previous, frames[steps - 1])) break;
    steps--;
  }
  return steps;
}

/** Only the first fault of each check is kept. */
function addFault(attempt: RunAttempt, check: CheckId, step: number, finding: Finding): void {
  if (attempt.faults.some((fault) => fault.check === check)) return;
  const followsOtherFault = attempt.faults.some((fault) => 'from' in fault);
  attempt.faults.push({ ...finding, check, step, followsOtherFault });
}

function hasWrongStep({ faults }: RunAttempt): boolean {
  return faults.some(({ kind }) => kind === 'wrong-step');
}

/** A real step can also leave a grid as it was, as it does [[2, 2], [2, 2]]. */
function isRepeat(from: Position, taken: Grid | null): boolean {
  return sameRows(from.grid, taken) && (from.ends('stable') || !sameRows(from.grid, from.next()));
}

/** A crash belongs to what the solution should have been doing at the time. */
function blameCheck(problem: Problem, from: Position, ends: boolean): CheckId {
  const during = problem.kind === 'exception' ? problem.during : null;
  if (during === 'queue') return 'queue';
  if (!ends) return from.check;
  // Once the last grid is queued, all that is left to add up is the count.
  return during === 'addition' ? 'count' : 'stop';
}

function hasShapeOf(start: Grid, frame: number[][] | null): frame is number[][] {
  const isRow = (row: number[]) =>
    row.length === start[0].length && row.every(Number.isSafeInteger);
  return frame?.length === start.length && frame.every(isRow);
}
