// An exception is raised and then caught, so that the rest of a `try` block is skipped.
import type { Fault } from '../../judging/fault';
import { SEEN } from '../causes/seen';
import { type Execution, isLoop, type TracedLine } from '../evidence/execution';
import { lineDid, nameLine } from '../evidence/phrases';
import { isInvolved } from './involvement';
import type { TraceEvent } from './trace-event';

export function findCaughtException(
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
