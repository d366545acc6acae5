import type { Area } from '../../engine/grid';
import type { Cells } from '../cells';
import type { Delimited, Delimiter, Header } from '../syntax';
import { columnOf, lineStart, type Span, textOf } from '../text';
import { fieldsOf, type Line, type Page, unquoted } from './lines';
import { areaOf } from './shape';
import { startsLikeANumber } from './surroundings';

/** Delimited rows, before it is known which of their numbers are labels. */
export interface Table {
  page: Page;
  delimiter: Delimiter;
  borders: boolean;
  /** Whether each row starts with a name. */
  named: boolean;
  /** The nearest lines of text. */
  above?: Line;
  below?: Line;
}

const ROW_NUMBERS =
  'This column could be row numbers or cells. Remove it if it is labels, or else head it like the other columns';
const COLUMN_NUMBERS =
  'This row could be column numbers or cells. Remove it if it is labels, or else remove the rule under it';
const BOTH_NUMBERS =
  'The first row and column could be labels or cells. Remove them if they are labels, or else fill in the corner';
const LIST_NUMBERS = 'This looks like a numbered list. Remove the labels before its rows';

const CALLS_THEM_ROWS =
  /^(#|rows?|r|index|idx|id|no\.?|nr\.?|line|zeile|ligne|fila|Unnamed: 0|row[ _]?(#|no\.?|num\w*|index|id)|(rows?|r|y|i) ?[\\/] ?\w+)$/i;

/** What the first row of numbers is, if it is no row of the grid. Refuses one that may be either. */
export function headerRowOf(table: Table): 'numbers' | 'empty' | undefined {
  const { page, named, borders } = table;
  const { text, cells } = page;
  if (cells.rows < 2) return undefined;
  const { column, columns } = areaOf(cells, 0, borders);
  const width = Math.min(cells.widthOf(0), column + columns);
  const isShort = !cells.isEmpty(0) && cells.widthOf(1) === cells.widthOf(0) + 1;
  const top = (from: number): Series => ({ length: width - from, cellAt: (index) => from + index });

  if (isShort || cells.isEmpty(column)) {
    const across = top(isShort ? 0 : column + 1);
    const down = columnFrom(cells, 1, column);
    const [first, firstDown] = [countOf(cells, across), named ? 0 : countOf(cells, down)];
    const indentOf = (row: number) => columnOf(text, cells.spanOf(cells.firstOf(row)).start);
    const hasCorner = !isShort || indentOf(0) > indentOf(1);
    if (hasCorner && first === 0 && firstDown === 0) return 'numbers';

    const [isWide, isTall] = [across.length > 1, down.length > 1];
    const bothCount = first !== undefined && firstDown !== undefined;
    // Whoever leaves zeros empty writes none, so one line that counts from 0 is suspect too.
    const oneCounts =
      (first === 0 && isWide && couldBeAnIndex(cells, down)) ||
      (firstDown === 0 && isTall && couldBeAnIndex(cells, across));
    const isDoubtful = isShort
      ? bothCount && (hasCorner || (isWide && isTall))
      : oneCounts || (bothCount && (isWide || isTall || named));
    if (isDoubtful) throw cells.errorAt(BOTH_NUMBERS, across.cellAt(0));
  }
  if (!hasHeaderRule(table)) return undefined;
  if (countOf(cells, top(column)) !== undefined) throw cells.errorAt(COLUMN_NUMBERS, column);
  return numbersOf(cells, top(0)).length === 0 ? 'empty' : undefined;
}

/** Whether the first row has a rule under it that the second lacks, as in Markdown. */
function hasHeaderRule({ page: { text, cells, rules }, below }: Table): boolean {
  const ruleAfter = (row: number) => {
    const end = row + 1 < cells.rows ? cells.rowSpans.at(row + 1).start : below?.start;
    const rule = rules.within(cells.rowSpans.at(row).end, end).next().value;
    return rule && !/[`~]/.test(text[rule.start]) ? textOf(text, rule) : undefined;
  };
  const [first, second] = [ruleAfter(0), ruleAfter(1)];
  if (first === undefined) return false;
  if (second !== undefined) return /[=═━]/.test(first) && !/[=═━]/.test(second);
  return cells.rows > 2 || /^[-: ]*\|[-:| ]*$/.test(first);
}

/** What the first column of `area` is, if it is no column of the grid. Refuses one that may be either. */
export function labelsOf(table: Table, area: Area): Delimited['labels'] {
  const { page, delimiter, named, above, below } = table;
  const { text, cells } = page;
  if (named) return 'names';
  if (area.columns < 2) return undefined;
  const first = cells.firstOf(area.row) + area.column;
  const firstColumn = columnFrom(cells, area.row, area.column);
  const down = countOf(cells, firstColumn);
  if (isNumberedList(cells, area, down !== undefined)) throw cells.errorAt(LIST_NUMBERS, first);

  // pandas prints a single column with its row numbers, no header, and its type below.
  const isTyped = below && /^(Name: .*, )?dtype: \w+$/.test(textOf(text, below));
  const row = { start: cells.spanOf(first).start, end: cells.spanOf(first + area.columns - 1).end };
  const mark = isTyped ? 'corner' : above && markOf(text, above, row, delimiter, area);
  if (down === 0 && (mark === 'corner' || mark === 'aligned')) return 'numbers';
  const counts = down === 0 || (down === 1 && (area.rows > 1 || mark !== 'aligned'));
  if (mark && (counts || (mark === 'corner' && couldBeAnIndex(cells, firstColumn)))) {
    throw cells.errorAt(ROW_NUMBERS, first);
  }
  return undefined;
}

/**
 * How a line of words sets the first column apart. It plainly leaves a `corner` above it, or is
 * `aligned` as if it did, or gives a `hint` and might be a title.
 */
function markOf(
  text: string,
  header: Line,
  row: Span,
  delimiter: Delimiter,
  { column, columns }: Pick<Area, 'column' | 'columns'>,
): 'corner' | 'aligned' | 'hint' | undefined {
  const fields = fieldsOf(text, header, delimiter).slice(column);
  const names = fields.map((field) => unquoted(text, field));
  while (names.at(-1) === '') names.pop();
  const isFull = names.length === columns;
  if (CALLS_THEM_ROWS.test(names[0]) && (isFull || names.length === 1 || /^col/i.test(names[1]))) {
    return 'hint';
  }
  if (names.length >= columns && names[0] === '' && names.slice(1).every(Boolean)) {
    return isFull ? 'corner' : 'hint';
  }

  const isIndented = delimiter === ' ' && columnOf(text, header.start) > columnOf(text, row.start);
  const isAligned = isIndented && columnOf(text, header.end) === columnOf(text, row.end);
  if (names.length !== columns - 1) return isAligned && names.length > columns ? 'hint' : undefined;
  if (isIndented && areColumnNames(names)) return 'corner';
  if (isAligned) return 'aligned';
  if (names.length === 1) {
    return text[header.start] === '"' && text[row.start - 1] === '"' ? 'hint' : undefined;
  }
  const areWords =
    delimiter === ' ' ? isIndented || text[header.start] === '"' : !/ /.test(names.join(''));
  return areColumnNames(names) || (areWords && text[header.end - 1] !== ':') ? 'hint' : undefined;
}

/** `A B C`, or `c0 c1 c2`: no title looks like that. */
function areColumnNames(names: string[]): boolean {
  const stems = names.map(
    (name) => /^(?=\p{L})(\p{L}*?)[ _]?(\d+|(?<=^|[ _])\p{L})$/u.exec(name)?.[1],
  );
  return stems.every((stem) => stem !== undefined && stem === stems[0]);
}

/** `1. 2 0`, unlike NumPy's `1. 2. 0.`. Markdown lets every item be number 1. */
function isNumberedList(cells: Cells, { row: top, column }: Area, counts: boolean): boolean {
  for (let row = top; row < cells.rows; row++) {
    const cell = cells.firstOf(row) + column;
    if (!cells.textOf(cell).endsWith('.') || cells.textOf(cell + 1).endsWith('.')) return false;
    if (!counts && cells.values[cell] !== 1) return false;
  }
  return true;
}

/** Whether a line of text is meant as a row with a name, which needs an empty corner above it. */
export function isNamedRow({ page, delimiter, named, above }: Table, line: Line): boolean {
  const { text, cells } = page;
  if (line.delimiter !== delimiter || (!named && cells.rows > 1)) return false;
  if (!named && startsLikeANumber(text, line)) return false;
  const fields = fieldsOf(text, line, delimiter);
  if (named) return fields.length === cells.widthOf(cells.rows - 1);
  if (!line.hasNumbers && !areColumnNames([textOf(text, fields[0] ?? line)])) return false;
  if (cells.rows === 0) {
    const columns = fields.findLastIndex(({ start, end }) => start < end) + 1;
    const mark =
      above && line.hasNumbers && markOf(text, above, line, delimiter, { column: 0, columns });
    return columns > 1 && (mark === 'corner' || mark === 'aligned');
  }
  const corner = Number(cells.isEmpty(0));
  const isIndented = columnOf(text, cells.spanOf(0).start) > columnOf(text, line.start) + 1;
  const first = countOf(cells, { length: cells.count - corner, cellAt: (index) => corner + index });
  const isMarked = corner === 1 ? first !== undefined : isIndented && first === 0;
  return isMarked && fields.length === cells.count - corner + 1;
}

/** A line is the header if it has a name for each column of `area`; otherwise it is a title. */
export function headerOf(
  { page, delimiter, borders }: Table,
  line: Line,
  kind: Header['kind'],
  area: Area,
  hasLabels: boolean,
): Header | undefined {
  const { text, cells } = page;
  const fields = fieldsOf(text, line, delimiter);
  const names = fields.slice(area.column, area.column + area.columns);
  if (hasLabels && names.length === area.columns - 1) {
    const labelEnd = columnOf(text, cells.spanOf(cells.firstOf(area.row)).end);
    const corner = Math.min(lineStart(text, line.start) + labelEnd, names[0].start);
    names.unshift({ start: corner, end: corner });
  }
  const words = names.slice(Number(hasLabels)).map((name) => unquoted(text, name));
  const rest = fields.slice(area.column + area.columns);
  const fits =
    names.length === area.columns &&
    (kind === 'numbers' || rest.length < 2) &&
    rest.every(({ start, end }) => start === end) &&
    (borders ? line.bordered : words.every((word) => word !== '' && word !== 'sep=')) &&
    (delimiter !== ' ' || hasLabels || (words.length > 1 && areColumnNames(words)));
  return fits ? { start: line.start, end: line.end, kind, names } : undefined;
}

/** Some cells of one row or column. */
interface Series {
  length: number;
  cellAt: (index: number) => number;
}

function columnFrom(cells: Cells, top: number, column: number): Series {
  return { length: cells.rows - top, cellAt: (index) => cells.firstOf(top + index) + column };
}

/** What some cells count up from, if that is 0 or 1. */
function countOf(cells: Cells, { length, cellAt }: Series): 0 | 1 | undefined {
  const first = cells.values[cellAt(0)];
  if (length <= 0 || (first !== 0 && first !== 1)) return undefined;
  for (let index = 0; index < length; index++) {
    const cell = cellAt(index);
    if (cells.isEmpty(cell) || cells.values[cell] !== first + index) return undefined;
  }
  return first;
}

/** Rows that were filtered or sorted keep their numbers, which no longer count. */
function couldBeAnIndex(cells: Cells, series: Series): boolean {
  const numbers = numbersOf(cells, series);
  const areDistinct = new Set(numbers).size === numbers.length;
  return numbers.length > 1 && areDistinct && numbers.every((number) => number >= 0);
}

function numbersOf(cells: Cells, { length, cellAt }: Series): number[] {
  const all = Array.from({ length }, (_, index) => cellAt(index));
  return all.filter((cell) => !cells.isEmpty(cell)).map((cell) => cells.values[cell]);
}
