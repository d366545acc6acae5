// Takes one solution through the stages: run, judge, explain and present.
import { type FlatGrid, flatten } from '../engine/grid';
import type { StopRule } from '../engine/outcome';
import { counted } from '../engine/humanize';
import type { Trace } from '../trace/trace';
import { QUEUEING_MISTAKES } from './explaining/causes/call-mistakes';
import { type Explanation, explainFailure, traceTrial } from './explaining/explain';
import { tryCheck } from './judging/attempts';
import { type Checklist, judgeOnGrid, judgeOnStandardGrids } from './judging/checklist';
import type { Fault } from './judging/fault';
import { passesUnder } from './judging/other-rule';
import { standardTrials } from './judging/standard-trials';
import { type Trial, trialOrReason } from './judging/trial';
import { errorVerdict, makeComparison, makeVerdict } from './presenting/make-verdict';
import { describeProblem } from './presenting/problems';
import { ImportFailure, Program, type RunOptions } from './running/program';
import {
  CannotCheck,
  type CheckId,
  type FailedCheck,
  failedChecks,
  isRequired,
  type Verdict,
} from './verdict';

export interface CheckOptions extends RunOptions {
  stop: StopRule;
}

/** Judges a solution on the checker's own grids, and gives each failing check the smallest. */
export function checkSolution(file: string, options: CheckOptions): Promise<Verdict> {
  const { stop } = options;
  const check = async (program: Program) => {
    const gridsTried = standardTrials(stop).length;
    const message = `Right on all ${counted(gridsTried, 'grid')} tried, and recursive (stop rule: ${stop}).`;
    const checklist = await judgeOnStandardGrids(program, stop);
    const explanations = await explainFailures(program, checklist);
    return offerOtherRule(
      program,
      makeVerdict(program, checklist, explanations, { message, gridsTried }),
    );
  };
  return orErrorVerdict(
    file,
    stop,
    useProgram(file, options, check, () => standardTrials(stop)),
  );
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
  const trial = makeTrial(grid, options.stop);
  const compare = async (program: Program) => {
    const { plainRun, ...checklist } = await judgeOnGrid(program, trial);
    const message = `Right on this grid, which takes ${counted(trial.frames.length, 'step')} (stop rule: ${trial.stop}).`;
    const explanations = await explainFailures(program, checklist);
    const verdict = makeVerdict(program, checklist, explanations, { message, gridsTried: 1 });
    return plainRun ? { ...verdict, comparison: makeComparison(plainRun) } : verdict;
  };
  return orErrorVerdict(file, options.stop, useProgram(file, options, compare));
}

/**
 * Follows a solution line by line. Pass a failed check to open at its line, or just a grid.
 * @throws {RangeError} as `compareSolution` does, and {CannotCheck} if the solution cannot be run.
 */
export async function traceSolution(
  file: string,
  subject: Pick<FailedCheck, 'grid'> & Partial<FailedCheck>,
  options: CheckOptions,
): Promise<Trace> {
  const { id, held = 0, earlierGrids = [], rightList } = subject;
  const trial = { ...makeTrial(subject.grid, options.stop), held, earlierGrids, rightList };
  return useProgram(file, options, async (program) => {
    const fault = id && (await findFault(program, id, trial));
    const cause = QUEUEING_MISTAKES.find((mistake) => mistake.cause === subject.cause);
    return traceTrial(program, id ?? 'step', trial, fault && { fault, cause });
  });
}

/** A message for the user, if the assignment does not define a grid or it is past a limit. */
export function whyNotComparable(grid: FlatGrid, stop: StopRule): string | undefined {
  const trial = trialOrReason(grid, stop);
  return typeof trial === 'string'
    ? `A solution cannot be compared on this grid. ${trial}.`
    : undefined;
}

async function explainFailures(program: Program, { results, observations }: Checklist) {
  const explanations = new Map<CheckId, Explanation>();
  for (const [id, result] of results) {
    if (typeof result === 'object') {
      explanations.set(id, await explainFailure(program, result, observations));
    }
  }
  return explanations;
}

/** Says so, if a solution that seems to follow the other stop rule is right under that. */
async function offerOtherRule(program: Program, verdict: Verdict): Promise<Verdict> {
  const other = verdict.otherRule?.stop;
  if (verdict.verdict !== 'fail' || !other) return verdict;
  const mayPass = failedChecks(verdict.checks).every(
    ({ id }) => id === 'stop' || !isRequired(id, other),
  );
  if (!mayPass || !(await passesUnder(program, other))) return verdict;
  const preface = `Fails under the stop rule ${verdict.stop}, but passes under ${other}.`;
  return { ...verdict, message: `${preface} ${verdict.message}`, passesUnder: other };
}

async function findFault(program: Program, id: CheckId, trial: Trial): Promise<Fault | undefined> {
  if (id === 'recursion') return { check: id, kind: 'not-recursive', step: 0 };
  const [{ faults }] = await tryCheck(program, id, [trial], { fresh: true });
  // On one grid, a fault of `step` may show only where cells touch.
  const touching = id === 'step' ? faults.find(({ check }) => check === 'touching') : undefined;
  return faults.find(({ check }) => check === id) ?? touching;
}

function makeTrial(grid: number[][], stop: StopRule): Trial {
  const start = flatten(grid);
  const trial = trialOrReason(start, stop);
  if (typeof trial !== 'string') return trial;
  throw new RangeError(whyNotComparable(start, stop));
}

/** `Program.use`, with a failed import put into words. */
async function useProgram<Result>(
  ...args: Parameters<typeof Program.use<Result>>
): Promise<Result> {
  try {
    return await Program.use(...args);
  } catch (error) {
    if (!(error instanceof ImportFailure)) throw error;
    const { problem, files } = error;
    const message = `Importing the solution ${describeProblem(problem, files)}.`;
    throw new CannotCheck(message, files.locate(problem.place));
  }
}

async function orErrorVerdict(
  file: string,
  stop: StopRule,
  verdict: Promise<Verdict>,
): Promise<Verdict> {
  try {
    return await verdict;
  } catch (error) {
    if (!(error instanceof CannotCheck)) throw error;
    return errorVerdict(file, stop, error.message, error.crash);
  }
}
