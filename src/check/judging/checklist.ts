// Gives each of the eight checks its status, and each that fails its example.
import type { StopRule } from '../../engine/outcome';
import { getOverflowList } from '../../engine/rule';
import type { Program } from '../running/program';
import { findProblem } from '../running/protocol';
import { CHECK_IDS, type CheckId, isRequired } from '../verdict';
import { tryOverflow } from './attempts';
import { chooseExample } from './example';
import { type Failure, findFailures, type RunAttempt } from './fault';
import { selectAttempts, isConfirmed, type Observations, observe } from './observations';
import { judgeRecursion } from './recursion';
import { standardTrials } from './standard-trials';
import { makeTouchingTest } from './touching';
import { HELD, type Trial } from './trial';

export type Judgement = Failure | 'pass' | 'unknown';

export interface Checklist {
  results: Map<CheckId, Judgement>;
  /** All that is known of the solution, from which to explain its failures. */
  observations: Observations;
}

/** Judges a solution on the checker's own grids. A check passes only if some grid shows it. */
export async function judgeOnStandardGrids(program: Program, stop: StopRule): Promise<Checklist> {
  const observations = await observe(program, standardTrials(stop));
  const results = new Map<CheckId, Judgement>();

  async function judge(check: CheckId): Promise<Judgement> {
    if (check === 'recursion') return judgeRecursion(program, observations);
    if (!isRequired(check, stop)) return observations.runs.length > 0 ? 'pass' : 'unknown';
    const failures = findFailures(selectAttempts(observations, check), check);
    if (failures.length === 0) return isConfirmed(observations, check) ? 'pass' : 'unknown';

    const isOwnFault = check === 'touching' ? makeTouchingTest(observations) : () => true;
    const counts = (failure: Failure) =>
      isOwnFault(failure.fault) && !isKnownCrash(failure, [...results.values()]);
    return (await chooseExample(program, observations, failures, counts)) ?? 'unknown';
  }

  for (const check of CHECK_IDS) results.set(check, await judge(check));
  return { results, observations };
}

/** Judges a solution on one grid. A check passes unless that grid shows, or may hide, a fault. */
export async function judgeOnGrid(
  program: Program,
  trial: Trial,
): Promise<Checklist & { plainRun?: RunAttempt }> {
  const { stop, frames } = trial;
  const withFullQueue = { ...trial, held: HELD };
  const twice = { ...trial, earlierGrids: [trial.grid] };
  const later = frames.map((grid, index) => ({
    ...trial,
    grid,
    list: getOverflowList(grid) ?? [],
    frames: frames.slice(index + 1),
  }));
  const own = await observe(program, [trial, withFullQueue, twice], {
    listTrials: [trial, twice, ...later],
    importsEach: true,
  });
  const results = new Map<CheckId, Judgement>();

  async function judge(check: CheckId): Promise<Judgement> {
    if (check === 'recursion') {
      const result = await judgeRecursion(program, own);
      if (typeof result === 'string') return result;
      return { attempt: own.runs[0], fault: { ...result.fault, step: frames.length } };
    }
    const attempts = selectAttempts(own, check);
    if (attempts.length === 0) return 'unknown';
    if (!isRequired(check, stop)) return 'pass';
    const isHidden =
      own.excused.includes(check) || attempts.some(({ report }) => findProblem(report));
    return findFailures(attempts, check).at(0) ?? (isHidden ? 'unknown' : 'pass');
  }
  for (const check of CHECK_IDS) results.set(check, await judge(check));

  // One grid is too little to explain a failure from, or to tell `touching` from `step`.
  const fails = [...results.values()].some((result) => typeof result !== 'string');
  const observations = fails && own.isComplete ? await observe(program, standardTrials(stop)) : own;
  const touching = results.get('touching');
  if (typeof touching === 'object' && !makeTouchingTest(observations)(touching.fault)) {
    results.set('touching', 'unknown');
    if (typeof results.get('step') === 'string') {
      results.set('step', { ...touching, fault: { ...touching.fault, check: 'step' } });
    }
  }
  // The frames to show are those that it makes with its own list, as in any other test.
  const needsOwnRun =
    (own.rightList !== undefined || own.excused.length > 0) && !own.lists.at(-1)?.endedProcess;
  const runs = needsOwnRun ? await tryOverflow(program, [trial], { fresh: true }) : own.runs;
  return { results, observations, plainRun: runs.at(0) };
}

/** One crash is one fault, whatever the solution should have been doing at the time. */
function isKnownCrash(failure: Failure, known: Judgement[]): boolean {
  const crash = nameCrash(failure);
  return crash !== undefined && known.some((result) => nameCrash(result) === crash);
}

function nameCrash(result: Judgement): string | undefined {
  if (typeof result === 'string' || result.fault.kind !== 'problem') return undefined;
  const { problem } = result.fault;
  return JSON.stringify(problem.place ?? problem);
}
