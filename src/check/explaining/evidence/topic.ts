// Tells what a line of `overflow` works on, so that a slip in the count is not blamed for a step.
import type { Statement } from '../../running/recording';
import type { CheckId } from '../../verdict';
import { type Execution, hasTrait, type TracedLine } from './execution';

/**
 * A line works on the count if it shares a variable with a `return`, and on the stop if it shares
 * one with a test that can end the run. Any other works on the step. A helper's lines work on
 * whatever the line that called it does.
 */
export function isAboutCheck(execution: Execution, line: TracedLine, check: CheckId): boolean {
  if (check === 'list') return true;
  const topic = findTopic(execution, line);
  return topic === 'step' ? check === 'step' || check === 'touching' : topic === check;
}

function findTopic(execution: Execution, line: TracedLine): CheckId {
  if (!hasTrait(line, 'inQueueingFunction')) {
    const caller = execution.findCallingLine(line);
    return caller ? findTopic(execution, caller) : 'step';
  }
  if (hasTrait(line, 'endsRun')) return 'stop';
  if (line.statement.kind === 'return') return 'count';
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
