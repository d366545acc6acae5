import type { Grid } from '../../engine/grid';
import type { Problem, Reply } from '../running/reply';
import type { CheckId } from '../verdict';
import type { Attempt, Finding } from './fault';
import { listFinding } from './judge-list';
import { Position } from './position';
import { cellsWhere, sameRows, type Trial } from './trial';

/** Judges one call of `overflow` on every check that it bears on. */
export function judgeRun(trial: Trial, reply: Reply): Attempt {
  const attempt: Attempt = { trial, reply, faults: [], shown: [], excused: [], steps: [] };
  followFrames(attempt);
  if (reply.frames) judgeEnd(attempt, reply.frames);
  return attempt;
}

/** Each frame is held against the solution's own previous one, so a mistake counts only once. */
function followFrames(attempt: Attempt): void {
  const { trial, reply, faults } = attempt;
  const { frames = [], problem, lists } = reply;
  const course: Position[] = [];
  let [strayed, everMisled] = [false, false];

  for (let [step, grid] = [1, trial.grid as Grid]; ; step++) {
    const from = new Position(grid);
    const taken = frames.at(step - 1);
    const misled = lists ? misleads(lists[step - 1], from, reply) : lacksList(problem);
    const report = (check: CheckId, finding: Finding) => {
      if (misled) attempt.excused.push(check);
      else if (!faults.some((fault) => fault.check === check)) {
        faults.push({ ...finding, check, step, strayed });
      }
    };
    course.push(from);
    everMisled ||= misled;

    const ends = from.ends(trial.stop);
    // A step can leave a grid as it was, as it does [[2, 2], [2, 2]].
    const repeats = sameRows(grid, taken) && (from.ends('stable') || !sameRows(grid, from.next()));
    if (taken === undefined) {
      if (problem) report(checkOf(problem, from, ends), { kind: 'problem', problem });
      else if (reply.count && !ends) report('stop', { kind: 'early', from });
      else if (reply.count && step > 1) attempt.shown.push('stop');
      break;
    }
    // The same grid once more at the very end is a way of stopping, and no attempt at a step.
    if (ends || (repeats && step === frames.length && reply.count)) {
      report('stop', { kind: 'late', from, repeats });
      const later = frames.slice(step - 1);
      if (!later.every((frame) => isGridLike(trial.grid, frame))) return;
      course.push(...later.map((frame) => new Position(frame)));
      break;
    }
    if (!isGridLike(trial.grid, taken)) return report(from.check, { kind: 'not-a-grid' });

    const right: Grid | undefined = strayed ? from.next() : trial.frames[step - 1];
    if (right) {
      const cells = cellsWhere(right, (value, row, column) => value !== taken[row][column]);
      if (!misled) attempt.steps.push({ from, right, taken });
      if (cells.length === 0) attempt.shown.push(from.check);
      else report(from.check, { kind: 'wrong-step', cells, from, right, taken });
      strayed ||= cells.length > 0;
    }
    grid = taken;
  }
  if (!everMisled && !problem) attempt.course = course;
}

/** `[]` for `None` misleads only a solution that then cannot end. */
function misleads(list: Reply, { overflowing }: Position, run: Reply): boolean {
  const finding = listFinding(overflowing, list);
  return finding !== undefined && (finding.kind !== 'not-none' || !run.count);
}

function lacksList(problem?: Problem): boolean {
  return (
    problem?.kind === 'exception' && problem.text.startsWith("name 'get_overflow_list' is not")
  );
}

/** A crash belongs to what the solution should have been doing, unless its text says more. */
function checkOf(problem: Problem, from: Position, ends: boolean): CheckId {
  const text = problem.kind === 'exception' ? problem.text : '';
  if (/^'Queue' object/.test(text)) return 'queue';
  if (!ends) return from.check;
  return /^unsupported operand.* \+=?: .*'NoneType'/.test(text) ? 'count' : 'stop';
}

function isGridLike(start: Grid, frame: number[][] | null): frame is number[][] {
  const isRow = (row: number[]) =>
    row.length === start[0].length && row.every(Number.isSafeInteger);
  return frame?.length === start.length && frame.every(isRow);
}

function judgeEnd(attempt: Attempt, frames: (Grid | null)[]): void {
  const { kept, altered, count, given } = attempt.reply;
  const last = frames.at(-1);
  const judge = (check: CheckId, finding: Finding | false, step = frames.length) => {
    const strayed = attempt.faults.some(({ kind }) => kind === 'wrong-step');
    if (finding) attempt.faults.push({ ...finding, check, step, strayed });
    // Most faults of these checks cannot show in a single step.
    else if (frames.length > 1) attempt.shown.push(check);
  };

  if (!kept) judge('queue', { kind: 'not-kept' }, Math.min(1, frames.length));
  else judge('queue', altered !== undefined && { kind: 'altered' }, (altered?.index ?? 0) + 1);
  if (!count) return;
  judge('count', count.value !== frames.length && { kind: 'miscount' });
  if (last) judge('grid', !sameRows(last, given) && { kind: 'left-behind' });
}
