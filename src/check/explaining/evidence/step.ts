// The evidence for a wrong step: what happened to the wrong cell, and what did not.
import { type Cell, cellName } from '../../../engine/grid';
import { counted, signed } from '../../../engine/humanize';
import type { TakenStep } from '../../judging/fault';
import { cellsWhere, sameRows } from '../../judging/rows';
import type { Statement } from '../../running/recording';
import { type CellChange, type CellHistory, findCellHistory, isGift, isLoss } from './cell-history';
import type { Evidence } from './evidence';
import type { Execution, TracedLine } from './execution';
import {
  code,
  describeChange,
  describeTest,
  describeValues,
  lineDid,
  nameCellVariable,
  nameLine,
} from './phrases';
import { findSkippedWrite, type SkippedWrite } from './skipped-write';

const MAX_CHANGES_TOLD = 8;

/** The wrong cell, and what the rule asks for it. */
interface WrongCell {
  cell: Cell;
  step: number;
  found: number;
  wanted: number;
  overflows: boolean;
  giftsDue: number;
  /** Without the copies. */
  changes: CellChange[];
  /** What the step did to each other cell. */
  others: { cell: Cell; change: CellChange }[];
}

export function explainWrongStep(execution: Execution, step: number, taken: TakenStep): Evidence {
  const { from, right } = taken;
  const [cell] = taken.wrongCells;
  const history = findCellHistory(execution, step, cell);
  if (!history) return { sentences: ['The writes to this kind of grid cannot be followed.'] };

  const [row, column] = cell;
  const others = cellsWhere(right, (_, r, c) => r !== row || c !== column).flatMap((other) => {
    const changes = findCellHistory(execution, step, other)?.changes ?? [];
    return changes.filter(({ isCopy }) => !isCopy).map((change) => ({ cell: other, change }));
  });
  const wrong: WrongCell = {
    cell,
    step,
    found: taken.taken[row][column],
    wanted: right[row][column],
    overflows: from.overflows(row, column),
    giftsDue: from.givers(cell).length,
    changes: history.changes.filter(({ isCopy }) => !isCopy),
    others,
  };
  const isUntouched =
    sameRows(from.grid, taken.taken) && wrong.changes.length + others.length === 0;
  const { sentences, culprit } =
    (isUntouched ? undefined : explainWrongWrite(execution, wrong)) ??
    explainEarlyEnqueue(execution, wrong, wrong.changes.at(-1)?.row ?? history.firstRow) ??
    (isUntouched ? explainUntouchedGrid(execution, step) : explainMissingWrite(execution, wrong));
  const told = tellHistory(execution, wrong, history);
  if (wrong.changes.length === 0) told.push('No line changed it before the grid was queued.');
  return {
    sentences: [...told, ...sentences],
    history: told,
    culprit,
    cellWrites: wrong.changes.map(({ line }) => line.index),
  };
}

/** "`grid[1][1]` was 2. Line 30 made it 3." */
function tellHistory(execution: Execution, wrong: WrongCell, history: CellHistory): string[] {
  const { cell, step } = wrong;
  const nameAt = (line: TracedLine | undefined, row: number) =>
    (line && nameCellVariable(execution, line, row, cell[1])) ?? `cell ${cellName(cell)}`;
  // Copies after the last real change only carry the value to the queue.
  const told = history.changes.slice(0, history.changes.findLastIndex(({ isCopy }) => !isCopy) + 1);
  const sentences = told.slice(-MAX_CHANGES_TOLD).map(({ line, row, before, after, isCopy }) => {
    if (isCopy) return lineDid(execution, line, `copied it to ${nameAt(line, row)}`);
    if (before !== undefined) return lineDid(execution, line, describeChange(before, after));
    return lineDid(execution, line, `made ${nameAt(line, row)}, with the value ${signed(after)}`);
  });
  const untold = told.length - sentences.length;
  if (untold > 0) sentences.unshift(`It was written ${counted(untold, 'time')} before the next.`);
  if (history.firstRow === undefined) return sentences;

  const first = history.changes.at(0)?.line ?? execution.findEnqueue(step);
  const start = execution.memory.numbersAt(history.firstRow, (first?.index ?? 1) - 1)?.at(cell[1]);
  const name = nameAt(first, history.firstRow).replace(/^c/, 'C');
  return start === undefined ? sentences : [`${name} was ${signed(start)}.`, ...sentences];
}

