// Puts the statuses and the explanations together as a `Verdict`, which is also the JSON.
import type { StopRule } from '../../engine/outcome';
import { counted } from '../../engine/humanize';
import type { Explanation } from '../explaining/explain';
import type { Checklist } from '../judging/checklist';
import { type Attempt, type Failure, findMisListed, isRun } from '../judging/fault';
import { listedCells } from '../judging/judge-list';
import { followsOtherRule, isRightUnderOtherRule, OTHER_RULE } from '../judging/other-rule';
import { sameRows } from '../judging/rows';
import type { Program } from '../running/program';
import type { SourceFiles } from '../running/source-files';
import {
  type Check,
  CHECK_IDS,
  type CheckId,
  type Comparison,
  type Errored,
  type Failed,
  type FailedCheck,
  failedChecks,
  isRequired,
  type Place,
  type Verdict,
} from '../verdict';
import { TITLES } from './checks';
import { describeMistake } from './report';
import { describeMissing, describeOtherRule, LIST_REPLACED, makeNotes } from './notes';
import { describeEarlierCalls, describeSymptom, gridName } from './symptoms';

const NO_LINE = 'No single line can be shown to be at fault.';

export function makeVerdict(
  program: Program,
  checklist: Checklist,
  explanations: Map<CheckId, Explanation>,
  passing: { message: string; gridsTried: number },
): Verdict {
  const { results, observations } = checklist;
  const { stop } = observations;
  const checks = [...results].map(([id, result]): Check => {
    const explanation = explanations.get(id);
    if (typeof result === 'string') return { id, title: TITLES[id], status: result };
    if (!explanation) throw new Error(`The failure of ${id} has no explanation.`);
    return makeFailedCheck(result, explanation, program.files);
  });
  const notes = makeNotes(program, observations);
  const common = { file: program.files.path, stop, notes, checks, ...chooseFocus(checklist) };
  const isListFaulty = checks[0].status !== 'pass';
  if (isListFaulty && observations.rightList) notes.unshift(LIST_REPLACED);

  if (program.missing.length > 0) {
    return { ...common, verdict: 'error', message: describeMissing(program) };
  }
  const failures = failedChecks(checks);
  if (failures.length > 0) {
    const [{ message, grid, step, frames, misListed }] = failures;
    const verdict: Failed = { ...common, verdict: 'fail', message, grid, step, frames, misListed };
    const crash = failures.find(({ id }) => isCrash(results.get(id)));
    if (crash) verdict.crash = { file: crash.file, line: crash.line };
    return verdict;
  }
  const unknown = checks.filter(({ status }) => status === 'unknown').length;
  if (unknown === 0) return { ...common, verdict: 'pass', ...passing };
  const message = `No fault was found, but ${counted(unknown, 'check')} could not be judged. Does the solution do the same every time?`;
  return { ...common, verdict: 'error', message };
}

/** The verdict on something that could not be tried at all. */
export function errorVerdict(
  file: string,
  stop: StopRule,
  message: string,
  crash?: Place,
): Errored {
  const checks = CHECK_IDS.map((id) => ({ id, title: TITLES[id], status: 'unknown' as const }));
  const verdict: Errored = { file, stop, verdict: 'error', message, notes: [], checks };
  if (crash) verdict.crash = crash;
  return verdict;
}

export function makeComparison(attempt: Attempt): Comparison {
  const { grid, held, earlierGrids, rightList, frames: rightFrames } = attempt.trial;
  const again = earlierGrids.length === 1 && sameRows(grid, earlierGrids[0]);
  const frames = isRun(attempt) ? attempt.report.frames : [];
  const comparison: Comparison = { grid, held, again, earlierGrids, frames, rightFrames };
  if (rightList) comparison.rightList = rightList;
  return structuredClone(comparison); // The standard trials are kept for the next solution.
}

function isCrash(result: Failure | string | undefined): boolean {
  return typeof result === 'object' && result.fault.kind === 'problem';
}

/** The failure to start with is the first that would also be one under the solution's own rule. */
function chooseFocus({ results, observations }: Checklist): Pick<Verdict, 'focus' | 'otherRule'> {
  const faults = [...results.values()].flatMap((result) =>
    typeof result === 'string' ? [] : [result.fault],
  );
  if (faults.length === 0) return {};
  if (!faults.some(({ check }) => check === 'stop') || !followsOtherRule(observations)) {
    return { focus: faults[0].check };
  }
  const other = OTHER_RULE[observations.stop];
  const real = faults.find((fault) => {
    return !isRightUnderOtherRule(fault, observations.stop) && isRequired(fault.check, other);
  });
  return {
    focus: (real ?? faults[0]).check,
    otherRule: { stop: other, message: describeOtherRule(other) },
  };
}

function makeFailedCheck(
  failure: Failure,
  explanation: Explanation,
  files: SourceFiles,
): FailedCheck {
  const { fault, attempt } = failure;
  const { when, causes, place, isAtFault, tracedGrid } = explanation;
  const symptom = describeSymptom(failure, files);
  const earlierCalls = describeEarlierCalls(failure);
  const comparison = makeComparison(attempt);
  const evidence = [...explanation.evidence];
  if (tracedGrid) {
    evidence.unshift(`This is what happened on a smaller grid, ${gridName(tracedGrid)}.`);
  }
  if (!isAtFault) evidence.push(NO_LINE);

  const check: FailedCheck = {
    id: fault.check,
    title: TITLES[fault.check],
    status: 'fail',
    message: [`${symptom} (stop rule: ${attempt.trial.stop}).`, ...earlierCalls].join(' '),
    symptom: [`${symptom}.`, ...earlierCalls].join(' '),
    ...comparison,
    step: Math.min(fault.step, Math.max(comparison.frames.length, comparison.rightFrames.length)),
    misListed: findMisListed(fault, attempt.trial.grid),
    file: files.pathOf(place.file),
    line: place.line,
    source: files.readLine(place),
    isAtFault,
    evidence: evidence.join(' '),
    mistakes: causes.map(({ cause, yourCode, theRule }) => ({ cause, yourCode, theRule })),
  };
  const listed = isRun(attempt) ? undefined : listedCells(attempt.report);
  const alteration = isRun(attempt) && fault.kind === 'altered' ? attempt.report.alteration : null;
  if (listed) check.listed = listed;
  if (alteration) check.frames = alteration.frames;
  if (when) check.when = when;
  if (causes.length > 0) {
    check.cause = causes[0].cause;
    check.explanation = causes.map(describeMistake).join(' ');
  }
  return check;
}
