// All the rows of a grid are one list, as in `[[0] * columns] * rows`.
import type { Fault } from '../../judging/fault';
import { SEEN } from '../causes/seen';
import { type Execution, type TracedLine } from '../evidence/execution';
import { code, lineDid, nameLine } from '../evidence/phrases';
import type { TraceEvent } from './trace-event';

export function findSharedRows(
  execution: Execution,
  line: TracedLine,
  fault: Fault,
): TraceEvent | undefined {
  const { memory, lines } = execution;
  for (const name of line.objects ? [...line.statement.assigns, ...line.statement.changes] : []) {
    const rows = memory.rowsAt(memory.variableAt(line.call, name, line.index), line.index) ?? [];
    const before = memory.rowsAt(
      memory.variableAt(line.call, name, line.index - 1),
      line.index - 1,
    );
    const isNew = String(before) !== String(rows);
    if (!isNew || !execution.holdsGrid(line, name) || new Set(rows).size !== 1) continue;
    const write = lines.find(({ index, accesses = [] }) => {
      return (
        index > line.index && accesses.some(({ row, before }) => row === rows[0] && before !== null)
      );
    });
    const sentences = [
      lineDid(execution, line, `made all the rows of ${code(name)} the same list`),
    ];
    if (write) {
      sentences.push(`So when ${nameLine(execution, write)} wrote to one row, every row changed.`);
    }
    const isAboutCells =
      ['list', 'step', 'touching'].includes(fault.check) && fault.kind !== 'problem';
    return { line, sentences, cause: SEEN.sharedRows, bearsOnFault: isAboutCells };
  }
  return undefined;
}