/** The write that the cell lacks did come, but only after the grid had been queued. */
function explainEarlyEnqueue(
  execution: Execution,
  { step, cell }: WrongCell,
  row: number | undefined,
): Evidence | undefined {
  const enqueue = execution.findEnqueue(step);
  const write = execution.linesAfterEnqueue(step).find(({ accesses = [] }) => {
    return accesses.some(
      (one) =>
        one.row === row &&
        one.column === cell[1] &&
        one.before !== null &&
        one.before !== one.value,
    );
  });
  if (!enqueue || !write) return undefined;
  const sentences = [
    lineDid(execution, enqueue, 'queued the grid'),
    lineDid(execution, write, `changed ${cellName(cell)} only after that`),
  ];
  return { sentences, culprit: enqueue };
}

/** The step may have been worked out in some other grid than the one that was queued. */
function explainUntouchedGrid(execution: Execution, step: number): Evidence {
  const sentences = ['No line had changed any cell of the queued grid in this step.'];
  for (const line of execution.linesOfStep(step)) {
    const write = line.accesses?.find(({ before, value }) => before !== null && before !== value);
    const name = write && nameCellVariable(execution, line, write.row, write.column);
    if (name) {
      sentences.push(lineDid(execution, line, `changed ${name}, which is not in the queued grid`));
      return { sentences, culprit: execution.findEnqueue(step) };
    }
  }
  return { sentences };
}

function explainWrongWrite(execution: Execution, wrong: WrongCell): Evidence | undefined {
  const change = findWrongWrite(wrong);
  if (!change) return undefined;
  const { line, negativeIndex } = change;
  if (isConversion(execution, change)) {
    return {
      sentences: [
        'That line only copied the value, from a kind of grid whose writes cannot be followed.',
      ],
    };
  }
  const maker = findHelperReturn(execution, change, wrong.cell);
  if (maker) {
    const did = `returned that value from ${code(execution.functionName(maker))}`;
    const sentences = [lineDid(execution, maker, did), ...describeValues(execution, maker)];
    return { sentences, culprit: maker };
  }
  const sentences = describeValues(execution, line);
  if (negativeIndex !== null) {
    const did = `used the index ${signed(negativeIndex)}, which Python counts from the end of the list`;
    sentences.unshift(lineDid(execution, line, did));
  }
  return { sentences, culprit: line };
}

/** Such as `a_queue.enqueue(array.tolist())`: the cell was already wrong in the array. */
function isConversion({ memory }: Execution, { line, before }: CellChange): boolean {
  const sources = (line.statement.copies ?? []).map((name) =>
    memory.variableAt(line.call, name, line.index - 1),
  );
  return before === undefined && sources.some((value) => typeof value === 'number');
}

/** Undefined if each write that ran was one that the cell needed, so that one is missing. */
function findWrongWrite(wrong: WrongCell): CellChange | undefined {
  const { found, wanted, overflows, changes, others } = wrong;
  const last = changes.at(-1);
  if (found === -wanted || (last && last.before === undefined)) return last;

  if (Math.abs(found) > Math.abs(wanted)) {
    const loss = changes.find(isLoss);
    if (overflows && !loss) return undefined;
    if (overflows && loss?.after !== 0) return loss;
    const wrapped = changes.find(({ negativeIndex }) => negativeIndex !== null);
    return wrapped ?? changes.findLast(isGift) ?? last;
  }

  // An overflowing cell is rightly emptied once, before anything else is done to it.
  const later = overflows && changes.at(0)?.after === 0 ? changes.slice(1) : changes;
  const loss = later.findLast(isLoss);
  if (loss) return loss;
  // A cell that had all its items given must have been made without those that it held.
  const isMade = changes.length > 0 && changes[0].before === undefined;
  if (isMade && later.filter(isGift).length >= wrong.giftsDue) return changes[0];
  // A line such as `cell *= sign` is not meant to add an item, if another line did add one.
  const givers = [...changes, ...others.map(({ change }) => change)].filter(isGift);
  const hasHadGift = later.some(isGift);
  return later.findLast(
    (change) =>
      !isGift(change) && (!hasHadGift || givers.some(({ line }) => line.line === change.line.line)),
  );
}

