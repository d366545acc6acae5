import { type Failure, failuresOf } from './fault';
import { followsOtherRule, isMatterOfRule } from './other-rule';
import { ownFaults } from './ownership';
import { shrink } from './shrink';
import type { Survey } from './survey';
import { bySize, type Trial } from './trial';

/** How many of a check's smallest failures are looked into. */
const CANDIDATES = 200;
const TRIED_AFRESH = 12;

export interface Example extends Failure {
  /** It did not fail again in a fresh import: it takes a call on some other grid first. */
  needsOtherCalls?: boolean;
}

/** The clearest and smallest failure, as the first call after an import shows it. */
export async function bestExample(
  survey: Survey,
  failures: Failure[],
): Promise<Example | undefined> {
  if (failures.length === 0) return undefined;
  const otherRule = failures[0].fault.check === 'stop' && followsOtherRule(survey);
  const rank = ({ fault }: Failure) =>
    2 * +(otherRule && isMatterOfRule(fault, survey.stop)) + +!!fault.strayed;
  const isOwn = ownFaults(survey, failures[0].fault.check);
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
async function keptState(
  survey: Survey,
  first: Failure,
  failures: Failure[],
): Promise<Example | undefined> {
  const active = [...failures, ...survey.runs].filter(({ trial }) => trial.frames.length > 0);
  for (const { trial } of [first, ...active.slice(0, TRIED_AFRESH)]) {
    const repeated = await afresh(survey, first, { ...trial, held: 0, again: true });
    if (repeated) return repeated;
  }
  // A call that did not return had no chance to tidy up, so what follows it is not held against it.
  const { check } = first.fault;
  const attempts = survey.attemptsAt(check);
  const unreturned = attempts.findIndex(({ reply }) => !reply.list && !reply.count);
  const fair = failuresOf(unreturned < 0 ? attempts : attempts.slice(0, unreturned + 1), check).at(
    0,
  );
  return fair && { ...fair, needsOtherCalls: true };
}

async function afresh(survey: Survey, { fault }: Failure, trial: Trial) {
  const attempts = await survey.attempt(fault.check, [trial], { fresh: true });
  return failuresOf(attempts, fault.check).at(0);
}
