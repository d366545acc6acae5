// Things that beginners do, and that can be seen to happen in a trace. To add one, write a function
// like these, list it in FINDERS, and give it a cause in ../causes/seen.ts.
import { cellName } from '../../../engine/grid';
import type { Fault } from '../../judging/fault';
import { sameRows } from '../../judging/rows';
import type { Cause } from '../causes/cause';
import { SEEN } from '../causes/seen';
import { type Execution, hasTrait, isLoop, type TracedLine } from './execution';
import { findListHolding } from './list';
import { code, lineDid, nameLine, nameValue } from './phrases';
import { isAboutCheck } from './topic';

export interface TraceEvent {
  line: TracedLine;
  sentences: string[];
  cause: Cause;
  /**
   * Whether it touches the work that the fault is in. The same things are often harmless: a right
   * solution may catch an IndexError at the border, or leave a variable unused.
   */
  bearsOnFault: boolean;
}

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
  for (const find of FINDERS) {
    for (const line of lines) {
      const key = `${find.name} ${line.file} ${line.line}`;
      if (events.get(key)?.bearsOnFault) continue;
      const event = find(execution, line, fault);
      if (event && (event.bearsOnFault || !events.has(key))) events.set(key, event);
    }
  }
  return [...events.values()].sort((a, b) => Number(b.bearsOnFault) - Number(a.bearsOnFault));
}

/** Whether a line ran in time to have caused the fault, and works on what the fault is about. */
function isInvolved(execution: Execution, line: TracedLine, fault: Fault): boolean {
  if (fault.kind === 'problem' && fault.problem.kind !== 'timeout') return false;
  const isOfOneStep = ['step', 'touching', 'stop'].includes(fault.check);
  return (!isOfOneStep || line.step === fault.step) && isAboutCheck(execution, line, fault.check);
}

function findOtherQueue(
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

function findSharedRows(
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

function findMissingReturn(
  execution: Execution,
  line: TracedLine,
  fault: Fault,
): TraceEvent | undefined {
  if (line.kind !== 'returns' || line.statement.kind === 'return') return undefined;
  const name = execution.functionName(line);
  const caller = execution.findCallingLine(line);
  const isGenerator = execution.lines.some(
    ({ call, kind }) => call === line.call && kind === 'yields',
  );
  const isResultUsed = caller?.statement.droppedCall !== name;
  if (isGenerator || !isResultUsed || name === '__init__' || caller?.statement.kind === 'for') {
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

function findStatementWithoutEffect(
  execution: Execution,
  line: TracedLine,
  fault: Fault,
): TraceEvent | undefined {
  if (!hasTrait(line, 'hasNoEffect')) return undefined;
  const did = `worked out ${code(line.statement.text)}, and did not store the result`;
  const bearsOnFault = isInvolved(execution, line, fault);
  return { line, sentences: [lineDid(execution, line, did)], cause: SEEN.noEffect, bearsOnFault };
}

function findCaughtException(
  execution: Execution,
  line: TracedLine,
  fault: Fault,
): TraceEvent | undefined {
  const { lines } = execution;
  const at = line.kind === 'raises' ? lines.indexOf(line) : -1;
  // An exception is raised again in each call that it passes through. The first is where it began.
  if (at < 0 || lines[at - 1]?.kind === 'raises') return undefined;
  const handlerAt = lines.findIndex((later, index) => index > at && later.kind !== 'raises');
  const [interrupted, next, afterNext] = [-1, 0, 1].map((offset) => lines.at(handlerAt + offset));
  const handler = [next, afterNext]
    .flatMap((later) =>
      later ? execution.ancestorsOf(later.file, later.statement).slice(0, 1) : [],
    )
    .find(({ kind }) => kind === 'except');
  if (handlerAt < 0 || !handler || !interrupted) return undefined;

  const [name] = (line.exception ?? '').split(':');
  const catcher = nameLine(execution, { file: interrupted.file, line: handler.line });
  const sentences = [lineDid(execution, line, `raised ${name}, and ${catcher} caught it`)];
  const skipped = describeSkippedWork(execution, interrupted, handler.parent);
  if (skipped) sentences.push(skipped);
  const isHarmless = ['IndexError', 'KeyError'].includes(name) && !skipped;
  const bearsOnFault = !isHarmless && isInvolved(execution, line, fault);
  return { line, sentences, cause: SEEN.caughtException, bearsOnFault };
}

/** A `try` around the work on one neighbour loses nothing. One around several loses the rest. */
function describeSkippedWork(execution: Execution, line: TracedLine, tryIndex: number | null) {
  const { file, statement } = line;
  const guard = execution.statementsIn(file)[tryIndex ?? 0];
  const ancestors = execution.ancestorsOf(file, statement);
  const loop = ancestors.slice(0, ancestors.indexOf(guard)).findLast(isLoop);
  if (loop) {
    return `That ended the loop on ${nameLine(execution, { file, line: loop.line })} early.`;
  }

  const rest = execution.descendantsOf(file, guard).filter((one) => one.line >= line.line);
  const work = rest.filter(({ cell, kind }) => cell ?? kind === 'expression');
  const target = ({ cell, text }: (typeof work)[number]) => JSON.stringify(cell ?? text);
  const other = work.find(
    (one) => target(one) !== target(work[0]) && !one.text.startsWith('print'),
  );
  return other && `So ${nameLine(execution, { file, line: other.line })} did not run.`;
}

/** Such as `overflow(grid, a_queue)` on a line by itself. */
function findDroppedCount(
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

function findUnreadValue(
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
