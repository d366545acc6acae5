import type { Area } from '../../engine/grid';
import { thousandsError } from '../cells';
import { whyNot } from '../error';
import { endsThousands } from '../number';
import type { Delimited, Delimiter, Rule } from '../syntax';
import { lineStart, nextLine, type Span, textOf } from '../text';
import { type Block, readRows } from './blocks';
import { headerOf, headerRowOf, isNamedRow, labelsOf, type Table } from './labels';
import { type Line, matchesIn, type Page } from './lines';
import { areaOf, refuseAmbiguousGaps, refuseRaggedRows } from './shape';
import { refuseErrorCells, refuseThousandsPoints } from './spreadsheet';
import type { Found } from './surroundings';
import { BARS, type Scanner, Token, tokenOf } from './tokens';

const NAMES = { ' ': 'spaces', '\t': 'tabs', ',': 'commas', ';': 'semicolons', '|': 'bars' };

/** In `2,0;` the comma may part two cells, as in MATLAB, or be a decimal one. */
const ENDED_BY_SEMICOLON = /^[^;]*\d(, ?| +)-?(0|[1-9]\d*) ?;$/;

/** Reads the rows if `line` is the first. The text `above` it ends at `from`. */
export function readDelimited(
  page: Page,
  line: Line,
  from: number,
  above: Line | undefined,
): Found | undefined {
  const { text, cells } = page;
  const { delimiter } = line;
  const borders = line.bordered && delimiter === '|';
  const table: Table = { page, delimiter, borders, named: false, above };
  if (line.kind === 'text' && !isNamedRow(table, line)) return undefined;
  const isDeclared = above && textOf(text, above) === 'sep=;';
  if (delimiter === ';' && !isDeclared && ENDED_BY_SEMICOLON.test(textOf(text, line))) {
    const cause = 'This semicolon could end a row or part two cells. Remove those that end rows';
    throw page.error(cause, { start: line.end - 1, end: line.end });
  }
  const block = readRows(page, from, (offset) => readLine(table, offset), delimiter);
  if (cells.rows === 0) return undefined;
  return {
    next: block.next,
    layout: delimiter,
    describe: (below) => describe({ ...table, below }, { start: from, end: block.next }, block),
  };
}

function readLine(table: Table, offset: number): number | undefined {
  const { page, delimiter, borders, named } = table;
  const { text, cells } = page;
  const start = offset === 0 ? lineStart(text, 0) : offset;
  let scanner = page.scan(start, delimiter);
  if (!named && readRow(page, scanner, start, delimiter, borders)) return scanner.end;
  if (!named && scanner.token === Token.LineEnd) return undefined;
  if (named && readNamedRow(table, start, cells.widthOf(cells.rows - 1))) return scanner.end;

  const line = page.lineAt(start);
  if (line.kind === 'text' && isNamedRow(table, line)) {
    table.named = true;
    if (readNamedRow(table, start)) return scanner.end;
    throw page.error(whyNot('number', text, scanner), scanner);
  }
  if (line.kind !== 'numbers' || named) return undefined;
  const isWhite = (kind: Delimiter) => kind === ' ' || kind === '\t';
  const used = isWhite(delimiter) && isWhite(line.delimiter) ? line.delimiter : delimiter;
  scanner = page.scan(start, used);
  if (readRow(page, scanner, start, used, borders)) return scanner.end;
  if (endsThousands(text, scanner)) throw thousandsError(text, scanner);
  throw page.error(`The cells are separated by ${NAMES[delimiter]}, but not here`, scanner);
}

/**
 * Adds the rest of the line that began at `start`, if it is cells parted by `delimiter`.
 * If it is not, nothing is added and the scanner is on the token that does not fit.
 */
export function readRow(
  { text, cells }: Page,
  scanner: Scanner,
  start: number,
  delimiter: Delimiter,
  mayBeEmpty: boolean,
  width?: number,
): boolean {
  const parting = tokenOf(delimiter);
  const separator = delimiter.charCodeAt(0);
  const { count, empties } = cells;
  let filled = false; // Whether the current field has its number yet.
  let previous = Token.LineEnd;
  for (;;) {
    if (previous === parting || (filled && parting === Token.Space)) {
      scanner.seek(cells.addPlainNumbers(scanner.end, separator));
    }
    const token = scanner.next();
    if (token === Token.Number) {
      if (filled && parting !== Token.Space) break;
      cells.addNumber(scanner.numeral, scanner);
      filled = true;
    } else if (token === Token.LineEnd) {
      if (parting === Token.Bar && previous === Token.LineEnd) break;
      let end = scanner.start;
      if (!filled && previous !== Token.Bar) cells.addEmpty(end);
      else while (text[end - 1] === ' ') end--;
      if (cells.count - count === (mayBeEmpty ? 0 : cells.empties - empties)) break;
      if (width !== undefined && cells.count - cells.firstOf(cells.rows) !== width) break;
      cells.endRow();
      cells.rowSpans.add(start, end);
      return true;
    } else if (token === Token.Bar && previous === Token.LineEnd) {
      // The left border.
    } else if (token === parting) {
      if (!filled) cells.addEmpty(scanner.start);
      filled = false;
    } else if (token === Token.Tab) {
      continue;
    } else if (token !== Token.Bar || !scanner.isLastOnLine()) {
      break;
    }
    previous = token;
  }
  cells.truncate(cells.rows);
  return false;
}

