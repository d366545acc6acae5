// Reads grids with one row to a line, whose cells are separated by spaces, tabs, commas, semicolons
// or bars.
import type { Area } from '../../engine/grid';
import type { Job } from '../../engine/job';
import { explainUnexpected } from '../error';
import { findGroupedNumber } from '../number';
import type { Delimited, Header, Rule } from '../form';
import { lineStart, matchesIn, nextLine, type Span, textOf } from '../text';
import { thousandsError } from './cells';
import { refuseSetOffColumn } from './first-column';
import {
  classifyHeaderRow,
  classifyLabels,
  findColumnNames,
  isFirstNamedRow,
  type DelimitedRows,
} from './labels';
import { splitFields, type Line, type Source } from './source';
import { EMPTY_ROW, type FoundRows, readRows, refuseRaggedRows } from './rows';
import { refuseErrorCells, refuseThousandsPoints } from './spreadsheet';
import { BARS, type Scanner, Token, classifyCharacter } from './tokens';

const NAMES = { ' ': 'spaces', '\t': 'tabs', ',': 'commas', ';': 'semicolons', '|': 'bars' };
const EMPTY_COLUMN =
  'This empty column could be a column of zeros or a gap. Fill it in or remove it';

/** In `2,0;` the comma may separate two cells, as in MATLAB, or be a decimal one. */
const ENDED_BY_SEMICOLON = /^[^;]*\d(, ?| +)-?(0|[1-9]\d*) ?;$/;

/** Reads the rows if `line` is the first. The prose above it ends at `from`. */
export function* readDelimited(
  source: Source,
  line: Line,
  from: number,
): Job<FoundRows | undefined> {
  const { text, above } = source;
  const { delimiter } = line;
  const table = { source, delimiter, borders: line.bordered && delimiter === '|', named: false };
  if (line.kind === 'text' && !isFirstNamedRow(table, line)) return undefined;
  // Excel names its separator in a first line.
  const isDeclared = above !== undefined && textOf(text, above) === 'sep=;';
  if (delimiter === ';' && !isDeclared && ENDED_BY_SEMICOLON.test(textOf(text, line))) {
    const cause = 'This semicolon could end a row or part two cells. Remove those that end rows';
    throw source.error(cause, { start: line.end - 1, end: line.end });
  }
  const { next, emptyRow } = yield* readRows(source, from, (at) => readLine(table, at), delimiter);
  if (source.cells.rows === 0) return undefined;
  const lines = { start: from, end: next };
  return { rowSyntax: delimiter, next, describe: () => describe(table, lines, emptyRow) };
}

function readLine(table: DelimitedRows, offset: number): number | undefined {
  const { source, delimiter, named } = table;
  const { text, cells } = source;
  const start = offset === 0 ? lineStart(text, 0) : offset;
  // Prose below named rows starts with a word too, so those must be as wide as the last.
  const width = named ? cells.widthOf(cells.rows - 1) : undefined;
  // Most lines are just one more row, so try that before classifying the line.
  const scanner = source.scan(start, delimiter);
  if (readRow(table, scanner, width)) return scanner.end;

  const line = source.lineAt(start);
  if (line.kind === 'text' && line.delimiter === delimiter) {
    const fields = splitFields(text, line, delimiter);
    if (named ? fields.length !== width : !isFirstNamedRow(table, line)) return undefined;
    table.named = true;
  } else if (line.kind !== 'numbers' || named) return undefined;
  // Rows separated by tabs may be mixed with rows separated by spaces: `2⇥0` and then `0 3`.
  const like = /[ \t]{2}/.test(delimiter + line.delimiter) ? line.delimiter : delimiter;
  if (readRow({ ...table, delimiter: like }, scanner.seek(start))) return scanner.end;
  if (table.named) throw source.error(explainUnexpected('number', text, scanner), scanner);
  const grouped = findGroupedNumber(text, scanner);
  if (grouped) throw thousandsError(text, grouped);
  throw source.error(`The cells are separated by ${NAMES[delimiter]}, but not here`, scanner);
}

/** Adds the line ahead if it is a row. If it is not, the scanner stops on what does not fit. */
function readRow(table: DelimitedRows, scanner: Scanner, width?: number): boolean {
  const { source, delimiter, borders, named } = table;
  const { text, cells } = source;
  const { count, empties } = cells;
  const start = scanner.end;
  const separatorToken = classifyCharacter(delimiter);
  const separator = delimiter.charCodeAt(0);
  let filled = false; // Whether the current field has its number yet.
  let previous = Token.LineEnd;
  let token: Token;
  for (; ; previous = token) {
    const isName = named && cells.count === count;
    const { end } = scanner;
    const isOpen =
      !isName &&
      (separatorToken === Token.Bar || previous !== Token.Bar) &&
      (separatorToken === Token.Space || !filled);
    if (isOpen && scanner.seek(cells.addPlainNumbers(end, separator)).end > end) {
      filled = true;
      previous = Token.Number;
    }
    do token = scanner.next();
    while (token === Token.Tab && separatorToken !== Token.Tab);
    // In `| 2 0 |` bars do not separate the cells, so a bar after a cell is the right border.
    if (previous === Token.Bar && separatorToken !== Token.Bar && cells.count > count) break;
    if (token === Token.Bar && (previous === Token.LineEnd || separatorToken !== Token.Bar)) {
      continue;
    }
    if (token === separatorToken && !isName) {
      if (!filled) cells.add(0, ~scanner.start);
    } else if (token === Token.Word && isName) {
      cells.add(0, scanner.takeName(delimiter).start);
    } else if (token === Token.Number && !isName && (!filled || separatorToken === Token.Space)) {
      cells.addNumber(scanner.numeral, scanner.start);
    } else break;
    filled = token !== separatorToken;
  }

  let end = scanner.start;
  if (!filled && previous !== Token.Bar) cells.add(0, ~end);
  else while (text[end - 1] === ' ') end--;
  const added = cells.count - count;
  const hasCells = added > (borders && previous !== Token.LineEnd ? 0 : cells.empties - empties);
  const isRow = token === Token.LineEnd && hasCells && added === (width ?? added);
  if (isRow) cells.endRow(start, end);
  else cells.truncate(cells.rows);
  return isRow;
}

