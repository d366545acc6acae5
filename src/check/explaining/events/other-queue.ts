// A grid goes into a queue that is not the one passed in, as after `a_queue = Queue()`.
import type { Fault } from '../../judging/fault';
import { SEEN } from '../causes/seen';
import { type Execution, type TracedLine } from '../evidence/execution';
import { code, lineDid } from '../evidence/phrases';
import type { TraceEvent } from './trace-event';

export function findOtherQueue(
  execution: Execution,
  line: TracedLine,
  fault: Fault,
): TraceEvent | undefined {
  const { enqueued, statement, call, index } = line;
  if (!enqueued || enqueued.isGivenQueue) return undefined;
  if (!execution.memory.gridAt(enqueued.value, index)) return undefined;
  const sentences = [
    lineDid(execution, line, 'added a grid to a queue that is not the one passed in'),
  ];
  const name = statement.reads.at(0)?.replace(/\.enqueue$/, '') ?? '';
  const origin = execution.lines.findLast((earlier) => {
    return (
      earlier.index < index && earlier.call === call && earlier.statement.assigns.includes(name)
    );
  });
  if (origin) {
    sentences.push(lineDid(execution, origin, `had made ${code(name)} a name for that queue`));
  }
  const bearsOnFault = fault.kind === 'early' || (fault.kind === 'miscount' && fault.step === 0);
  return { line: origin ?? line, sentences, cause: SEEN.otherQueue, bearsOnFault };
}
