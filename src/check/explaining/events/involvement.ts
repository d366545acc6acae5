// Tells what a line of `overflow` works on. A bug in counting the steps, for example, must not be
// blamed for a wrong grid.
import type { Fault } from '../../judging/fault';
import type { Statement } from '../../running/recording';
import type { CheckId } from '../../verdict';
import { type Execution, hasTrait, type TracedLine } from '../evidence/execution';

/** Whether a line ran in time to have caused the fault, and works on what the fault is about. */
export function isInvolved(execution: Execution, line: TracedLine, fault: Fault): boolean {
  const { check } = fault;
  if (fault.kind === 'problem' && fault.problem.kind !== 'timeout') return false;
  if (check === 'list') return true;
  const isOfOneStep = check === 'step' || check === 'touching' || check === 'stop';
  if (isOfOneStep && line.step !== fault.step) return false;
  return findTopic(execution, line) === (check === 'touching' ? 'step' : check);
}

/**
 * A line works on the count if it shares a variable with a `return`, as `count + 1` does with
 * `return count`. It works on the stop if it shares one with a test that can end the run. Any other
 * works on the step. A helper's lines work on whatever the line that called it does.
 */
function findTopic(execution: Execution, line: TracedLine): CheckId {
  if (!hasTrait(line, 'inQueueingFunction')) {
    const caller = execution.findCallingLine(line);
    return caller ? findTopic(execution, caller) : 'step';
  }
  if (hasTrait(line, 'endsRun')) return 'stop';
  // Such as `1 + overflow(grid, a_queue)`, with or without its `return`.
  const isSum = hasTrait(line, 'queues') && hasTrait(line, 'hasNoEffect');
  if (line.statement.kind === 'return' || isSum) return 'count';
  const names = [...line.statement.reads, ...line.statement.assigns];
  const sharesWith = (isSeed: (statement: Statement) => boolean) =>
    findInputs(execution, line, isSeed).some((name) => names.includes(name));
  if (sharesWith(({ kind }) => kind === 'return')) return 'count';
  return sharesWith(({ traits }) => traits.includes('endsRun')) ? 'stop' : 'step';
}

/** The numbers and flags that some statements of a function read, and those that they come from. */
function findInputs(
  execution: Execution,
  line: TracedLine,
  isSeed: (statement: Statement) => boolean,
): string[] {
  const statements = execution.statementsAround(line);
  const last = execution.lines.findLast(({ call }) => call === line.call) ?? line;
  const isScalar = (name: string) => {
    const value = execution.memory.variableAt(line.call, name, last.index);
    return typeof value === 'string' && /^(-?\d|True|False)/.test(value);
  };
  const isLoopVariable = (name: string) =>
    statements.some(({ kind, assigns }) => kind === 'for' && assigns.includes(name));
  const inputs = new Set(statements.filter(isSeed).flatMap(({ reads }) => reads));
  const found: string[] = [];
  // A set's iterator also visits what is added on the way.
  for (const name of inputs) {
    if (!isScalar(name) || isLoopVariable(name)) continue;
    found.push(name);
    const sources = statements.filter(({ assigns }) => assigns.includes(name));
    for (const source of sources.flatMap(({ reads }) => reads)) inputs.add(source);
  }
  return found;
}
