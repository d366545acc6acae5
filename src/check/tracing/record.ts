import { attempt } from '../judging/attempts';
import { type Fault, misListed } from '../judging/fault';
import { cellCount, type Trial } from '../judging/trial';
import { MAX_MOMENTS } from '../limits';
import type { Solution } from '../running/solution';
import { Replay } from './replay';

/** A generous guess at the lines that a step runs for each cell. */
const LINES_PER_CELL = 30;

export function stepsThatFit({ grid }: Trial): number {
  return Math.floor(MAX_MOMENTS / LINES_PER_CELL / cellCount(grid));
}

/** Runs a trial line by line. Of a long run it records the steps that lead up to the fault. */
export async function record(
  solution: Solution,
  trial: Trial,
  fault?: Fault,
  check = fault?.check,
): Promise<Replay> {
  const { grid } = trial;
  const steps = stepsThatFit(trial);
  const skip = fault && steps > 0 ? Math.max(0, fault.step - steps) : 0;
  const trace = { skip, room: MAX_MOMENTS, mark: fault && misListed(fault, grid).at(0) };
  const [traced] = await attempt(solution, check ?? 'step', [trial], { fresh: true, trace });
  return new Replay(
    traced.reply.recording ?? { calls: [], moments: [], statements: {} },
    traced,
    solution,
  );
}
