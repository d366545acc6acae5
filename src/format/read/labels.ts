// Decides whether a table's first row and first column are labels or cells. Numbers are labels only
// where the text marks them clearly, as pandas does with an empty corner. Where it only hints at
// that, the text is refused.
import type { Area } from '../../engine/grid';
import type { Delimited, Delimiter } from '../form';
import { columnOf, lineStart, type Span, textOf } from '../text';
import type { Cells } from './cells';
import { splitFields, type Line, splitNames, type Source } from './source';
import { startsLikeANumber } from './surroundings';

/** Delimited rows, before it is known which of their numbers are labels. */
export interface DelimitedRows {
  source: Source;
  delimiter: Delimiter;
  borders: boolean;
  /** Whether each row starts with a name. */
  named: boolean;
}

const ambiguityMessage = (part: string, labels: string, remedy: string) =>
  `${part} could be ${labels} or cells. Remove the labels, or else ${remedy}`;
const ROW_NUMBERS = ambiguityMessage(
  'This column',
  'row numbers',
  'head it like the other columns',
);
const COLUMN_NUMBERS = ambiguityMessage('This row', 'column numbers', 'remove the rule under it');
export const BOTH_NUMBERS = ambiguityMessage(
  'The first row and column',
  'labels',
  'fill in the corner',
);
const LIST_NUMBERS = 'This looks like a numbered list. Remove the labels before its rows';

/** A heading for a column of row numbers: `Row`, `#`, `index`, `Unnamed: 0`, `r/c`. */
const CALLS_THEM_ROWS =
  /^(#|rows?|r|index|idx|id|no\.?|nr\.?|line|zeile|ligne|fila|Unnamed: 0|row[ _]?(#|no\.?|num\w*|index|id)|(rows?|r|y|i) ?[\\/] ?\w+)$/i;
/**
 * Unlike names for columns, a title is written as a sentence (`Our example`), is numbered (`lab 2`)
 * or speaks of the grid (`my board`).
 */
const TITLE =
  /^\p{Lu}\S* +\p{Ll}|[^\p{L}\d_ ]| (\d+|\p{Lu})\b|\b([Gg]rid|[Bb]oard|[Mm]atrix|[Ss]tate|[Pp]osition|[Ee]xample|[Tt]est|[Cc]ase)/u;

/**
 * A column's name, such as `A`, `c0` or `Col B`. The first group is it without its number or
 * letter.
 */
const STEM = /^"?(?=\p{L})(\p{L}*?)[ _]?(\d+|(?<=^|[ _"])\p{L})"?$/u;

/**
 * Whether the first row is a header: `numbers` in `,0,1⏎0,2,0⏎1,0,3`, or `empty` for the blank
 * header of a Markdown table. Refuses a row that may be either, as in `,1,2⏎1,2,0⏎2,0,3`.
 */
export function classifyHeaderRow(
  { source, named }: DelimitedRows,
  { column: left, columns }: Area,
) {
  const { text, cells } = source;
  if (cells.rows < 2) return undefined;
  const right = Math.min(cells.widthOf(0), left + columns);
  const isShort = !cells.isEmpty(0) && cells.widthOf(1) === cells.widthOf(0) + 1;
  if (isShort || cells.isEmpty(left)) {
    const first = isShort ? 0 : left + 1;
    const [across, down] = [topRow(cells, first, right), columnFrom(cells, 1, left)];
    const [fromAcross, fromDown] = [findCountingStart(across), named ? 0 : findCountingStart(down)];
    const indentOf = (row: number) => columnOf(text, cells.startOf(cells.firstOf(row)));
    const hasCorner = !isShort || indentOf(0) > indentOf(1);
    if (hasCorner && fromAcross === 0 && fromDown === 0) return 'numbers';

    const [isWide, isTall] = [across.length > 1, down.length > 1];
    const bothCount = fromAcross !== undefined && fromDown !== undefined;
    // A text that leaves zeros empty would not write a 0 as a cell. So it is doubtful even if only
    // one side counts from 0, as in the sorted table `,0,1⏎5,2,0⏎3,0,3`.
    const oneCounts =
      (fromAcross === 0 && isWide && couldBeAnIndex(down)) ||
      (fromDown === 0 && isTall && couldBeAnIndex(across));
    const isDoubtful = isShort
      ? bothCount && (hasCorner || (isWide && isTall))
      : oneCounts || (bothCount && (isWide || isTall || named));
    if (isDoubtful) throw source.error(BOTH_NUMBERS, first);
  }
  if (!hasHeaderRule(source)) return undefined;
  const top = topRow(cells, left, right);
  if (findCountingStart(top) !== undefined) throw source.error(COLUMN_NUMBERS, left);
  return top.every(Number.isNaN) ? 'empty' : undefined;
}

