// A value is returned or stored, and then never read.
import type { Fault } from '../../judging/fault';
import { sameRows } from '../../judging/rows';
import { SEEN } from '../causes/seen';
import { type Execution, hasTrait, type TracedLine } from '../evidence/execution';
import { code, lineDid, nameValue } from '../evidence/phrases';
import { isInvolved } from './involvement';
import type { TraceEvent } from './trace-event';

/** Such as `overflow(grid, a_queue)` on a line by itself. */
export function findDroppedCount(
  execution: Execution,
  line: TracedLine,
  fault: Fault,
): TraceEvent | undefined {
  const isCount = line.kind === 'returns' && hasTrait(line, 'inQueueingFunction');
  if (fault.kind !== 'miscount' || !isCount || ['None', '0'].includes(String(line.result))) {
    return undefined;
  }
  const caller = execution.findCallingLine(line);
  const name = execution.functionName(line);
  if (caller?.statement.droppedCall !== name) return undefined;
  const value = nameValue(execution, line.result, line.index);
  const did = `called ${code(name)}, and did not use the ${value} that it returned`;
  // A count that is taken from the queue has no need of it.
  const ending = execution.findReturn(caller.call);
  const bearsOnFault = !ending?.statement.reads.includes('len');
  return {
    line: caller,
    sentences: [lineDid(execution, caller, did)],
    cause: SEEN.droppedCount,
    bearsOnFault,
  };
}

export function findUnreadValue(
  execution: Execution,
  line: TracedLine,
  fault: Fault,
): TraceEvent | undefined {
  if (!hasTrait(line, 'isNeverRead') || line.kind === 'calls' || line.kind === 'raises') {
    return undefined;
  }
  const { memory } = execution;
  const { statement, call, index, file } = line;
  const [name] = statement.assigns;
  const value = nameValue(execution, memory.variableAt(call, name, index), index);
  const did = `stored ${value} in ${code(name)}, and no line reads that value`;
  const event = { line, sentences: [lineDid(execution, line, did)], cause: SEEN.unreadValue };

  if (execution.holdsGrid(line, name)) {
    const isUnchanged = fault.kind === 'wrong-step' && sameRows(fault.from.grid, fault.taken);
    const isCopy = statement.copies !== null;
    const bearsOnFault = isCopy
      ? fault.kind === 'altered'
      : isUnchanged || fault.kind === 'left-behind';
    return { ...event, bearsOnFault };
  }
  if (hasTrait(line, 'queues')) return { ...event, bearsOnFault: fault.kind === 'miscount' };
  // An unused `rows = len(grid)` at the top of a function is only untidy.
  const others = execution.statementsAround(line).filter((other) => other !== statement);
  const isNameInUse = others.some(({ reads, assigns }) => [...reads, ...assigns].includes(name));
  const isAtTop = execution.ancestorsOf(file, statement).length === 1;
  const isSuspect = isAtTop
    ? statement.reads.includes(name)
    : isNameInUse || line.accesses !== undefined;
  return { ...event, bearsOnFault: isSuspect && isInvolved(execution, line, fault) };
}
