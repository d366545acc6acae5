// The evidence for a cell that `get_overflow_list` never looked at.
import { type Cell, cellName } from '../../../engine/grid';
import { counted } from '../../../engine/humanize';
import { sizeOf } from '../../judging/rows';
import type { Evidence } from './evidence';
import { type Execution, isLoop, type TracedLine } from './execution';
import { lineDid } from './phrases';

/** No line looked at the cell: the function returned first, or a loop is too short. */
export function explainUnusedCell(execution: Execution, cell: Cell): Evidence {
  const unused = `No line was seen to test the value of ${cellName(cell)}.`;
  const own = execution.lines.filter(({ call }) => call === 0);
  const last = own.at(-1);
  const exit = own.findLast(({ file, statement }) => {
    const isExit = statement.kind === 'break' || statement === last?.statement;
    return isExit && execution.ancestorsOf(file, statement).some(isLoop);
  });
  if (exit) {
    return { sentences: [unused, lineDid(execution, exit, 'left the loop first')], culprit: exit };
  }

  const { rows, columns } = sizeOf(execution.attempt.trial.grid);
  const outer = findLoop(execution, own);
  const inner = outer && findLoop(execution, outer.turns.at(0) ?? []);
  const short = outer && outer.turns.length < rows ? outer : inner;
  if (!short || (short === inner && short.turns.length >= columns)) return { sentences: [unused] };
  const ran = lineDid(
    execution,
    short.heading,
    `ran its loop ${counted(short.turns.length, 'time')}`,
  );
  const size = `The grid has ${counted(rows, 'row')} and ${counted(columns, 'column')}.`;
  return { sentences: [unused, ran, size], culprit: short.heading };
}

/** The first loop among some lines, with the lines of each of its turns. */
function findLoop(execution: Execution, lines: TracedLine[]) {
  const heading = lines.find(({ statement }) => isLoop(statement));
  if (!heading) return undefined;
  const body = execution.descendantsOf(heading.file, heading.statement);
  const turns: TracedLine[][] = [[]];
  for (const line of lines.slice(lines.indexOf(heading))) {
    if (line.statement === heading.statement) turns.push([]);
    else if (body.includes(line.statement)) turns[turns.length - 1].push(line);
    else break;
  }
  return { heading, turns: turns.filter((turn) => turn.length > 0) };
}
