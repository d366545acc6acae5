// The evidence for a wrong list: what was done with the value of a cell that it gets wrong.
import { type Cell, cellName } from '../../../engine/grid';
import { capacity } from '../../../engine/rule';
import { counted, signed } from '../../../engine/humanize';
import { type Fault, findMisListed } from '../../judging/fault';
import { sizeOf } from '../../judging/rows';
import type { Evidence } from './evidence';
import type { Execution, TracedLine } from './execution';
import { code, describeTest, describeValues, lineDid, nameValue } from './phrases';
import { explainUnusedCell } from './unused-cell';

const MAX_COMPARISONS_TOLD = 3;

export function explainWrongList(execution: Execution, fault: Fault): Evidence {
  const cell = findMisListed(fault, execution.attempt.trial.grid).at(0);
  if (fault.kind === 'not-none') return explainReturn(execution);
  if (fault.kind !== 'wrong-cells' || !cell) {
    return explainAddition(execution, findAdditions(execution).at(-1)) ?? explainReturn(execution);
  }
  if (fault.missing.length === 0) {
    return explainUses(execution, cell) ?? explainUnusedCell(execution, cell);
  }
  return (
    explainDroppedCell(execution, cell) ??
    explainOtherAddition(execution, fault.extra) ??
    explainUses(execution, cell) ??
    explainUnusedCell(execution, cell)
  );
}

/** The variable of `get_overflow_list` that collects the cells, if it holds this one at a moment. */
export function findListHolding(
  execution: Execution,
  cell: Cell,
  moment: number,
): string | undefined {
  const { memory } = execution;
  const collectors = findAdditions(execution).flatMap(({ statement }) => statement.changes);
  return collectors.find((name) => {
    const text = memory.textAt(memory.variableAt(0, name, moment) ?? '', moment);
    return text.includes(cellName(cell)) || text.includes(`[${cell.join(', ')}]`);
  });
}

/** The lines that added to a list which is returned, or which nothing else is done with. */
function findAdditions({ lines }: Execution): TracedLine[] {
  const own = lines.filter(({ call }) => call === 0);
  // A list of neighbours is measured or looped over, and so is read by some other assignment or test.
  const usedUp = own.flatMap(({ statement }) =>
    statement.kind === 'for' || statement.kind === 'assignment' ? statement.reads : [],
  );
  const returned = own.flatMap(({ statement }) =>
    statement.kind === 'return' ? statement.reads : [],
  );
  const isCollector = (name: string) => returned.includes(name) || !usedUp.includes(name);
  return own.filter(({ statement, objects }) => objects && statement.changes.some(isCollector));
}

function explainReturn(execution: Execution): Evidence {
  const line = execution.findReturn(0);
  if (!line) return { sentences: [] };
  const did = `returned ${nameValue(execution, line.result, line.index)}`;
  return { sentences: [lineDid(execution, line, did)], culprit: line };
}

function explainAddition(execution: Execution, line: TracedLine | undefined): Evidence | undefined {
  if (!line) return undefined;
  const [name] = line.statement.changes;
  const value = nameValue(execution, execution.memory.variableAt(0, name, line.index), line.index);
  return { sentences: [lineDid(execution, line, `made ${code(name)} ${value}`)], culprit: line };
}

/** The cell was found and added, and then lost. */
function explainDroppedCell(execution: Execution, cell: Cell): Evidence | undefined {
  const addition = findAdditions(execution).find(({ index }) =>
    findListHolding(execution, cell, index),
  );
  const name = addition && findListHolding(execution, cell, addition.index);
  if (!name) return undefined;
  const added = lineDid(execution, addition, `added ${cellName(cell)} to ${code(name)}`);
  const loss = execution.lines.find(
    ({ call, index }) =>
      call === 0 && index > addition.index && !findListHolding(execution, cell, index),
  );
  if (loss) {
    const value = nameValue(
      execution,
      execution.memory.variableAt(0, name, loss.index),
      loss.index,
    );
    return {
      sentences: [added, lineDid(execution, loss, `made ${code(name)} ${value}`)],
      culprit: loss,
    };
  }
  const { sentences, culprit } = explainReturn(execution);
  return { sentences: [added, ...sentences], culprit };
}

/** The last test of the cell was followed by adding some other cell, as when the two are swapped. */
function explainOtherAddition(execution: Execution, extra: Cell[]): Evidence | undefined {
  const lastUse = execution.lines.findLast(({ uses }) => uses);
  if (!lastUse || extra.length === 0) return undefined;
  const next = execution.lines.find(
    ({ call, index, statement }) => call === 0 && index > lastUse.index && statement.kind !== 'if',
  );
  const addition = findAdditions(execution).find((line) => line === next);
  const evidence = explainAddition(execution, addition);
  if (!evidence || !addition) return undefined;
  return {
    ...evidence,
    sentences: [...evidence.sentences, ...describeValues(execution, addition)],
  };
}

/** What the cell's value was compared with, or else the last line that used it. */
function explainUses(execution: Execution, cell: Cell): Evidence | undefined {
  const { grid } = execution.attempt.trial;
  const uses = execution.lines.flatMap((user) =>
    (user.uses ?? []).map((use) => ({ user, ...use })),
  );
  // A comparison with 0 only asks for the sign, or whether the cell is empty.
  const deciding =
    uses.findLast(({ comparison }) => comparison && comparison[2] !== '0') ?? uses.at(-1);
  if (!deciding) return undefined;
  const { user } = deciding;
  const culprit = { ...user, line: deciding.line };

  const room = capacity(sizeOf(grid), ...cell);
  const neighbours = counted(room, 'neighbour');
  const facts = `Cell ${cellName(cell)} holds ${signed(grid[cell[0]][cell[1]])}, and has ${neighbours}.`;
  const comparisons = (user.uses ?? []).flatMap(({ line, comparison }) => {
    if (!comparison) return [];
    const [value, operator, other, result] = comparison;
    const did = `tested ${code(`${value} ${operator} ${other}`)} for it, which was ${result}`;
    return [lineDid(execution, { ...user, line }, did)];
  });
  if (comparisons.length > 0) {
    const told = comparisons.slice(-MAX_COMPARISONS_TOLD);
    // `2 >= 2` is just what the rule asks of a corner with two items, so that comparison is innocent.
    const items = Math.abs(grid[cell[0]][cell[1]]);
    const isRight = String(deciding.comparison?.slice(0, 3)) === `${items},>=,${room}`;
    const decidesOtherwise = user.testResult !== undefined && user.testResult !== items >= room;
    if (isRight && !decidesOtherwise) return { sentences: [facts, ...told] };
    return { sentences: [facts, ...told, ...describeValues(execution, user)], culprit };
  }
  const test = execution.lines.find(({ index, call, line, testResult }) => {
    return (
      index >= user.index && call === user.call && line === user.line && testResult !== undefined
    );
  });
  const used = lineDid(execution, culprit, 'was the last to use its value');
  return { sentences: [facts, used, ...(test ? describeTest(execution, test) : [])], culprit };
}
