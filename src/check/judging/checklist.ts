import type { StopRule } from '../../engine/outcome';
import { getOverflowList } from '../../engine/rule';
import type { Solution } from '../running/solution';
import { CHECK_IDS, type CheckId } from '../verdict';
import { type Attempt, type Failure, failuresOf } from './fault';
import { suite } from './grids';
import { isMatterOfRule, followsOtherRule } from './other-rule';
import { judgeRecursion } from './recursion';
import { shrink } from './shrink';
import { Survey } from './survey';
import { bySize, HELD, type Trial } from './trial';

/** How many of a check's smallest failures are looked into. */
const CANDIDATES = 200;
const TRIED_AFRESH = 12;

export interface Example extends Failure {
  /** It did not fail again in a fresh import: it takes a call on some other grid first. */
  needsOtherCalls?: boolean;
}

export type Judgement = Example | 'pass' | 'unknown';

export interface Checklist {
  judgements: Map<CheckId, Judgement>;
  /** All that is known of the solution, from which to tell its causes and habits. */
  survey: Survey;
}

/** Judges a solution on the checker's own grids. */
export async function judgeOnSuite(solution: Solution, stop: StopRule): Promise<Checklist> {
  const survey = await Survey.of(solution, suite(stop));
  const recursion = survey.runs.length > 0 ? await recursionOf(survey) : [];
  const judgements = new Map<CheckId, Judgement>();
  for (const check of CHECK_IDS) {
    const attempts =
      check === 'list' ? survey.lists : check === 'recursion' ? recursion : survey.runs;
    const failures = failuresOf(attempts, check);
    const fresh = failures.filter((failure) => !isSameCrash(failure, judgements));
    const example = check === 'recursion' ? fresh.at(0) : await bestExample(survey, fresh);
    const isShown =
      failures.length === 0 &&
      (survey.complete || attempts !== survey.runs) &&
      attempts.some(({ shown }) => shown.includes(check)) &&
      !attempts.some(({ excused }) => excused.includes(check));
    judgements.set(
      check,
      isOptional(check, stop) ? 'pass' : (example ?? (isShown ? 'pass' : 'unknown')),
    );
  }
  return { judgements, survey };
}

/** Judges a solution on one grid. A check passes unless that grid shows, or may hide, a fault. */
export async function judgeOnGrid(
  solution: Solution,
  trial: Trial,
): Promise<Checklist & { plain?: Attempt }> {
  const { stop } = trial;
  const setups = [trial, { ...trial, held: HELD }, { ...trial, again: true }];
  const listed = [
    trial,
    setups[2],
    ...trial.frames.map((grid) => ({
      ...trial,
      grid,
      list: getOverflowList(grid) ?? [],
      frames: trial.frames.slice(trial.frames.indexOf(grid) + 1),
    })),
  ];
  const own = await Survey.of(solution, setups, { fresh: true }, listed);
  const plain = own.runs.at(0);
  const recursion = plain ? await recursionOf(own) : [];
  const attempts = [
    ...own.lists,
    ...own.runs,
    ...recursion.map(({ faults }) => ({
      ...own.runs[0],
      faults: faults.map((fault) => ({ ...fault, step: trial.frames.length })),
    })),
  ];

  const judgements = new Map<CheckId, Judgement>();
  for (const check of CHECK_IDS) {
    const tried = check === 'list' ? own.lists : own.runs;
    const isClouded =
      tried.length === 0 ||
      tried.some(({ reply, excused }) => reply.problem ?? excused.includes(check)) ||
      (check === 'recursion' && !recursion.some(({ shown }) => shown.length > 0));
    const example = failuresOf(attempts, check).at(0);
    judgements.set(
      check,
      isOptional(check, stop) ? 'pass' : (example ?? (isClouded ? 'unknown' : 'pass')),
    );
  }

  // One grid is too little to tell a cause from, or whose a fault is.
  const fails = [...judgements.values()].some((judgement) => typeof judgement !== 'string');
  const survey = fails && own.complete ? await Survey.of(solution, suite(stop)) : own;
  const touching = judgements.get('touching');
  if (typeof touching === 'object' && !(await survey.owns(touching.fault, trial))) {
    judgements.set('touching', 'unknown');
    if (typeof judgements.get('step') === 'string') {
      judgements.set('step', { ...touching, fault: { ...touching.fault, check: 'step' } });
    }
  }
  return { judgements, survey, plain };
}

