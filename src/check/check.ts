import { type FlatGrid, flatten } from '../engine/grid';
import type { StopRule } from '../engine/outcome';
import { counted } from '../engine/words';
import { attempt } from './judging/attempts';
import { isOptional, judgeOnGrid, judgeOnSuite, passesUnder } from './judging/checklist';
import { suite } from './judging/grids';
import { type Trial, trialOrReason } from './judging/trial';
import { comparisonOf, verdictOn } from './report';
import { type RunOptions, Solution } from './running/solution';
import { blame } from './tracing/blame';
import { record } from './tracing/record';
import type { Trace } from './tracing/trace';
import { traceOf } from './tracing/trace-of';
import {
  CannotCheck,
  CHECK_IDS,
  type Errored,
  failedChecks,
  type Place,
  type FailedCheck,
  type Verdict,
} from './verdict';
import { TITLES } from './wording/checks';

export interface CheckOptions extends RunOptions {
  stop: StopRule;
}

/** Judges a solution on thousands of grids, and gives each failing check the smallest. */
export function checkSolution(file: string, options: CheckOptions): Promise<Verdict> {
  const { stop } = options;
  return orError(file, options, async (solution) => {
    const gridsTried = suite(stop).length;
    const message = `Right on all ${counted(gridsTried, 'grid')} tried, and recursive (stop rule: ${stop}).`;
    const checklist = await judgeOnSuite(solution, stop);
    const verdict = await verdictOn(checklist, { message, gridsTried });
    const other = verdict.otherRule?.stop;
    if (verdict.verdict !== 'fail' || !other) return verdict;

    const mayPass = failedChecks(verdict.checks).every(
      ({ id }) => id === 'stop' || isOptional(id, other),
    );
    if (!mayPass || !(await passesUnder(other, checklist.survey))) return verdict;
    const preface = `Fails under the stop rule ${stop}, but passes under ${other}.`;
    return { ...verdict, message: `${preface} ${verdict.message}`, passesUnder: other };
  });
}

/**
 * Judges a solution on one grid. Unless it could not be run, the verdict has a `comparison`.
 * @throws {RangeError} with a message for the user, if the assignment does not define that grid.
 */
export async function compareSolution(
  file: string,
  grid: number[][],
  options: CheckOptions,
): Promise<Verdict> {
  const trial = trialFor(grid, options.stop);
  return orError(file, options, async (solution) => {
    const { plain, ...checklist } = await judgeOnGrid(solution, trial);
    const message = `Right on this grid, which takes ${counted(trial.frames.length, 'step')} (stop rule: ${trial.stop}).`;
    const verdict = await verdictOn(checklist, { message, gridsTried: 1 });
    return plain ? { ...verdict, comparison: comparisonOf(plain) } : verdict;
  });
}

/**
 * Follows a solution line by line. Pass a failed check to open at its line, or just a grid.
 * @throws {RangeError} as `compareSolution` does, and {CannotCheck} if the solution cannot be run.
 */
export async function traceSolution(
  file: string,
  { grid, id, cause, held = 0, again = false }: Pick<FailedCheck, 'grid'> & Partial<FailedCheck>,
  options: CheckOptions,
): Promise<Trace> {
  const trial = { ...trialFor(grid, options.stop), held, again };
  return Solution.use(file, options, async (solution) => {
    const [{ faults }] = await attempt(solution, id ?? 'step', [trial]);
    // On one grid, a fault of `step` may show only where cells touch.
    const fault =
      id === 'recursion'
        ? ({ check: id, kind: 'not-recursive', step: 0 } as const)
        : (faults.find(({ check }) => check === id) ??
          faults.find(({ check }) => id === 'step' && check === 'touching'));
    const replay = await record(solution, trial, fault, id);
    return traceOf(replay, fault && blame(fault, replay, cause)?.moment);
  });
}

/** The verdict on something that could not be tried at all. */
export function errorVerdict(
  file: string,
  stop: StopRule,
  message: string,
  crash?: Place,
): Errored {
  const checks = CHECK_IDS.map((id) => ({ id, title: TITLES[id], status: 'unknown' as const }));
  return { file, stop, verdict: 'error', message, notes: [], checks, ...(crash && { crash }) };
}

/** A message for the user, if the assignment does not define a grid or it is past a limit. */
export function whyNotComparable(grid: FlatGrid, stop: StopRule): string | undefined {
  const trial = trialOrReason(grid, stop);
  return typeof trial === 'string'
    ? `A solution cannot be compared on this grid. ${trial}.`
    : undefined;
}

function trialFor(grid: number[][], stop: StopRule): Trial {
  const start = flatten(grid);
  const trial = trialOrReason(start, stop);
  if (typeof trial !== 'string') return trial;
  throw new RangeError(whyNotComparable(start, stop));
}

async function orError(
  file: string,
  options: CheckOptions,
  work: (solution: Solution) => Promise<Verdict>,
): Promise<Verdict> {
  try {
    return await Solution.use(file, options, work);
  } catch (error) {
    if (!(error instanceof CannotCheck)) throw error;
    return errorVerdict(file, options.stop, error.message, error.crash);
  }
}
