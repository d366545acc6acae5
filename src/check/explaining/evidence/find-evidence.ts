// Chooses, for each kind of fault, which questions to ask of its trace.
import type { Fault } from '../../judging/fault';
import type { Cause } from '../causes/cause';
import { findEvents } from '../events/find-events';
import { explainWrongCount } from './count';
import type { Evidence } from './evidence';
import { type Execution, hasTrait, isLoop } from './execution';
import { explainWrongList } from './list';
import { code, lineDid, nameValue } from './phrases';
import { explainProblem } from './problem';
import { explainAlteration, explainGridLeftBehind } from './sharing';
import { explainWrongStep } from './step';
import { explainEarlyStop, explainLateStop } from './stop';

const MAX_EVENTS_TOLD = 2;

/** What the trace shows of a fault. An event that bears on it takes priority as the line. */
export function findEvidence(execution: Execution, fault: Fault, cause?: Cause): Evidence {
  const evidence = explainFault(execution, fault, cause);
  const events = findEvents(execution, fault);
  const bearing = events.filter(({ bearsOnFault }) => bearsOnFault).slice(0, MAX_EVENTS_TOLD);
  const others = events.filter(({ bearsOnFault }) => !bearsOnFault).slice(0, MAX_EVENTS_TOLD);
  const aside = others.flatMap(({ sentences }) => sentences);
  if (aside.length > 0) aside.unshift('Also seen, but perhaps harmless:');
  const main = bearing.at(0);
  if (!main) return { ...evidence, sentences: [...evidence.sentences, ...aside] };

  // Keep the wrong cell's history. Drop the other evidence, because it would blame another line.
  const history = evidence.history ?? [];
  return {
    sentences: [...bearing.flatMap(({ sentences }) => sentences), ...history, ...aside],
    culprit: main.line,
    cause: main.cause,
    cellWrites: evidence.cellWrites,
  };
}

function explainFault(execution: Execution, fault: Fault, cause?: Cause): Evidence {
  if (cause?.showsAt === 'enqueue') return explainEnqueue(execution, fault.step);
  if (cause?.showsAt === 'recursive call') return explainNextCall(execution);
  switch (fault.kind) {
    case 'problem':
      return explainProblem(execution, fault);
    case 'not-none':
    case 'not-cells':
    case 'wrong-cells':
    case 'repeated-cell':
      return explainWrongList(execution, fault);
    case 'not-a-grid':
      return explainEnqueue(execution, fault.step);
    case 'wrong-step':
      return explainWrongStep(execution, fault.step, fault);
    case 'early':
      return explainEarlyStop(execution, fault.step);
    case 'late':
      return explainLateStop(execution, fault);
    case 'miscount':
      return explainWrongCount(execution);
    case 'not-kept':
      return explainDequeue(execution);
    case 'altered':
      return explainAlteration(execution, fault.step);
    case 'left-behind':
      return explainGridLeftBehind(execution);
    case 'not-recursive':
      return explainLoop(execution);
  }
}

function explainEnqueue(execution: Execution, step: number): Evidence {
  const line = execution.findEnqueue(Math.min(step, execution.lines.at(-1)?.queued ?? 0));
  if (!line) return { sentences: [] };
  const value = nameValue(execution, line.enqueued?.value, line.index);
  const did = `queued ${value} as grid number ${line.queued}`;
  return { sentences: [lineDid(execution, line, did)], culprit: line };
}

/** The call that should have gone on from the first queued grid. */
function explainNextCall(execution: Execution): Evidence {
  const { lines, calls, memory } = execution;
  const next = lines.find(
    (line) => calls[line.call].queuedBefore > 0 && hasTrait(line, 'inQueueingFunction'),
  );
  const start = lines.find(({ call }) => call === next?.call);
  const caller = start && execution.findCallingLine(start);
  const grid =
    start &&
    memory.variablesAt(start.call, start.index).find(([name]) => execution.holdsGrid(start, name));
  if (!caller || !grid) return { sentences: [] };
  const value = nameValue(execution, grid[1], start.index);
  const did = `passed ${value} to ${code(execution.functionName(start))}, after the first grid was queued`;
  return { sentences: [lineDid(execution, caller, did)], culprit: caller };
}

function explainDequeue(execution: Execution): Evidence {
  const line = execution.lines.find(({ dequeued }) => dequeued);
  if (!line) return { sentences: [] };
  return { sentences: [lineDid(execution, line, 'took a grid out of the queue')], culprit: line };
}

/** The first loop that was still running while several grids were queued. */
function explainLoop(execution: Execution): Evidence {
  const loops = execution.lines.filter(({ statement }) => isLoop(statement));
  const spansSteps = (first: (typeof loops)[number]) =>
    loops.some(
      ({ call, line, queued }) =>
        call === first.call && line === first.line && queued > first.queued + 1,
    );
  const loop = loops.find((line) => hasTrait(line, 'queues') && spansSteps(line));
  if (!loop) {
    return {
      sentences: ['The number of open calls did not grow from one step to the next.'],
    };
  }
  return {
    sentences: [lineDid(execution, loop, 'is a loop that queued one grid after another')],
    culprit: loop,
  };
}
