// A statement works out a value and drops it, as `grid[r][c] == 0` does.
import type { Fault } from '../../judging/fault';
import { SEEN } from '../causes/seen';
import { type Execution, hasTrait, type TracedLine } from '../evidence/execution';
import { code, lineDid } from '../evidence/phrases';
import { isInvolved } from './involvement';
import type { TraceEvent } from './trace-event';

export function findStatementWithoutEffect(
  execution: Execution,
  line: TracedLine,
  fault: Fault,
): TraceEvent | undefined {
  if (!hasTrait(line, 'hasNoEffect')) return undefined;
  const did = `worked out ${code(line.statement.text)}, and did not store the result`;
  const bearsOnFault = isInvolved(execution, line, fault);
  return { line, sentences: [lineDid(execution, line, did)], cause: SEEN.noEffect, bearsOnFault };
}
