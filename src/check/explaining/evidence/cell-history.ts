// Follows one cell of a queued grid backwards through its step, by the identity of its row.
import type { Cell } from '../../../engine/grid';
import type { Access } from '../../running/recording';
import type { Execution, TracedLine } from './execution';

export interface CellChange {
  line: TracedLine;
  /** The id of the row that was changed. */
  row: number;
  /** Undefined if the line made the cell, as `append` or a comprehension does. */
  before: number | undefined;
  after: number;
  /** The line only copied the cell from another grid. */
  isCopy: boolean;
  negativeIndex: number | null;
}

export interface CellHistory {
  /** The row that held the cell when the step began, unless a line of the step made the cell. */
  firstRow: number | undefined;
  /** In the order in which they happened. */
  changes: CellChange[];
}

/** Undefined if what was queued is not a list of lists, whose writes would have been recorded. */
export function findCellHistory(
  execution: Execution,
  step: number,
  cell: Cell,
): CellHistory | undefined {
  const { memory } = execution;
  const enqueue = execution.findEnqueue(step);
  let row = enqueue && memory.rowsAt(enqueue.enqueued?.value, enqueue.index)?.at(cell[0]);
  if (row === undefined) return undefined;

  const changes: CellChange[] = [];
  for (const line of execution.linesOfStep(step).reverse()) {
    if (line.index === 0) break; // The first moment only shows how things stood.
    if (!line.objects && !line.accesses) continue;
    const own = findChanges(execution, line, row, cell[1]);
    const source: number | undefined =
      own.length > 0 ? findSource(execution, own[0], cell) : undefined;
    changes.unshift(...own.map((change) => ({ ...change, isCopy: source !== undefined })));
    if (source !== undefined) row = source;
    else if (own.some(({ before }) => before === undefined)) {
      return { firstRow: undefined, changes };
    }
  }
  return { firstRow: row, changes };
}

function findChanges(
  { memory }: Execution,
  line: TracedLine,
  row: number,
  column: number,
): CellChange[] {
  const isWrite = (access: Access) =>
    access.before !== null && access.row === row && access.column === column;
  const writes = (line.accesses ?? []).filter(isWrite).map(({ before, value, negativeIndex }) => {
    return { line, row, before: before ?? undefined, after: value, isCopy: false, negativeIndex };
  });
  if (writes.length > 0) return writes;

  const before = memory.numbersAt(row, line.index - 1)?.at(column);
  const after = memory.numbersAt(row, line.index)?.at(column);
  if (after === undefined || after === before) return [];
  return [{ line, row, before, after, isCopy: false, negativeIndex: null }];
}

/**
 * The row that a line copied the cell from. It goes by the variables that the line names, since on
 * a small grid another variable may hold the same numbers by chance.
 */
function findSource(
  execution: Execution,
  change: CellChange,
  [row, column]: Cell,
): number | undefined {
  const { memory } = execution;
  const { line, after } = change;
  const moment = line.index - 1;
  const sources = findCopiedNames(execution, line).flatMap((name) => {
    const value = memory.variableAt(line.call, name, moment);
    const source = memory.rowsAt(value, moment)?.at(row);
    const fits = source !== change.row && memory.numbersAt(source, moment)?.at(column) === after;
    return source !== undefined && fits ? [source] : [];
  });
  const distinct = [...new Set(sources)];
  return distinct.length === 1 ? distinct[0] : undefined;
}

/** In `for row in grid: copy.append(row[:])`, the line copies from `row`, and so from `grid`. */
function findCopiedNames(execution: Execution, { file, statement }: TracedLine): string[] {
  const names = [...(statement.copies ?? [])];
  for (const loop of execution.ancestorsOf(file, statement)) {
    const feeds = loop.kind === 'for' && loop.assigns.some((name) => names.includes(name));
    if (feeds) names.push(...(loop.copies ?? []));
  }
  return names;
}

export function isGift({ before, after, isCopy }: CellChange): boolean {
  return !isCopy && before !== undefined && Math.abs(after) > Math.abs(before);
}

export function isLoss({ before, after, isCopy }: CellChange): boolean {
  return !isCopy && before !== undefined && Math.abs(after) < Math.abs(before);
}
