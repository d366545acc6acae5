// The evidence for a queued grid that changes, and for a caller's grid that does not.
import type { Value } from '../../../trace/trace';
import { isRun } from '../../judging/fault';
import { sameRows } from '../../judging/rows';
import type { Evidence } from './evidence';
import { type Execution, hasTrait, type TracedLine } from './execution';
import { code, lineDid } from './phrases';

export function explainAlteration(execution: Execution, step: number): Evidence {
  const { memory } = execution;
  const enqueue = execution.findEnqueue(step);
  const queued = enqueue?.enqueued?.value;
  if (!enqueue || queued === undefined) return { sentences: [] };
  const sentences = [lineDid(execution, enqueue, `queued the grid of step ${step}`)];

  const before = memory.gridAt(queued, enqueue.index);
  const change = execution.lines.find(({ index, objects }) => {
    return (
      index > enqueue.index && objects && before && !sameRows(before, memory.gridAt(queued, index))
    );
  });
  if (!change) return { sentences, culprit: enqueue };
  const rows = memory.rowsAt(queued, enqueue.index) ?? [];
  const variables = memory.variablesAt(change.call, change.index);
  const alias = variables.find(([, value]) => value === queued);
  const sharer = variables.find(([, value]) => {
    return memory.rowsAt(value, change.index)?.some((row) => rows.includes(row));
  });
  sentences.push(lineDid(execution, change, 'changed it afterwards'));
  if (alias) sentences.push(`There, ${code(alias[0])} was the same list as the queued grid.`);
  else if (sharer) {
    sentences.push(`There, ${code(sharer[0])} had the same row lists as the queued grid.`);
  }
  return { sentences, culprit: enqueue };
}

/** The line at which the work left the caller's grid for another. */
export function explainGridLeftBehind(execution: Execution): Evidence {
  const { memory, lines, attempt } = execution;
  // The first variable to hold a grid is the parameter that it was passed in.
  const given = memory.variablesAt(0, 0).find(([, value]) => memory.gridAt(value, 0))?.[1];
  if (given === undefined || !isRun(attempt)) return { sentences: [] };

  const lastChange = lines.findLast(({ index, objects }) => {
    const before = objects && memory.gridAt(given, index - 1);
    return before && !sameRows(before, memory.gridAt(given, index));
  });
  const sentences = [
    lastChange
      ? lineDid(execution, lastChange, 'was the last to change the grid that was passed in')
      : 'No line changed the grid that was passed in.',
  ];
  const later = lines.filter(({ index }) => index > (lastChange?.index ?? 0));
  for (const line of later) {
    const evidence =
      explainNewName(execution, line, given) ?? explainOtherArgument(execution, line, given);
    if (evidence) return { ...evidence, sentences: [...sentences, ...evidence.sentences] };
  }
  return { sentences };
}

/** Such as `grid = step(grid)`, or `new = deepcopy(grid)` followed by writes to `new`. */
function explainNewName(execution: Execution, line: TracedLine, given: Value) {
  const { memory } = execution;
  const writesTo = (later: TracedLine, grid: Value) =>
    later.index > line.index &&
    execution.changesGrid(later) &&
    later.statement.changes.some(
      (name) => memory.variableAt(later.call, name, later.index) === grid,
    );
  for (const name of line.statement.assigns) {
    const [before, after] = [line.index - 1, line.index].map((at) =>
      memory.variableAt(line.call, name, at),
    );
    if (after === undefined || after === before || !memory.gridAt(after, line.index)) continue;
    if (before === given) {
      return {
        sentences: [lineDid(execution, line, `made ${code(name)} a name for another grid`)],
        culprit: line,
      };
    }
    // A helper that only makes the next grid is not at fault: the line that takes its result is.
    const isAttribute = name.includes('.');
    const isKept = isAttribute || hasTrait(line, 'inQueueingFunction');
    const workers = execution.lines.filter(({ call }) => isAttribute || call === line.call);
    if (isKept && workers.some((later) => writesTo(later, after))) {
      const sentences = [
        lineDid(execution, line, `made ${code(name)}, a separate grid`),
        'The step was written to that grid, and no line copied it back.',
      ];
      return { sentences, culprit: line };
    }
  }
  return undefined;
}

/** Such as `return 1 + overflow(new_grid, a_queue)`. */
function explainOtherArgument(execution: Execution, line: TracedLine, given: Value) {
  const { memory, lines } = execution;
  const isQueueing = lines.some(
    (own) => own.call === line.call && hasTrait(own, 'inQueueingFunction'),
  );
  if (line.kind !== 'starts' || !isQueueing) return undefined;
  const grids = memory
    .variablesAt(line.call, line.index)
    .filter(([name]) => execution.holdsGrid(line, name));
  const caller = execution.findCallingLine(line);
  if (!caller || grids.length === 0 || grids.some(([, value]) => value === given)) return undefined;
  const did = `passed another grid to ${code(execution.functionName(line))}`;
  return { sentences: [lineDid(execution, caller, did)], culprit: caller };
}