/** Whether `overflow` has no fault on the checker's grids for a stop rule. */
export async function passesRuns(solution: Solution, stop: StopRule): Promise<boolean> {
  const { runs, complete } = await Survey.of(solution, suite(stop), {}, []);
  return (
    complete && runs.every(({ faults }) => faults.every(({ check }) => isOptional(check, stop)))
  );
}

/** Only the `takeover` edition asks for the caller's grid to change. */
export function isOptional(check: CheckId, stop: StopRule): boolean {
  return check === 'grid' && stop === 'stable';
}

/** A solution that has hung once is not waited for again. */
async function recursionOf({ solution, stop, runs }: Survey): Promise<Attempt[]> {
  return runs.at(-1)?.reply.last ? [] : judgeRecursion(solution, stop);
}

/** One crash is one fault, whatever the solution should have been doing at the time. */
function isSameCrash({ fault }: Failure, earlier: Map<CheckId, Judgement>): boolean {
  const crashOf = (some: typeof fault) =>
    some.kind === 'problem' && JSON.stringify(some.problem.place);
  const crash = crashOf(fault);
  return (
    !!crash &&
    [...earlier.values()].some((one) => typeof one !== 'string' && crashOf(one.fault) === crash)
  );
}

/** The clearest and smallest failure, as the first call after an import shows it. */
async function bestExample(survey: Survey, failures: Failure[]): Promise<Example | undefined> {
  if (failures.length === 0) return undefined;
  const otherRule = failures[0].fault.check === 'stop' && followsOtherRule(survey);
  const rank = ({ fault }: Failure) =>
    2 * +(otherRule && isMatterOfRule(fault, survey.stop)) + +!!fault.strayed;
  const isOwn = ({ fault, trial }: Failure) => survey.owns(fault, trial);
  failures.sort((a, b) => rank(a) - rank(b) || bySize(a.trial.grid, b.trial.grid));

  const candidates: Failure[] = [];
  for (const failure of failures.slice(0, CANDIDATES)) {
    if (!(await isOwn(failure))) continue;
    if (failure.reply.last) return failure;
    const confirmed = await afresh(survey, failure, failure.trial);
    if (confirmed) {
      const acceptable = async (smaller: Failure) =>
        rank(smaller) <= rank(confirmed) &&
        (smaller.fault.kind === 'problem') === (confirmed.fault.kind === 'problem') &&
        (await isOwn(smaller));
      const smallest = await shrink(survey, confirmed, acceptable);
      // The calls of a batch share an import, so the last may have failed because of another.
      const isSure = smallest === confirmed || smallest.reply.last;
      return isSure ? smallest : ((await afresh(survey, smallest, smallest.trial)) ?? confirmed);
    }
    if (candidates.push(failure) === TRIED_AFRESH) break;
  }
  return candidates.length > 0 ? keptState(survey, candidates[0], failures) : undefined;
}

/** A grid that fails when it is given twice is the easiest way for a student to see this. */
async function keptState(survey: Survey, first: Failure, failures: Failure[]): Promise<Example> {
  const active = [...failures, ...survey.runs].filter(({ trial }) => trial.frames.length > 0);
  for (const { trial } of [first, ...active.slice(0, TRIED_AFRESH)]) {
    const repeated = await afresh(survey, first, { ...trial, held: 0, again: true });
    if (repeated) return repeated;
  }
  return { ...first, needsOtherCalls: true };
}

async function afresh(survey: Survey, { fault }: Failure, trial: Trial) {
  const attempts = await survey.attempt(fault.check, [trial], { fresh: true });
  return failuresOf(attempts, fault.check).at(0);
}