/** In `[[next_value(r, c) for c in …] for r in …]`, the return that gave the cell its value. */
function findHelperReturn(execution: Execution, change: CellChange, [row, column]: Cell) {
  if (change.before !== undefined) return undefined;
  const values = execution.memory.numbersAt(change.row, change.line.index) ?? [];
  const returns = execution.findReturnsTo(change.line);
  // The line made either all the rows, or only this one.
  const start = returns.length > values.length ? row * values.length : 0;
  const isMatch = values.every((value, c) => returns.at(start + c)?.result === String(value));
  return isMatch ? returns.at(start + column) : undefined;
}

function explainMissingWrite(execution: Execution, wrong: WrongCell): Evidence {
  const { cell, step, changes, others, overflows } = wrong;
  const lacksEmptying = overflows && !changes.some(isLoss);
  const lack = describeLack(wrong, lacksEmptying);

  const isWanted = ({ traits }: Statement) => traits.includes('storesZero') === lacksEmptying;
  const written = changes.map(({ line }) => line.index);
  const skipped = findSkippedWrite(execution, execution.linesOfStep(step), cell, written, isWanted);
  if (skipped) return explainSkippedWrite(execution, skipped, lack);

  const alike = others.filter(({ change }) => (lacksEmptying ? isLoss : isGift)(change));
  const example = alike.at(0);
  if (!example) return { sentences: lack };
  const { line } = example.change;
  const did = lacksEmptying ? 'emptied' : 'gave an item to';
  const runs = changes.filter((change) => change.line.line === line.line).length;
  const here = runs === 0 ? 'did not run' : `ran only ${counted(runs, 'time')}`;
  const comparison = lineDid(
    execution,
    line,
    `${did} ${cellName(example.cell)}, and ${here} for ${cellName(cell)}`,
  );
  // With a line for each direction, as `grid[r - 1][c] = …`, this one says nothing of the others.
  const isForOneDirection = line.statement.cell?.some(({ constant }) => constant !== 0);
  return isForOneDirection
    ? { sentences: lack }
    : { sentences: [...lack, comparison], culprit: line };
}

function explainSkippedWrite(
  execution: Execution,
  { test, write }: SkippedWrite,
  lack: string[],
): Evidence {
  const { file } = test;
  const sentences = [...lack, ...describeTest(execution, test)];
  const didNotRun = `${nameLine(execution, { file, line: write.line })} did not run for this cell.`;
  // An `elif` is not even tested when the `if` before it is true.
  const [guard] = execution.ancestorsOf(file, write);
  if (guard.kind !== 'if' || !guard.isInElse || guard.line === test.line) {
    return { sentences: [...sentences, `So ${didNotRun}`], culprit: test };
  }
  const culprit = { ...test, line: guard.line };
  sentences.push(`So ${nameLine(execution, culprit)} was not tested, and ${didNotRun}`);
  return { sentences, culprit };
}

/** Nothing for a cell that no line changed, as its history says so already. */
function describeLack({ changes, giftsDue }: WrongCell, lacksEmptying: boolean): string[] {
  if (changes.length === 0) return [];
  if (lacksEmptying) return ['No line emptied it.'];
  const gifts = changes.filter(isGift).length;
  if (gifts >= giftsDue) return [];
  return [gifts === 0 ? 'No line gave it an item.' : `It got ${gifts} of its ${giftsDue} items.`];
}
