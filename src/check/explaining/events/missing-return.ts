// A function whose result is used comes to its end without a `return`.
import { cellName } from '../../../engine/grid';
import type { Fault } from '../../judging/fault';
import { SEEN } from '../causes/seen';
import { type Execution, hasTrait, type TracedLine } from '../evidence/execution';
import { findListHolding } from '../evidence/list';
import { code, nameLine } from '../evidence/phrases';
import { isInvolved } from './involvement';
import type { TraceEvent } from './trace-event';

export function findMissingReturn(
  execution: Execution,
  line: TracedLine,
  fault: Fault,
): TraceEvent | undefined {
  if (line.kind !== 'returns' || line.statement.kind === 'return') return undefined;
  const name = execution.functionName(line);
  const caller = execution.findCallingLine(line);
  const isResultUsed = caller?.statement.droppedCall !== name;
  // After a `return` inside `with` or `try`, the last line to run is another one.
  const hasReturned = execution.lines.some(
    ({ call, statement }) => call === line.call && statement.kind === 'return',
  );
  if (
    execution.calls[line.call].isGenerator ||
    hasReturned ||
    !isResultUsed ||
    name === '__init__'
  ) {
    return undefined;
  }

  const sentences = [
    `${code(name)} ended after ${nameLine(execution, line)} without a ${code('return')}, so it returned ${code('None')}.`,
  ];
  const event = { line, sentences, cause: SEEN.missingReturn };
  if (fault.kind === 'wrong-cells' && !caller) {
    const cell = fault.missing.at(0);
    const holder = cell && findListHolding(execution, cell, line.index);
    if (holder) sentences.push(`At that time, ${code(holder)} held ${cellName(cell)}.`);
    if (holder) return { ...event, bearsOnFault: true };
  }
  // A function that returns True on some paths may well mean None as False on the others.
  const neverReturns = execution
    .statementsAround(line)
    .every(({ traits }) => !traits.includes('returnsValue'));
  // That is also a right way for the list to say that no cell overflows.
  if (name === 'get_overflow_list' && !neverReturns) return undefined;
  const isCount = hasTrait(line, 'inQueueingFunction');
  if (isCount) return fault.check === 'count' ? { ...event, bearsOnFault: true } : undefined;
  if (fault.kind === 'problem') return { ...event, bearsOnFault: leadsToCrash(execution, line) };
  return { ...event, bearsOnFault: neverReturns && isInvolved(execution, line, fault) };
}

/** Whether the line that crashed is the one that was given the None, or reads where it was stored. */
function leadsToCrash(execution: Execution, ending: TracedLine): boolean {
  const receiver = execution.lines.find(({ index }) => index > ending.index);
  const crash = execution.lines.find(
    ({ index, kind }) => index > ending.index && kind === 'raises',
  );
  if (!receiver || !crash) return false;
  return (
    crash === receiver ||
    receiver.statement.assigns.some((name) => crash.statement.reads.includes(name))
  );
}
