import { counted } from '../engine/words';
import { causesOf } from './causes/causes';
import { findDefinitions } from './finding/definitions';
import { type Checklist, isOptional } from './judging/checklist';
import { bestExample, type Example } from './judging/example';
import { type Attempt, misListed } from './judging/fault';
import { listedCells } from './judging/judge-list';
import { followsOtherRule, isMatterOfRule, OTHER_RULE } from './judging/other-rule';
import type { Survey } from './judging/survey';
import type { Solution } from './running/solution';
import { blame } from './tracing/blame';
import type { Blame } from './tracing/replay';
import { record, stepsThatFit } from './tracing/record';
import {
  type Check,
  type CheckId,
  type Comparison,
  type FailedCheck,
  failedChecks,
  type Verdict,
} from './verdict';
import { TITLES } from './wording/checks';
import { describeFailure, gridName } from './wording/faults';
import { describeMissing, describeOtherRule, notesOn } from './wording/notes';

/** The verdict on a checklist, with the line and the cause of each failure. */
export async function verdictOn(
  { judgements, survey }: Checklist,
  passing: { message: string; gridsTried: number },
): Promise<Verdict> {
  const { solution, stop } = survey;
  const checks: Check[] = [];
  for (const [id, judgement] of judgements) {
    const isFailure = typeof judgement !== 'string';
    checks.push(
      isFailure
        ? await failedCheck(judgement, survey)
        : { id, title: TITLES[id], status: judgement },
    );
  }

  const failures = failedChecks(checks);
  const examples = [...judgements.values()].filter((judgement) => typeof judgement !== 'string');
  const other = OTHER_RULE[stop];
  const isOther = failures.some(({ id }) => id === 'stop') && followsOtherRule(survey);
  const real = examples.find(
    ({ fault }) => !isOther || !(isMatterOfRule(fault, stop) || isOptional(fault.check, other)),
  );
  const common = {
    file: solution.file,
    stop,
    notes: notesOn(survey),
    checks,
    ...(isOther && { otherRule: { stop: other, message: describeOtherRule(other) } }),
    ...(failures.length > 0 && { focus: real?.fault.check ?? failures[0].id }),
  };

  if (solution.loaded.missing?.length) {
    return { ...common, verdict: 'error', message: describeMissing(solution) };
  }
  if (failures.length > 0) {
    const [{ message, grid, step, frames, misListed, file, line }] = failures;
    const crash = examples[0].fault.kind === 'problem' && { crash: { file, line } };
    return { ...common, verdict: 'fail', message, grid, step, frames, misListed, ...crash };
  }
  if (checks.every(({ status }) => status === 'pass')) {
    return { ...common, verdict: 'pass', ...passing };
  }
  const unknown = checks.filter(({ status }) => status === 'unknown').length;
  const message = `No fault was found, but ${counted(unknown, 'check')} could not be judged. Does the solution do the same every time?`;
  return { ...common, verdict: 'error', message };
}

export function comparisonOf({ trial, reply }: Attempt): Comparison {
  const { grid, held, again } = trial;
  // The suite's own grids are kept for the next solution.
  return structuredClone({
    grid,
    held,
    again,
    frames: reply.frames ?? [],
    rightFrames: trial.frames,
  });
}

async function failedCheck(example: Example, survey: Survey): Promise<FailedCheck> {
  const { solution } = survey;
  const { fault, trial, reply } = example;
  const id = fault.check;
  const causes = causesOf(example, survey);
  const line = await lineOf(example, survey, causes.at(0)?.cause);
  const listed = listedCells(reply);
  return {
    id,
    title: TITLES[id],
    status: 'fail',
    message: describeFailure(example, solution.lineName),
    ...comparisonOf(example),
    ...(fault.kind === 'altered' && { frames: reply.altered?.frames }),
    step: Math.min(fault.step, Math.max(reply.frames?.length ?? 0, trial.frames.length)),
    ...(listed && { listed }),
    misListed: misListed(fault, trial.grid),
    ...line,
    ...(causes.length > 0 && {
      cause: causes[0].cause,
      explanation: causes.map(({ says }) => says).join(' '),
    }),
  };
}

/** If not even one step of a grid can be recorded, the check's smallest grid stands in for it. */
async function lineOf(example: Example, survey: Survey, cause?: string) {
  const { solution } = survey;
  const { check } = example.fault;
  const smaller =
    stepsThatFit(example.trial) > 0 ? undefined : await bestExample(survey, survey.failures(check));
  const { fault, trial } = smaller ?? example;
  // Without a place it hung or died in Python's own code, where no recording would come back.
  const isTraceable = fault.kind !== 'problem' || fault.problem.place;
  const found = isTraceable && blame(fault, await record(solution, trial, fault), cause);
  const blamed = found && solution.locate(found) ? found : definitionFor(check, solution);
  const name = solution.lineName(blamed);
  const subject = smaller ? `On ${gridName(trial.grid)}, ${name}` : name.replace('l', 'L');
  return {
    file: solution.pathOf(blamed.file),
    line: blamed.line,
    source: solution.textAt(blamed),
    evidence: `${subject} ${blamed.did}.`,
  };
}

function definitionFor(check: CheckId, solution: Solution): Omit<Blame, 'moment'> {
  const wanted = check === 'list' ? 'get_overflow_list' : 'overflow';
  const { line = 1 } = findDefinitions(solution.textOf()).find(({ name }) => name === wanted) ?? {};
  return { file: solution.name, line, did: 'is where to start: no single line could be blamed' };
}
