// Picks the failure that a check's report is about.
import type { Program } from '../running/program';
import { tryCheck } from './attempts';
import { type Attempt, type Failure, findFailures } from './fault';
import { selectAttempts, type Observations } from './observations';
import { followsOtherRule, isRightUnderOtherRule } from './other-rule';
import { bySize } from './rows';
import { shrink } from './shrink';
import type { Trial } from './trial';

/** How many failures are tried again by themselves, and how many calls are tried before one. */
const MAX_RETRIES = 12;

/**
 * The clearest and smallest of a check's failures, confirmed on a fresh import.
 * @param counts Whether a failure is this check's to report, which a shrunk one must be too.
 */
export async function chooseExample(
  program: Program,
  observations: Observations,
  failures: Failure[],
  counts: (failure: Failure) => boolean,
): Promise<Failure | undefined> {
  const rank = makeRanking(observations, failures);
  const candidates = failures
    .filter(counts)
    .sort((a, b) => rank(a) - rank(b) || bySize(a.attempt.trial.grid, b.attempt.trial.grid));

  for (const candidate of candidates.slice(0, MAX_RETRIES)) {
    if (candidate.attempt.endedProcess) return candidate; // A hang is not waited for twice.
    const confirmed = await retry(program, candidate);
    if (!confirmed) continue;
    // A smaller grid might fail only because of the wrong list.
    if (observations.excused.includes(confirmed.fault.check)) return confirmed;
    const isCrash = confirmed.fault.kind === 'problem';
    const smallest = await shrink(program, confirmed, (smaller) => {
      const isAlike = (smaller.fault.kind === 'problem') === isCrash;
      return isAlike && rank(smaller) <= rank(confirmed) && counts(smaller);
    });
    if (smallest === confirmed || smallest.attempt.endedProcess) return smallest;
    // The calls of a batch share an import, so the last may have failed because of another.
    return (await retry(program, smallest)) ?? confirmed;
  }
  const first = candidates.at(0);
  return first && findEarlierCalls(program, first, selectAttempts(observations, first.fault.check));
}

/** Lower is better: a real fault before a mere matter of the rule, and one with no other before it. */
function makeRanking(observations: Observations, failures: Failure[]): (one: Failure) => number {
  const isOtherRule = failures.at(0)?.fault.check === 'stop' && followsOtherRule(observations);
  return ({ fault }) => {
    const isOnlyTheRule = isOtherRule && isRightUnderOtherRule(fault, observations.stop);
    return (isOnlyTheRule ? 2 : 0) + (fault.followsOtherFault ? 1 : 0);
  };
}

/** No failure came back by itself, so something is kept between calls. This finds which calls. */
async function findEarlierCalls(
  program: Program,
  failure: Failure,
  attempts: Attempt[],
): Promise<Failure | undefined> {
  const { check } = failure.fault;
  // A grid that fails when it is given twice is the easiest way for a student to see this.
  const active = attempts.filter(({ trial }) => trial.frames.length > 0).slice(0, MAX_RETRIES);
  for (const { trial } of [failure.attempt, ...active]) {
    const repeated = await retry(program, failure, {
      ...trial,
      held: 0,
      earlierGrids: [trial.grid],
    });
    if (repeated) return repeated;
  }

  // A call that did not return had no chance to tidy up, so what follows is not held against it.
  const firstIndex = attempts.findIndex(({ faults }) => faults.some((one) => one.check === check));
  const before = attempts.slice(0, firstIndex);
  if (before.some(({ report }) => report.ending.kind !== 'returned')) return undefined;

  const [first] = findFailures([attempts[firstIndex]], check);
  const grids = before.map(({ trial }) => trial.grid);
  const oneEach = grids
    .slice(-MAX_RETRIES)
    .reverse()
    .map((grid) => [grid]);
  for (const earlierGrids of [...oneEach, grids]) {
    const found = await retry(program, first, { ...first.attempt.trial, earlierGrids });
    if (found) return found;
  }
  return first; // It does not do the same every time, but this failure was really seen.
}

async function retry(
  program: Program,
  { attempt, fault }: Failure,
  trial: Trial = attempt.trial,
): Promise<Failure | undefined> {
  const attempts = await tryCheck(program, fault.check, [trial], { fresh: true });
  return findFailures(attempts, fault.check).at(0);
}