/** Adds a line that is a name, such as `top` or `Row 1`, and then numbers. */
function readNamedRow({ page, delimiter, borders }: Table, start: number, width?: number): boolean {
  const scanner = page.scan(start, delimiter);
  if (scanner.next() === Token.Bar) scanner.next();
  if (scanner.token !== Token.Word) return false;
  const name = { start: scanner.start, end: scanner.end };
  while (delimiter !== ' ' && scanner.next() !== tokenOf(delimiter)) {
    if ((scanner.token as Token) === Token.LineEnd) return false;
    name.end = scanner.end;
  }
  page.cells.addName(name);
  return readRow(page, scanner, start, delimiter, borders, width);
}

/** Tells the grid from its header, labels and padding. */
function describe(
  table: Table,
  lines: Span,
  { dividers, emptyRow }: Block,
): ReturnType<Found['describe']> {
  const { page, delimiter, borders, above } = table;
  const { cells } = page;
  const headerRow = headerRowOf(table);
  // A printed header has no cell in its corner, so it is no measure of the rows.
  const measured = areaOf(cells, Number(headerRow === 'numbers' && !cells.isEmpty(0)), borders);
  refuseErrorCells(page, delimiter, measured, lines);
  refuseRaggedRows(cells, measured);
  const whole = headerRow ? { ...measured, row: 1, rows: cells.rows - 1 } : measured;
  const labels = headerRow === 'numbers' && !table.named ? 'numbers' : labelsOf(table, whole);
  const area = labels ? { ...whole, column: whole.column + 1, columns: whole.columns - 1 } : whole;
  const hasEmptyCells = hasEmpties(page, whole);
  if (hasEmptyCells && !borders) refuseAmbiguousGaps(page, measured, emptyRow);
  refuseThousandsPoints(page, delimiter, area);

  const headerLine = headerRow ? page.lineAt(cells.rowSpans.at(0).start) : above;
  const header = headerLine && headerOf(table, headerLine, headerRow ?? 'names', whole, !!labels);
  const ruleAt = (span: Span) => ruleOf(page.text, span, whole.columns, borders);
  const extent = withOuterRules(page, header ?? cells.rowSpans.at(0), ruleAt);
  const rules = () =>
    Array.from(page.rules.within(extent.start, extent.end)).flatMap((span) => ruleAt(span) ?? []);
  const form: Delimited = {
    kind: 'delimited',
    delimiter,
    borders,
    header,
    labels,
    extent,
    dividers,
    rules,
  };
  return { form, area, width: whole.columns, hasEmptyCells };
}

function hasEmpties({ cells }: Page, { row, rows, columns }: Area): boolean {
  let numbers = cells.count - cells.empties;
  for (let cell = 0; cell < cells.firstOf(row); cell++) numbers -= Number(!cells.isEmpty(cell));
  return numbers < rows * columns;
}

/** From the `first` line to the last row, and over the rules that touch those. */
function withOuterRules(
  { text, cells, rules }: Page,
  first: Span,
  ruleAt: (span: Span) => Rule | undefined,
): Span {
  const ruleIn = (start: number, end: number) => {
    const span = rules.within(start, end).next().value;
    return span && ruleAt(span);
  };
  const start = lineStart(text, first.start);
  const { end } = cells.rowSpans.at(cells.rows - 1);
  const top = ruleIn(lineStart(text, start - (text.endsWith('\r\n', start) ? 2 : 1)), start);
  const bottom = ruleIn(end, nextLine(text, nextLine(text, end)));
  return { start: top ? lineStart(text, top.start) : start, end: bottom?.end ?? end };
}

const JUNCTION = new RegExp(`[+${BARS}\\u250c-\\u254b\\u2552-\\u2570]`);
const BETWEEN_JUNCTIONS = /[-=:_─━═—– ]+/g;
const INNER_JUNCTIONS = new Map(
  '┌┬ ├┼ └┴ ╭┬ ╰┴ ┏┳ ┣╋ ┗┻ ╔╦ ╠╬ ╚╩ ╒╤ ╞╪ ╘╧'.split(' ').map(([side, inner]) => [side, inner]),
);

/** A rule is the table's if it follows the columns or the borders, unlike a title's underline. */
function ruleOf(text: string, span: Span, columns: number, borders: boolean): Rule | undefined {
  const content = textOf(text, span);
  if (/[`~*]/.test(content)) return undefined;
  const side = JUNCTION.exec(content)?.[0];
  const strokes = matchesIn(text, span, side ? BETWEEN_JUNCTIONS : /\S+/g);
  if (side && strokes.length === columns) {
    return { ...span, strokes, junction: INNER_JUNCTIONS.get(side) ?? side };
  }
  const fits = strokes.length === 1 ? borders : strokes.length === columns;
  return fits ? { ...span, strokes } : undefined;
}