/** Whether the first row has a rule under it that the second lacks, as in Markdown. */
function hasHeaderRule({ text, cells, rules, below }: Source): boolean {
  const [first, second] = [0, 1].map((row) => {
    const end = row + 1 < cells.rows ? cells.rowSpans.at(row + 1).start : below?.start;
    const rule = rules.within(cells.rowSpans.at(row).end, end).at(0);
    return rule && !/[`~]/.test(text[rule.start]) ? textOf(text, rule) : undefined;
  });
  if (first === undefined) return false;
  if (second !== undefined) return /[=═━]/.test(first) && !/[=═━]/.test(second);
  return cells.rows > 2 || /^[-: ]*\|[-:| ]*$/.test(first);
}

/**
 * Whether the first column of `area` is labels: `numbers` in `,A,B⏎0,2,0⏎1,0,3`, or `names` in
 * `,A,B⏎top,2,0`. Refuses a column that may be either, as in `Row,A,B⏎0,2,0⏎1,0,3`.
 */
export function classifyLabels(table: DelimitedRows, area: Area): Delimited['labels'] {
  const { source, delimiter, named } = table;
  const { text, cells, below } = source;
  if (named) return 'names';
  if (area.columns < 2) return undefined;
  const first = cells.firstOf(area.row) + area.column;
  const end = source.cellAt(first + area.columns - 1, delimiter).end;
  // pandas prints a single column with its row numbers, no header, and its type below.
  const isTyped = below && /^(Name: .*, )?dtype: \w+$/.test(textOf(text, below));
  const row = { start: cells.startOf(first), end };
  const evidence = isTyped
    ? 'corner'
    : (findLabelEvidence(table, row, area) ?? findLabelEvidenceInComment(table, row, area));
  const hasFullStop = (cell: number) => text[source.cellAt(cell, delimiter).end - 1] === '.';
  if (!evidence && !hasFullStop(first)) return undefined;

  const down = columnFrom(cells, area.row, area.column);
  const from = findCountingStart(down);
  // A numbered list is `1. 2 0`, unlike NumPy's `1. 2. 0.`. Markdown lets every item be number 1.
  const isList = down.every((number, row) => {
    const cell = cells.firstOf(area.row + row) + area.column;
    return (from !== undefined || number === 1) && hasFullStop(cell) && !hasFullStop(cell + 1);
  });
  if (isList) throw source.error(LIST_NUMBERS, first);
  if (from === 0 && (evidence === 'corner' || evidence === 'aligned')) return 'numbers';
  const counts = from !== undefined && (area.rows > 1 || evidence !== 'aligned');
  if (evidence && (counts || (evidence === 'corner' && couldBeAnIndex(down)))) {
    throw source.error(ROW_NUMBERS, first);
  }
  return undefined;
}

/**
 * How strongly the line above the rows suggests that their first column is labels:
 * - `corner`: it plainly leaves that column without a name, as `,A,B` does above `0,2,0`.
 * - `aligned`: it is one name short, indented, and ends where the row ends, as pandas prints it.
 * - `hint`: it may be a header or a title, as `left right` above three columns, or `Row,A,B`.
 */
type LabelEvidence = 'corner' | 'aligned' | 'hint';

function findLabelEvidence(
  { source, delimiter }: DelimitedRows,
  row: Span,
  area: Omit<Area, 'row'>,
): LabelEvidence | undefined {
  const { text, above } = source;
  const { column, columns, rows } = area;
  if (!above) return undefined;
  const names = splitNames(text, above, delimiter).slice(column);
  while (names.at(-1) === '') names.pop();
  const isFull = names.length === columns;
  if (CALLS_THEM_ROWS.test(names[0]) && (isFull || names.length === 1 || /^col/i.test(names[1]))) {
    return 'hint';
  }
  if (names.length >= columns && names[0] === '' && names.slice(1).every(Boolean)) {
    return isFull ? 'corner' : 'hint';
  }

  const isIndented = delimiter === ' ' && columnOf(text, above.start) > columnOf(text, row.start);
  const isAligned = isIndented && columnOf(text, above.end) === columnOf(text, row.end);
  if (names.length !== columns - 1) return isAligned && names.length > columns ? 'hint' : undefined;
  if (isIndented && areColumnNames(names)) return 'corner';
  if (isAligned) return 'aligned';
  // R's `write.table` quotes the names and leaves out the corner: `"a" "b"` above `"1" 2 0`.
  const isQuoted = text[above.start] === '"';
  if (names.length === 1) return isQuoted && text[row.start] === '"' ? 'hint' : undefined;
  const areNames = isQuoted || areColumnNames(names) || (rows > 1 && !TITLE.test(names.join(' ')));
  return areNames ? 'hint' : undefined;
}

/** A header that begins with a hash passes for a comment: `#⇥A⇥B`, `# row,left,right`. */
function findLabelEvidenceInComment(
  { source, delimiter }: DelimitedRows,
  row: Span,
  { columns }: Area,
) {
  const { text, comments } = source;
  const count = comments.countBefore(row.start);
  if (count === 0) return undefined;
  const isHeader = (separator: Delimiter): boolean => {
    const fields = splitNames(text, comments.at(count - 1), separator);
    // Among spaces, the hash of `# row A B` is a field of its own.
    if (separator === ' ' && fields.length === columns + 1) fields.shift();
    if (fields.length !== columns) return false;
    const [corner, ...names] = fields;
    if (!CALLS_THEM_ROWS.test(corner.replace(/^# ?(?=\w)|"$/, ''))) return false;
    if (separator !== ' ') return true;
    // Any comment has spaces between its words, so those must look like the names of columns.
    return (
      names.length > 1 &&
      (areColumnNames(names) || findCountingStart(names.map(Number)) !== undefined)
    );
  };
  return isHeader(delimiter) || isHeader(' ') ? 'hint' : undefined;
}

/** `A B C`, or `c0 c1 c2`: no title looks like that. */
function areColumnNames(names: string[]): boolean {
  const stems = names.map((name) => STEM.exec(name)?.[1]);
  return stems.every((stem) => stem !== undefined && stem === stems[0]);
}

/**
 * Whether a line is the first row with a name, such as `top,2,0` under the empty corner of `,A,B`.
 */
export function isFirstNamedRow(table: DelimitedRows, line: Line): boolean {
  const { text, cells } = table.source;
  if (cells.rows > 1 || startsLikeANumber(text, line)) return false;
  const fields = splitFields(text, line, table.delimiter);
  if (cells.rows === 0) {
    const columns = fields.findLastIndex(({ start, end }) => start < end) + 1;
    if (!line.hasNumbers || columns < 2) return false;
    const evidence = findLabelEvidence(table, line, { column: 0, columns, rows: 1 });
    return evidence === 'corner' || evidence === 'aligned';
  }
  if (!line.hasNumbers && !areColumnNames([textOf(text, fields[0] ?? line)])) return false;
  const corner = Number(cells.isEmpty(0));
  const isIndented = columnOf(text, cells.startOf(0)) > columnOf(text, line.start) + 1;
  const from = findCountingStart(topRow(cells, corner, cells.count));
  const isMarked = corner === 1 ? from !== undefined : isIndented && from === 0;
  return isMarked && fields.length === cells.count - corner + 1;
}

/**
 * The names in a line, if it has one for each column of `area`, as `A,B` has above `2,0`. Any other
 * line is a title.
 */
export function findColumnNames(table: DelimitedRows, line: Line, area: Area, hasLabels: boolean) {
  const { source, delimiter, borders } = table;
  const { text, cells } = source;
  const fields = splitFields(text, line, delimiter).slice(area.column);
  const names = fields.splice(0, area.columns);
  if (hasLabels && names.length === area.columns - 1) {
    const labelEnd = columnOf(text, source.cellAt(cells.firstOf(area.row), delimiter).end);
    const corner = Math.min(lineStart(text, line.start) + labelEnd, names[0].start);
    names.unshift({ start: corner, end: corner });
  }
  const words = names.slice(Number(hasLabels)).map((name) => textOf(text, name));
  const fits =
    names.length === area.columns &&
    (line !== source.above || fields.length < 2) &&
    fields.every(({ start, end }) => start === end) &&
    (borders ? line.bordered : !words.some((word) => /^(""|sep=)?$/.test(word))) &&
    (delimiter !== ' ' || hasLabels || (words.length > 1 && areColumnNames(words)));
  return fits ? names : undefined;
}

/** In a series of cells, an empty one is NaN. */
const numberIn = (cells: Cells, cell: number) => (cells.isEmpty(cell) ? NaN : cells.values[cell]);
const topRow = (cells: Cells, from: number, to: number) =>
  Array.from({ length: to - from }, (_, index) => numberIn(cells, from + index));
const columnFrom = (cells: Cells, top: number, at: number) =>
  Array.from({ length: cells.rows - top }, (_, i) => numberIn(cells, cells.firstOf(top + i) + at));

/** What a series counts up from, if that is 0 or 1. It is 1 for 1, 2, 3, and undefined for 2, 3. */
function findCountingStart(series: number[]): number | undefined {
  const [first] = series;
  const counts = (first === 0 || first === 1) && series.every((next, at) => next === first + at);
  return counts ? first : undefined;
}

/** Whether these could be the numbers of rows that were sorted or filtered, such as 5, 0, 3. */
function couldBeAnIndex(series: number[]): boolean {
  const numbers = series.filter((number) => !Number.isNaN(number));
  const areDistinct = new Set(numbers).size === numbers.length;
  return numbers.length > 1 && areDistinct && numbers.every((number) => number >= 0);
}
