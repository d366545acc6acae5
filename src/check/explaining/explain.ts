// Explains a failure: when it happens, its known causes, and the line to look at. It never changes
// a status.
import type { Trace } from '../../trace/trace';
import { findDefinitions } from '../finding/definitions';
import { chooseExample } from '../judging/example';
import { type Failure, type Fault, findFailures } from '../judging/fault';
import { selectAttempts, type Observations } from '../judging/observations';
import { sizeOf } from '../judging/rows';
import type { Trial } from '../judging/trial';
import type { Program } from '../running/program';
import type { CheckId, Place } from '../verdict';
import type { Cause } from './causes/cause';
import { findCauses } from './causes/find-causes';
import type { Evidence } from './evidence/evidence';
import type { Execution } from './evidence/execution';
import { findEvidence } from './evidence/find-evidence';
import { explainKeptState } from './evidence/kept-state';
import { countStepsThatFit, record } from './evidence/record';
import { describeWhen } from './when/describe-when';

export interface Explanation {
  when: string | undefined;
  causes: Cause[];
  /** The line to look at, with a path from the solution's folder. */
  place: Place;
  /** False if no line could be shown to be at fault, so that the place is only where to start. */
  isAtFault: boolean;
  evidence: string[];
  /** The grid that the evidence is about, if the failure's own is too large to follow. */
  tracedGrid: number[][] | undefined;
}

export async function explainFailure(
  program: Program,
  failure: Failure,
  observations: Observations,
): Promise<Explanation> {
  const causes = findCauses(failure, observations);
  const traced = (await findTraceableFailure(program, failure, observations)) ?? failure;
  const { trial } = traced.attempt;
  const { execution, evidence } = await investigate(program, trial, traced.fault, causes.at(0));
  const culprit =
    evidence.culprit && program.files.has(evidence.culprit.file) ? evidence.culprit : undefined;
  const { file, line } = culprit ?? findStartingPoint(program, execution, traced.fault);
  const seen = evidence.cause;
  return {
    when: describeWhen(failure, observations),
    causes: seen && causes.every(({ cause }) => cause !== seen.cause) ? [...causes, seen] : causes,
    place: { file, line },
    isAtFault: culprit !== undefined,
    evidence: evidence.sentences,
    tracedGrid: traced === failure ? undefined : trial.grid,
  };
}

/** The trace of a trial, opened at the line to look at if there is a fault. */
export async function traceTrial(
  program: Program,
  check: CheckId,
  trial: Trial,
  failure?: { fault: Fault; cause: Cause | undefined },
): Promise<Trace> {
  const { execution, evidence } = failure
    ? await investigate(program, trial, failure.fault, failure.cause)
    : { execution: await record(program, check, trial), evidence: undefined };
  const { recording, attempt, lines } = execution;
  const enqueue = failure && execution.findEnqueue(failure.fault.step);
  const cell = failure?.fault.kind === 'wrong-step' ? failure.fault.wrongCells[0] : undefined;
  return {
    size: sizeOf(trial.grid),
    calls: recording.calls.map((call) => ({ ...call, file: program.files.pathOf(call.file) })),
    moments: recording.moments,
    blamed: (evidence?.culprit ?? enqueue)?.index ?? 0,
    wrongCell: cell && { cell, writes: evidence?.cellWrites ?? [] },
    cutShort:
      attempt.endedProcess || attempt.report.ending.kind === 'cut' || lines.at(0)?.step !== 1,
  };
}

async function investigate(program: Program, trial: Trial, fault: Fault, cause: Cause | undefined) {
  const execution = await record(program, fault.check, trial, fault);
  if (!isReproduced(execution, fault)) {
    const evidence: Evidence = {
      sentences: ['The solution did something else when it was run again, line by line.'],
    };
    return { execution, evidence };
  }
  let keptState: Evidence | undefined;
  if (trial.earlierGrids.length > 0) {
    const fresh = await record(program, fault.check, { ...trial, earlierGrids: [] }, fault);
    keptState = explainKeptState(execution, fresh);
  }
  return { execution, evidence: keptState ?? findEvidence(execution, fault, cause) };
}

/** A trace of some other behaviour would be no evidence for this fault. */
function isReproduced({ attempt }: Execution, fault: Fault): boolean {
  if (attempt.endedProcess || fault.kind === 'not-recursive') return true;
  return attempt.faults.some(({ kind, step }) => kind === fault.kind && step === fault.step);
}

/** If not even one step of a grid can be recorded, the check's smallest grid stands in for it. */
async function findTraceableFailure(
  program: Program,
  failure: Failure,
  observations: Observations,
) {
  if (countStepsThatFit(failure.attempt.trial) > 0 || failure.attempt.endedProcess) {
    return undefined;
  }
  const { check, kind } = failure.fault;
  const failures = findFailures(selectAttempts(observations, check), check);
  return chooseExample(program, observations, failures, ({ fault, attempt }) => {
    return fault.kind === kind && countStepsThatFit(attempt.trial) > 0;
  });
}

/** The `enqueue` of the faulty step, or else the function's `def`. */
function findStartingPoint({ files }: Program, execution: Execution, fault: Fault): Place {
  const enqueue = fault.step > 0 ? execution.findEnqueue(fault.step) : undefined;
  const start = enqueue ?? execution.calls.at(0);
  if (start && files.has(start.file)) return start;
  const name = fault.check === 'list' ? 'get_overflow_list' : 'overflow';
  const definition = findDefinitions(files.readFile()).find((one) => one.name === name);
  return { file: files.mainFile, line: definition?.line ?? 1 };
}
