// The evidence for a run that ends too soon or too late: the tests that ran, and how they came out.
import type { Fault } from '../../judging/fault';
import type { Evidence } from './evidence';
import { type Execution, hasTrait, type TracedLine } from './execution';
import { code, describeTest, lineDid, nameLine } from './phrases';

const MAX_TESTS_TOLD = 3;

export function explainEarlyStop(execution: Execution, step: number): Evidence {
  const lines = execution.linesOfStep(step);
  const test = execution.findEndingTests(step).at(-1);
  const work = lines.find((line) => execution.changesGrid(line));
  if (work) {
    const sentences = [lineDid(execution, work, 'changed a grid, but no line queued that grid')];
    // If the next step's test ended the run, the `enqueue` is simply missing from this one.
    const isSameStep = test && execution.stackAt(work).includes(test.call);
    if (!isSameStep) return { sentences };
    return { sentences: [...sentences, ...describeTest(execution, test)], culprit: test };
  }
  if (test) {
    const sentences = [...describeTest(execution, test), 'No grid was queued after that.'];
    return { sentences, culprit: test };
  }
  const last = lines.find(
    (line) => line.kind === 'returns' && hasTrait(line, 'inQueueingFunction'),
  );
  if (!last) return { sentences: [] };
  const did = `ended ${code(execution.functionName(last))}, and no more grids were queued`;
  return { sentences: [lineDid(execution, last, did)], culprit: last };
}

export function explainLateStop(execution: Execution, fault: Fault & { kind: 'late' }): Evidence {
  const { step, from, repeats } = fault;
  const enqueue = execution.findEnqueue(step);
  if (!enqueue) return { sentences: [] };
  const tests = execution.findEndingTests(step);
  const told = tests.slice(-MAX_TESTS_TOLD).flatMap((test) => describeTest(execution, test));
  if (tests.length === 0) {
    told.push('Before this grid was queued, no `if` or `while` ran that could end the run.');
  }
  if (repeats) {
    const queued = lineDid(execution, enqueue, 'queued a grid that no step had changed');
    const work = execution.linesAfterEnqueue(step).find((line) => execution.changesGrid(line));
    const afterwards = work ? [lineDid(execution, work, 'changed a grid only after that')] : [];
    return { sentences: [...told, queued, ...afterwards], culprit: enqueue };
  }

  const queued = `Then the step was taken, and ${nameLine(execution, enqueue)} queued it.`;
  const evidence: Evidence = { sentences: [...told, queued] };
  // With cells that still overflow, it is a takeover that should have ended the run.
  const isMeant = (test: TracedLine) =>
    from.overflowing.length === 0 || !testsOnlyTheList(execution, test);
  const test = tests.findLast(isMeant);
  if (test) return { ...evidence, culprit: test };
  const isNew = ({ line }: TracedLine) => tests.every((earlier) => earlier.line !== line);
  const tooLate = execution
    .findEndingTests(step + 1)
    .filter(isNew)
    .find(isMeant);
  if (tooLate) {
    const did = `tested ${code((execution.findTest(tooLate) ?? tooLate.statement).text)} only after that`;
    return {
      sentences: [...evidence.sentences, lineDid(execution, tooLate, did)],
      culprit: tooLate,
    };
  }
  if (tests.length > 0) {
    evidence.sentences.push('No other `if` or `while` ran that could end the run.');
  }
  return { ...evidence, culprit: tests.at(-1) };
}

/** Such as `if cells is None`, where `cells` came from `get_overflow_list`. */
function testsOnlyTheList(execution: Execution, test: TracedLine): boolean {
  const lists = execution
    .statementsAround(test)
    .filter(({ reads }) => reads.includes('get_overflow_list'))
    .flatMap(({ assigns }) => assigns);
  const { reads } = execution.findTest(test) ?? test.statement;
  const isArgument = (name: string) =>
    reads.includes('get_overflow_list') && execution.holdsGrid(test, name);
  return reads.every(
    (name) => ['len', 'get_overflow_list', ...lists].includes(name) || isArgument(name),
  );
}
