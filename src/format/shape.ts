import { MAX_CELLS, type Size } from '../engine/grid';
import { counted } from '../engine/words';
import { GridSyntaxError } from './error';
import { EMPTY_ROW, type Found } from './find';
import { countsAcross, countsDown, leavesCornerEmpty } from './labels';
import { TOO_MANY_CELLS } from './limits';
import { surveyLine } from './line';
import { Scanner } from './scanner';
import type { Table } from './table';
import { columnOf, textOf } from './text';

/** Where the grid lies in a table, once labels and padding are set aside. */
export interface Shape extends Size {
  /** 1 if the table's first row is column labels. */
  top: number;
  left: number;
  /** Whether the column before `left` numbers or names the rows. */
  labelled: boolean;
  hasEmptyCells: boolean;
}

const EMPTY_COLUMN =
  'This empty column could be a column of zeros or a gap. Fill it in or remove it';

export function shapeOf(found: Found): Shape {
  const { table } = found;
  const printed = hasPrintedLabels(found);
  const { left, right, empties } = extentOf(table, printed ? 1 : 0);
  refuseRaggedRows(table, printed ? 1 : 0, right);

  const saved = !printed && hasSavedLabels(found, left, right);
  const top = printed || saved ? 1 : 0;
  const labelled =
    top === 1 || found.named || isPrintedSeries(found) || hasLabelsUnderHeader(found);
  const hasEmptyCells = empties > (saved ? 1 : 0);
  if (hasEmptyCells) refuseAmbiguity(found, printed ? 1 : 0, left, right);

  const first = labelled ? left + 1 : left;
  const shape = { top, left: first, rows: table.rows - top, columns: right - first };
  if (shape.rows * shape.columns > MAX_CELLS) {
    throw errorAtCell(TOO_MANY_CELLS, table, table.cells - 1);
  }
  return { ...shape, labelled, hasEmptyCells };
}

/** The columns that hold numbers, and how many empty cells there are within them. */
function extentOf(table: Table, top: number) {
  let left = Infinity;
  let right = 0;
  for (let row = top; row < table.rows; row++) {
    const first = table.firstOf(row);
    let from = 0;
    let to = table.widthOf(row);
    while (table.isEmpty(first + from)) from++;
    while (table.isEmpty(first + to - 1)) to--;
    left = Math.min(left, from);
    right = Math.max(right, to);
  }
  const numbers = table.cells - table.empties - table.firstOf(top);
  return { left, right, empties: (table.rows - top) * (right - left) - numbers };
}

/** Rows may differ only in delimiters at their ends, past the last column of numbers. */
function refuseRaggedRows(table: Table, top: number, right: number): void {
  let row = top;
  while (row < table.rows && table.widthOf(row) >= right) row++;
  if (row === table.rows) return;

  // The width that most rows have is the intended one, even if the first row has another.
  const tally = new Map<number, number>();
  for (row = top; row < table.rows; row++) {
    tally.set(table.widthOf(row), (tally.get(table.widthOf(row)) ?? 0) + 1);
  }
  const [usual] = [...tally].reduce((best, entry) => (entry[1] > best[1] ? entry : best));
  for (row = top; table.widthOf(row) === usual;) row++;
  const width = table.widthOf(row);
  const fault =
    width < usual
      ? `${counted(usual - width, 'cell')} short`
      : `${counted(width - usual, 'cell')} too long`;
  const cause = `This row is ${fault}: it has ${width}, where other rows have ${usual}`;
  throw errorAtCell(cause, table, table.firstOf(row) + Math.min(width - 1, usual));
}

/** Once empty cells stand for zeros, a wholly empty row or column might be zeros too. */
function refuseAmbiguity(
  { table, emptyRow }: Found,
  top: number,
  left: number,
  right: number,
): void {
  if (emptyRow) throw new GridSyntaxError(EMPTY_ROW, table.text, emptyRow);
  if (left > 0) throw errorAtCell(EMPTY_COLUMN, table, table.firstOf(top));
  for (let row = top; row < table.rows; row++) {
    if (table.widthOf(row) > right) {
      throw errorAtCell(EMPTY_COLUMN, table, table.firstOf(row) + right);
    }
  }
  for (let column = left; column < right; column++) {
    let row = top;
    while (row < table.rows && table.isEmpty(table.firstOf(row) + column)) row++;
    if (row === table.rows) throw errorAtCell(EMPTY_COLUMN, table, table.firstOf(top) + column);
  }
}

/** As pandas prints them: the corner is only indentation, so the first row is one cell short. */
function hasPrintedLabels({ table, layout, named }: Found): boolean {
  if (layout !== 'lines' || table.rows < 2 || table.widthOf(1) !== table.widthOf(0) + 1) {
    return false;
  }
  const indentOf = (row: number) => columnOf(table.text, table.offsetOf(table.firstOf(row)));
  if (indentOf(0) <= indentOf(1) || !countsAcross(table, 0, table.widthOf(0))) return false;
  return named || countsDown(table, 1, 0, 0);
}

function hasSavedLabels({ table, named }: Found, left: number, right: number): boolean {
  if (table.rows < 2 || !table.isEmpty(left) || !countsAcross(table, left + 1, right)) return false;
  return named || countsDown(table, 1, left, 0);
}

/** pandas prints a single column with its row numbers, no header, and its type below. */
function isPrintedSeries({ table, below }: Found): boolean {
  const typed = below && /^(Name: .*, )?dtype: \w+$/.test(textOf(table.text, below));
  return typed === true && table.widthOf(0) > 1 && countsDown(table, 0, 0, 0);
}

/** Row numbers under a header of words that leaves their column unnamed. */
function hasLabelsUnderHeader({ table, above, layout, body }: Found): boolean {
  if (!above || layout !== 'lines') return false;
  const fromOne = table.rows > 1 && countsDown(table, 0, 0, 1);
  if (!fromOne && !countsDown(table, 0, 0, 0)) return false;
  if (!leavesCornerEmpty(table.text, above, surveyLine(new Scanner(table.text), body.start))) {
    return false;
  }
  if (!fromOne) return true;
  const cause = 'This column could be row numbers or cells. Remove it, or name it in the header';
  throw errorAtCell(cause, table, 0);
}

function errorAtCell(cause: string, table: Table, cell: number): GridSyntaxError {
  return new GridSyntaxError(cause, table.text, table.tokenOf(cell));
}
