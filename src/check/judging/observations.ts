// Tries a solution's two functions on a set of grids, and keeps every answer.
import type { StopRule } from '../../engine/outcome';
import type { Program } from '../running/program';
import { CHECK_IDS, type CheckId, isRequired, type ListForm } from '../verdict';
import { tryList, tryOverflow } from './attempts';
import { type Attempt, findFailures, type ListAttempt, type RunAttempt } from './fault';
import { findMisledRuns, listsToTry } from './right-list';
import type { Trial } from './trial';

/** What a solution did on a set of grids. */
export interface Observations {
  stop: StopRule;
  lists: ListAttempt[];
  runs: RunAttempt[];
  /** Whether `overflow` was tried on every grid meant for it. */
  isComplete: boolean;
  /** The list that the runs were given in place of the solution's own. */
  rightList: ListForm | undefined;
  /** The checks that had faults in runs which were left out, since the wrong list explains them. */
  excused: CheckId[];
}

interface ObserveOptions {
  /** The trials for the list, if they are not the same. */
  listTrials?: readonly Trial[];
  /** Import the solution afresh for each run, where otherwise they share one import. */
  importsEach?: boolean;
}

/** Tries the list, and then `overflow`. */
export async function observe(
  program: Program,
  trials: readonly Trial[],
  { listTrials = trials, importsEach = false }: ObserveOptions = {},
): Promise<Observations> {
  const { stop } = trials[0];
  const lists = program.has('get_overflow_list')
    ? await tryList(program, listTrials, { fresh: true })
    : [];
  const base = { stop, lists, excused: [] };
  let best: Observations = { ...base, runs: [], isComplete: false, rightList: undefined };
  if (!program.has('overflow')) return best;

  for (const rightList of listsToTry(lists)) {
    const withList = trials.map((trial) => ({ ...trial, rightList }));
    const runs = await tryAll(program, importsEach ? withList.map((trial) => [trial]) : [withList]);
    const latest = { ...base, runs, isComplete: runs.length === trials.length, rightList };
    if (rightList && !runs.some((run) => run.calledRightList || run.endedProcess)) {
      return withoutMisledRuns(program, latest);
    }
    if (best.runs.length === 0 || scoreRuns(latest) > scoreRuns(best)) best = latest;
    if (runs.every(({ faults }) => faults.every(({ check }) => !isRequired(check, stop)))) break;
  }
  return best;
}

/** Each series of trials has an import of its own. A hang ends them all. */
async function tryAll(program: Program, series: Trial[][]): Promise<RunAttempt[]> {
  const runs: RunAttempt[] = [];
  for (const trials of series) {
    runs.push(...(await tryOverflow(program, trials, { fresh: true })));
    if (runs.at(-1)?.endedProcess) break;
  }
  return runs;
}

/** A right list is no help to an `overflow` that never calls it, and uses the same faulty helper. */
async function withoutMisledRuns(
  program: Program,
  observations: Observations,
): Promise<Observations> {
  const canList = observations.lists.length > 0 && !observations.lists.at(-1)?.endedProcess;
  const misled = canList ? await findMisledRuns(program, observations.runs) : new Set<RunAttempt>();
  return {
    ...observations,
    runs: observations.runs.filter((run) => !misled.has(run)),
    rightList: undefined,
    excused: [...misled].flatMap(({ faults }) => faults.map(({ check }) => check)),
  };
}

export function selectAttempts({ lists, runs }: Observations, check: CheckId): Attempt[] {
  return check === 'list' ? lists : runs;
}

/** Whether some call shows a check to be right, and no hang kept others from being made. */
export function isConfirmed(observations: Observations, check: CheckId): boolean {
  const attempts = selectAttempts(observations, check);
  const isWhole = check === 'list' || observations.isComplete;
  if (observations.excused.includes(check)) return false;
  return isWhole && attempts.some(({ confirmed }) => confirmed.includes(check));
}

/** The better runs are those that pass more checks, and then those that fail fewer. */
function scoreRuns(observations: Observations): number {
  let score = 0;
  for (const check of CHECK_IDS) {
    if (findFailures(observations.runs, check).length > 0) score -= 0.1;
    else if (isConfirmed(observations, check)) score += 1;
  }
  return score;
}
