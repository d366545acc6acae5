import type { StopRule } from '../engine/outcome';
import { counted } from '../engine/words';
import { suite } from './grids';
import { recursionFailure } from './recursion';
import { shrink } from './shrink';
import { type Failure, Solution } from './solution';
import { HELD, type Trial, trialOrReason, trialsOf } from './trial';
import { CannotCheck, type Errored, type Failed, type Frames, type Verdict } from './verdict';

export interface CheckOptions {
  stop: StopRule;
  /** The interpreter. Without it, `python3` or else `python`. */
  python?: string;
  /** Aborting rejects with its reason, once the processes and the temporary copy are gone. */
  signal?: AbortSignal;
}

const OTHER_RULE = { stable: 'takeover', takeover: 'stable' } as const;
const LONGEST_QUOTED_GRID = 64;

/** Tries a solution on thousands of grids, and reports the smallest on which it goes wrong. */
export function checkSolution(file: string, options: CheckOptions): Promise<Verdict> {
  const { stop } = options;
  return withSolution(file, options, async (solution) => {
    const trials = suite(stop);
    const found = await solution.firstFailure(trials);
    if (found) return { file, stop, ...(await explain(solution, found, stop)) };
    const loop = await recursionFailure(solution, stop);
    if (loop) return { file, stop, ...failed(solution, loop, stop) };
    const message = `Right on all ${counted(trials.length, 'grid')} tried, and recursive (stop rule: ${stop}).`;
    const notes = [...solution.notes];
    return { file, stop, verdict: 'pass', message, notes, gridsTried: trials.length };
  });
}

/**
 * Tries a solution on one grid, with an empty queue and then with one that is not.
 * @throws {RangeError} with a message for the user, if the assignment does not define that grid.
 */
export async function compareSolution(
  file: string,
  grid: number[][],
  options: CheckOptions,
): Promise<Verdict & { frames?: Frames }> {
  const { stop } = options;
  const trial = trialOrReason(grid, stop);
  if (typeof trial === 'string') {
    throw new RangeError(`A solution cannot be compared on this grid. ${trial}.`);
  }
  return withSolution(file, options, async (solution) => {
    const failure =
      (await solution.firstFailure([trial])) ??
      (await solution.firstFailure([{ ...trial, held: HELD }]));
    if (failure) {
      const verdict = { file, stop, ...failed(solution, failure, stop) };
      if (followsOtherRule(solution, failure, stop)) {
        verdict.notes.push(`On this grid it is right under the stop rule ${OTHER_RULE[stop]}.`);
      }
      return verdict;
    }
    const frames = [...trial.frames];
    const message = `Right on this grid, which takes ${counted(frames.length, 'step')} (stop rule: ${stop}).`;
    const notes = [...solution.notes];
    return { file, stop, verdict: 'pass' as const, message, notes, gridsTried: 1, frames };
  });
}

async function withSolution<Result>(
  file: string,
  { stop, python, signal }: CheckOptions,
  work: (solution: Solution) => Promise<Result>,
): Promise<Result | Errored> {
  try {
    return await work(await Solution.open(file, python, signal));
  } catch (error) {
    if (!(error instanceof CannotCheck)) throw error;
    const { message, crash } = error;
    return { file, stop, verdict: 'error', message, notes: [], ...(crash && { crash }) };
  } finally {
    signal?.throwIfAborted();
  }
}

/** Shrinks a failure, and finds out whether the stop rule is all that is wrong. */
async function explain(solution: Solution, found: Failure, stop: StopRule) {
  const smallest = await shrink(solution, found, stop);
  if (!smallest) return explainKeptState(solution, found, stop);
  const verdict = failed(solution, smallest, stop);

  const other = OTHER_RULE[stop];
  const underOther =
    (await solution.firstFailure(suite(other))) ?? (await recursionFailure(solution, other));
  if (!underOther) {
    const message = `Fails under the stop rule ${stop}, but passes under ${other}. ${verdict.message}`;
    return { ...verdict, message, notes: [...solution.notes], passesUnder: other };
  }
  // One that stops at some takeovers means to follow that rule, even if it misses others.
  const meansTakeover = stop === 'takeover' && followsOtherRule(solution, underOther, other);
  if (!meansTakeover && followsOtherRule(solution, smallest, stop)) {
    verdict.notes.push(
      `It seems to follow the stop rule ${other}, but fails under that too. ${sentence(underOther, other)}`,
    );
  }
  return verdict;
}

/** A grid that fails when it is given twice is the easiest way for a student to see this. */
async function explainKeptState(solution: Solution, found: Failure, stop: StopRule) {
  const twice = (trial: Trial) => [trial, trial].map((same) => ({ ...same, held: 0 }));
  const suspect = await solution.firstFailure(suite(stop).flatMap(twice));
  const repeated = suspect && (await solution.firstFailure(twice(suspect.trial)));
  const verdict = failed(solution, repeated ?? found, stop);
  const earlier = `an earlier call on ${repeated ? 'the same' : 'another'} grid`;
  const message = `${verdict.message} It takes ${earlier} to show this, so something is kept between calls.`;
  return { ...verdict, message };
}

function followsOtherRule(solution: Solution, { trial, reply }: Failure, stop: StopRule): boolean {
  return trialsOf([trial.grid], OTHER_RULE[stop], trial.held).some(
    (other) => !solution.judge(other, reply).fault,
  );
}

function failed(
  solution: Solution,
  failure: Failure,
  stop: StopRule,
): Omit<Failed, 'file' | 'stop'> {
  const { trial, reply, fault } = failure;
  const crash = solution.crashOf(reply);
  return {
    verdict: 'fail',
    message: sentence(failure, stop),
    notes: [...solution.notes],
    grid: trial.grid.map((row) => [...row]),
    step: fault.step,
    frames: reply.frames ?? [],
    misListed: fault.misListed ?? [],
    ...(crash && { crash }),
  };
}

function sentence({ trial: { grid, held }, fault }: Failure, stop: StopRule): string {
  const literal = JSON.stringify(grid).replaceAll(',', ', ');
  const name =
    literal.length <= LONGEST_QUOTED_GRID ? literal : `a grid of ${grid.length}×${grid[0].length}`;
  const queue = held > 0 ? ` with ${counted(held, 'grid')} already in the queue` : '';
  return `On ${name}${queue}, ${fault.what} (stop rule: ${stop}).`;
}
