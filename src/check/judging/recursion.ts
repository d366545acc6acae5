import type { Program } from '../running/program';
import { type CallReport, findProblem, type RecursionReport } from '../running/protocol';
import type { ListForm } from '../verdict';
import { tryOverflow } from './attempts';
import type { Failure } from './fault';
import type { Observations } from './observations';
import { makeTrials } from './trial';

/** The number of queued grids with which src/python/harness/recursion.py can tell. */
const [MIN_STEPS, MAX_STEPS] = [5, 16];

/** Judges whether it is recursion that leads from one step to the next. */
export async function judgeRecursion(
  program: Program,
  { stop, runs, rightList }: Observations,
): Promise<Failure | 'pass' | 'unknown'> {
  // A solution that has hung once is not waited for again.
  if (runs.length === 0 || runs.at(-1)?.endedProcess) return 'unknown';

  // Another fault may cut the run on the harness's grid short, but leave some other run long.
  const longRun = runs.find(({ report }) => {
    return (
      report.frames.length >= MIN_STEPS && report.frames.length < MAX_STEPS && !findProblem(report)
    );
  });
  for (const grid of longRun ? [null, longRun.trial.grid] : [null]) {
    const report = await measure(program, grid, rightList);
    if (report.isRecursive) return 'pass';
    if (report.isRecursive === false) {
      const trials = makeTrials([report.start], stop).map((trial) => ({ ...trial, rightList }));
      const [attempt] = await tryOverflow(program, trials, { fresh: true });
      const step = attempt.report.frames.length;
      return { attempt, fault: { check: 'recursion', kind: 'not-recursive', step } };
    }
  }
  return 'unknown';
}

async function measure(
  program: Program,
  grid: number[][] | null,
  rightList: ListForm | undefined,
): Promise<RecursionReport> {
  const reports: CallReport[] = [];
  const replies = program.ask([{ kind: 'recursion', grid }], { fresh: true, rightList });
  for await (const { report } of replies) reports.push(report);
  return reports[0] as RecursionReport;
}
