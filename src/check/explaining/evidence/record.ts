// Makes the failing call again, while the runner records it line by line.
import { tryCheck } from '../../judging/attempts';
import { type Fault, findMisListed } from '../../judging/fault';
import { cellCount } from '../../judging/rows';
import type { Trial } from '../../judging/trial';
import { MAX_MOMENTS } from '../../limits';
import type { Program } from '../../running/program';
import type { CheckId } from '../../verdict';
import { Execution } from './execution';

/** A generous guess at the lines that a step runs for each cell. */
const LINES_PER_CELL = 30;
/** A call that never ends fills any trace, and this is enough to see which loop it is in. */
const MOMENTS_OF_A_HANG = 1500;

export function countStepsThatFit({ grid }: Trial): number {
  return Math.floor(MAX_MOMENTS / LINES_PER_CELL / cellCount(grid));
}

/** Runs a trial line by line. Of a long run it records the steps that lead up to the fault. */
export async function record(
  program: Program,
  check: CheckId,
  trial: Trial,
  fault?: Fault,
): Promise<Execution> {
  const problem = fault?.kind === 'problem' ? fault.problem.kind : undefined;
  const isHang = problem === 'timeout' || problem === 'recursion' || problem === 'memory';
  const steps = isHang ? 1 : countStepsThatFit(trial);
  const trace = {
    skip: fault && steps > 0 ? Math.max(0, fault.step - steps) : 0,
    room: isHang
      ? Math.min(MAX_MOMENTS, MOMENTS_OF_A_HANG + 2 * LINES_PER_CELL * cellCount(trial.grid))
      : MAX_MOMENTS,
    mark: (fault && findMisListed(fault, trial.grid).at(0)) ?? null,
  };
  const attempts = await tryCheck(program, check, [trial], { fresh: true, trace });
  return new Execution(attempts[0], program.files);
}