/** Tells the grid from its header, labels and padding. */
function describe(
  table: DelimitedRows,
  lines: Span,
  emptyRow?: Line,
): ReturnType<FoundRows['describe']> {
  const { source, delimiter, borders } = table;
  const { text, cells } = source;
  const all = cells.areaFrom(0, borders);
  const body = { ...all, row: 1, rows: all.rows - 1 };
  const headerRow = classifyHeaderRow(table, all);
  // pandas prints `  0 1` above `0 2 0`. Such a header is a cell short, but is not a ragged row.
  const measured = headerRow === 'numbers' && !cells.isEmpty(0) ? body : all;
  refuseErrorCells(source, delimiter, measured, lines);
  refuseRaggedRows(source, measured);
  const whole = headerRow ? body : all;
  const labels = headerRow === 'numbers' && !table.named ? 'numbers' : classifyLabels(table, whole);
  if (!labels) refuseSetOffColumn(table, whole);
  const area = labels ? { ...whole, column: whole.column + 1, columns: whole.columns - 1 } : whole;
  let numbers = cells.count - cells.empties;
  for (let cell = 0; cell < cells.firstOf(whole.row); cell++) if (!cells.isEmpty(cell)) numbers--;
  const hasEmptyCells = numbers < whole.rows * whole.columns;
  if (hasEmptyCells && !borders) refuseAmbiguousGaps(source, measured, emptyRow);
  refuseThousandsPoints(source, delimiter, area);

  const line = headerRow ? source.lineAt(cells.rowSpans.at(0).start) : source.above;
  let header: Header | undefined;
  if (line) {
    const names = findColumnNames(table, line, whole, labels !== undefined);
    if (names) header = { ...line, kind: headerRow ?? 'names', names };
  }
  function* rulesIn(start: number, end: number): Generator<Rule, undefined> {
    for (const span of source.rules.within(start, end)) {
      const rule = parseRule(text, span, whole.columns, borders);
      if (rule) yield rule;
    }
  }
  const start = lineStart(text, (header ?? cells.rowSpans.at(0)).start);
  const { end } = cells.rowSpans.at(cells.rows - 1);
  const lineAbove = lineStart(text, start - (text.endsWith('\r\n', start) ? 2 : 1));
  const extent = {
    start: rulesIn(lineAbove, start).next().value ? lineAbove : start,
    end: rulesIn(end, nextLine(text, nextLine(text, end))).next().value?.end ?? end,
  };
  const rules = () => rulesIn(extent.start, extent.end);
  const form: Delimited = { kind: 'delimited', delimiter, borders, header, labels, extent, rules };
  return { form, area, hasEmptyCells };
}

/**
 * Where empty cells stand for zeros, a wholly empty row or column might be zeros too, or only a
 * gap. An example is the middle column of `2,,1⏎,,3`.
 */
function refuseAmbiguousGaps(source: Source, area: Area, emptyRow?: Line): void {
  const { cells } = source;
  const { row: top, column: left, columns: right } = area;
  if (emptyRow) throw source.error(EMPTY_ROW, emptyRow);
  if (left > 0) throw source.error(EMPTY_COLUMN, cells.firstOf(top));
  for (let row = top; row < cells.rows; row++) {
    if (cells.widthOf(row) > right) throw source.error(EMPTY_COLUMN, cells.firstOf(row) + right);
  }
  for (let column = 0; column < right; column++) {
    let row = top;
    while (row < cells.rows && cells.isEmpty(cells.firstOf(row) + column)) row++;
    if (row === cells.rows) throw source.error(EMPTY_COLUMN, cells.firstOf(top) + column);
  }
}

const JUNCTION = new RegExp(`[+${BARS}\\u250c-\\u254b\\u2552-\\u2570]`);
const BETWEEN_JUNCTIONS = /[-=:_─━═—– ]+/g;
const [LEFT_JUNCTIONS, INNER_JUNCTIONS] = ['┌├└╭╰┏┣┗╔╠╚╒╞╘', '┬┼┴┬┴┳╋┻╦╬╩╤╪╧'];

/**
 * Splits a horizontal line into strokes, if it belongs to the table: `+---+---+` over two columns
 * does, but the `=====` under a title does not.
 */
function parseRule(text: string, span: Span, columns: number, borders: boolean): Rule | undefined {
  const content = textOf(text, span);
  if (/[`~*]/.test(content)) return undefined;
  const side = JUNCTION.exec(content)?.[0];
  const strokes = matchesIn(text, span, side ? BETWEEN_JUNCTIONS : /\S+/g);
  if (side && strokes.length === columns) {
    const junction = INNER_JUNCTIONS.charAt(LEFT_JUNCTIONS.indexOf(side)) || side;
    return { ...span, strokes, junction };
  }
  const follows = strokes.length === 1 ? borders : strokes.length === columns;
  return follows ? { ...span, strokes } : undefined;
}
