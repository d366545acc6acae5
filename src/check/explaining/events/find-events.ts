// Looks through a trace for the events that beginners' slips cause. docs/architecture.md has the
// steps for adding one.
import type { Fault } from '../../judging/fault';
import type { Execution, TracedLine } from '../evidence/execution';
import { findCaughtException } from './caught-exception';
import { findMissingReturn } from './missing-return';
import { findStatementWithoutEffect } from './no-effect';
import { findOtherQueue } from './other-queue';
import { findSharedRows } from './shared-rows';
import type { TraceEvent } from './trace-event';
import { findDroppedCount, findUnreadValue } from './unread-value';

/** Is asked about every line that ran, and gives an event if one happened there. */
type Finder = (execution: Execution, line: TracedLine, fault: Fault) => TraceEvent | undefined;

/** In the order in which they take priority. */
const FINDERS: Finder[] = [
  findOtherQueue,
  findSharedRows,
  findMissingReturn,
  findStatementWithoutEffect,
  findCaughtException,
  findDroppedCount,
  findUnreadValue,
];

/** Each event once for its line. Those that bear on the fault come first. */
export function findEvents(execution: Execution, fault: Fault): TraceEvent[] {
  // When `overflow` is judged, the list is known to be right.
  const isInList = (line: TracedLine) =>
    execution.stackAt(line).some((call) => execution.calls[call].name === 'get_overflow_list');
  const lines = execution.lines.filter((line) => fault.check === 'list' || !isInList(line));
  const events = new Map<string, TraceEvent>();
  for (const [priority, find] of FINDERS.entries()) {
    for (const line of lines) {
      const key = `${priority} ${line.file} ${line.line}`;
      if (events.get(key)?.bearsOnFault) continue;
      const event = find(execution, line, fault);
      if (event && (event.bearsOnFault || !events.has(key))) events.set(key, event);
    }
  }
  return [...events.values()].sort((a, b) => Number(b.bearsOnFault) - Number(a.bearsOnFault));
}
