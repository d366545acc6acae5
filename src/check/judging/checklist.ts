import type { StopRule } from '../../engine/outcome';
import { getOverflowList } from '../../engine/rule';
import type { Solution } from '../running/solution';
import { CHECK_IDS, type CheckId } from '../verdict';
import { bestExample, type Example } from './example';
import { type Attempt, type Failure, failuresOf } from './fault';
import { suite } from './grids';
import { judgeRun } from './judge-run';
import { ownFaults } from './ownership';
import { judgeRecursion } from './recursion';
import { Survey } from './survey';
import { HELD, type Trial } from './trial';

export type Judgement = Example | 'pass' | 'unknown';

export interface Checklist {
  judgements: Map<CheckId, Judgement>;
  /** All that is known of the solution, from which to tell its causes and habits. */
  survey: Survey;
}

/** Judges a solution on the checker's own grids. A check passes only if some grid shows it. */
export async function judgeOnSuite(solution: Solution, stop: StopRule): Promise<Checklist> {
  const survey = await Survey.of(solution, suite(stop));
  const recursion = await judgeRecursion(survey);
  const judgements = new Map<CheckId, Judgement>();

  async function judge(check: CheckId): Promise<Judgement> {
    if (check === 'recursion') return recursion;
    if (isOptional(check, stop)) return survey.runs.length > 0 ? 'pass' : 'unknown';
    const failures = survey.failures(check);
    if (failures.length > 0) {
      const untold = failures.filter((failure) => !isToldOf(failure, judgements));
      return (await bestExample(survey, untold)) ?? 'unknown';
    }
    const attempts = survey.attemptsAt(check);
    const isShown =
      (check === 'list' || survey.complete) &&
      attempts.some(({ shown }) => shown.includes(check)) &&
      !attempts.some(({ excused }) => excused.includes(check));
    return isShown ? 'pass' : 'unknown';
  }

  for (const check of CHECK_IDS) judgements.set(check, await judge(check));
  return { judgements, survey };
}

/** Judges a solution on one grid. A check passes unless that grid shows, or may hide, a fault. */
export async function judgeOnGrid(
  solution: Solution,
  trial: Trial,
): Promise<Checklist & { plain?: Attempt }> {
  const { stop, frames } = trial;
  const [held, again] = [
    { ...trial, held: HELD },
    { ...trial, again: true },
  ];
  const later = frames.map((grid, index) => ({
    ...trial,
    grid,
    list: getOverflowList(grid) ?? [],
    frames: frames.slice(index + 1),
  }));
  const listed = [trial, again, ...later];
  const own = await Survey.of(solution, [trial, held, again], { listed, fresh: true });
  const recursion = await judgeRecursion(own);

  function judge(check: CheckId): Judgement {
    if (check === 'recursion') {
      if (typeof recursion === 'string') return recursion;
      return { ...own.runs[0], fault: { ...recursion.fault, step: frames.length } };
    }
    const attempts = own.attemptsAt(check);
    if (attempts.length === 0) return 'unknown';
    if (isOptional(check, stop)) return 'pass';
    const isClouded = attempts.some(
      ({ reply, excused }) => reply.problem ?? excused.includes(check),
    );
    return failuresOf(attempts, check).at(0) ?? (isClouded ? 'unknown' : 'pass');
  }
  const judgements = new Map(CHECK_IDS.map((check) => [check, judge(check)]));

  // One grid is too little to tell a cause from, or whose a fault is.
  const fails = [...judgements.values()].some((judgement) => typeof judgement !== 'string');
  const survey = fails && own.complete ? await Survey.of(solution, suite(stop)) : own;
  const touching = judgements.get('touching');
  if (typeof touching === 'object' && !(await ownFaults(survey, 'touching')(touching))) {
    judgements.set('touching', 'unknown');
    if (typeof judgements.get('step') === 'string') {
      judgements.set('step', { ...touching, fault: { ...touching.fault, check: 'step' } });
    }
  }
  return { judgements, survey, plain: own.runs.at(0) };
}

/** Whether `overflow` would have no fault under another stop rule. Most grids are already tried. */
export async function passesUnder(stop: StopRule, survey: Survey): Promise<boolean> {
  const returned = survey.runs.filter(({ reply }) => reply.count);
  const known = new Map(returned.map(({ trial, reply }) => [trial.grid.join(';'), reply]));
  const isRight = ({ faults }: Attempt) => faults.every(({ check }) => isOptional(check, stop));
  const untried: Trial[] = [];
  for (const trial of suite(stop)) {
    const reply = known.get(trial.grid.join(';'));
    if (!reply) untried.push(trial);
    else if (!isRight(judgeRun(trial, reply))) return false;
  }
  const attempts = await survey.attempt('stop', untried);
  return attempts.length === untried.length && attempts.every(isRight);
}

/** Only the `takeover` edition asks for the caller's grid to change. */
export function isOptional(check: CheckId, stop: StopRule): boolean {
  return check === 'grid' && stop === 'stable';
}

/** One crash is one fault, whatever the solution should have been doing at the time. */
function isToldOf(failure: Failure, told: Map<CheckId, Judgement>): boolean {
  const crashOf = (some: Judgement) =>
    typeof some !== 'string' &&
    some.fault.kind === 'problem' &&
    JSON.stringify(some.fault.problem.place ?? some.fault.problem);
  const crash = crashOf(failure);
  return !!crash && [...told.values()].some((judgement) => crashOf(judgement) === crash);
}
