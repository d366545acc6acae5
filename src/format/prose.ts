import { CODE, GridSyntaxError, whyNot } from './error';
import { type Delimiter, fieldsOf, type Layout, type Line, linesIn } from './line';
import { BARS, Scanner, Token } from './scanner';
import type { Span } from './text';

/** What the rows next to a line of text are like. */
export interface Neighbours {
  columns: number;
  delimiter: Delimiter;
  layout: Layout;
  hasEmptyCells: boolean;
}

/** More than enough of a line to tell a row from a sentence. */
const SAMPLE_LENGTH = 1 << 16;

const PUNCTUATION = new RegExp(`[\\s,;"()[\\]{}${BARS}]+`);
const LOOKS_LIKE_A_DIGIT = /^[-+−]?[OolI\d?.…_-]+$/;
const STANDS_FOR_A_VALUE =
  /^[-+−<]?(nan?|n\/a|none|null|nil|inf|true|false|zero|one|two|three|four|five)>?$|^#/i;
const WORD = /\p{L}{2}|\p{Lo}|^\d+[x×]\d+$/u;
/** Unlike `Lab 2` or `example 2`, this is as likely a slip of the fingers as a title. */
const SLIP_AND_NUMBER = /^[a-z]{2,3}\s+\S+$/;
const DATE = /\d{4}[-/.]\d\d?[-/.]\d|\d[-/.]\d\d?[-/.]\d{4}|\d:\d\d/;
const ASSIGNS_A_CELL = /^\w+\[[-\w, [\]]{1,40}\] ?[-+*]?=[^=]/;
const SIZE = /\b\d{1,7} ?[x×] ?\d{1,7}\b/;
/** In a sentence, these numbers are plainly not cells: "1. Start", "a 3 x 4 board", "cell (0, 1)". */
const ASIDES = new RegExp(`^\\d+[.)] |${SIZE.source}|\\([^()]*\\)`, 'g');

const standsIn = (piece: string) =>
  LOOKS_LIKE_A_DIGIT.test(piece) || STANDS_FOR_A_VALUE.test(piece);
const isWord = (piece: string) => DATE.test(piece) || (WORD.test(piece) && !standsIn(piece));
const isNumeric = (piece: string) => /^[^\p{L}\d]{0,2}\p{Nd}/u.test(piece) && !isWord(piece);
const piecesOf = (content: string) => content.split(PUNCTUATION).filter(Boolean);

/**
 * Whether a line that is not a row of numbers was meant to be one. Passing over a mistyped row
 * would silently change the grid, so a line that could be either counts as a row.
 */
export function isMistypedRow(
  text: string,
  line: Line,
  side: 'above' | 'below',
  rows: Neighbours,
): boolean {
  const content = sampleOf(text, line);
  const pieces = piecesOf(content);
  if (rows.layout === 'nested') {
    // A closed list is the whole grid, unless it was closed too early or code goes on to change it.
    const isStrayRow = /^[\s,]*[[({]/.test(content) && isMostlyNumbers(text, line);
    return isStrayRow || (side === 'below' && ASSIGNS_A_CELL.test(content));
  }
  if (line.framed && side === 'below') return true;
  if (rows.delimiter !== Token.Space && hasFieldsOfARow(text, line, rows)) return true;
  if (!pieces.some(isWord)) {
    if (pieces.length !== rows.columns && SIZE.exec(content)?.[0] === content) return false;
    if (pieces.some(isNumeric)) return true;
    if (side === 'below' && (pieces.length === rows.columns || pieces.some(standsIn))) return true;

    return pieces.length > 0 && pieces.every(standsIn);
  }
  if (content.endsWith(':')) return false;
  const opensLikeARow = rows.layout === 'lists' && /^\s*[[({]/.test(content);
  const numeric = (opensLikeARow ? pieces : piecesOf(content.replace(ASIDES, ' aside '))).map(
    isNumeric,
  );
  if (rows.columns === 2 && numeric[1] && SLIP_AND_NUMBER.test(content)) return true;
  return hasNumbersOfARow(numeric, rows.columns);
}

/**
 * The stricter test for a line with more text between it and the rows. pandas prints its column
 * numbers there when both axes have names, and its row numbers would pass for cells.
 */
export function isRowButForOneCell(text: string, line: Line, rows: Neighbours): boolean {
  const pieces = piecesOf(sampleOf(text, line));
  if (rows.layout !== 'lines' || rows.columns < 3 || pieces.length !== rows.columns) return false;
  return pieces.filter(isNumeric).length === rows.columns - 1;
}

/** Whether a line is mostly numbers: the best clue there is when no row could be read at all. */
function isMostlyNumbers(text: string, line: Line): boolean {
  const pieces = piecesOf(sampleOf(text, line));
  const numbers = pieces.filter(isNumeric).length;
  return pieces.some(isWord) ? 2 * numbers > pieces.length : numbers > 0;
}

/** Whether a line's first word is a slip for a number, rather than a row's name. */
export function startsLikeANumber(text: string, line: Line): boolean {
  const [first = ''] = piecesOf(sampleOf(text, line));
  return isNumeric(first) || standsIn(first);
}

/** Markdown allows `| - | - |` as a rule, but only straight under the header. */
export function isShortRuleUnder(text: string, header: Line | undefined, line: Line): boolean {
  return header?.next === line.start && header.framed && !/[^-|: ]/.test(sampleOf(text, line));
}

/** Points at what keeps a line from being a row: a word, or else a bracket. */
export function mistypedRowError(text: string, line: Line, advice = ''): GridSyntaxError {
  const scanner = new Scanner(text).seek(line.start);
  let bracket: Span | undefined;
  while (scanner.next() !== Token.LineEnd) {
    const { token, start, end } = scanner;
    if (token === Token.Open || token === Token.Close) bracket ??= { start, end };
    if (token !== Token.Word) continue;
    const cause = /\w[[(]/.test(text.slice(end - 1, end + 1))
      ? CODE
      : whyNot('number', text, scanner);
    return new GridSyntaxError(cause + advice, text, scanner);
  }
  const cause = 'These brackets do not hold a whole row of numbers';
  return new GridSyntaxError(cause + advice, text, bracket ?? line);
}

function sampleOf(text: string, { start, end }: Line): string {
  return text.slice(start, Math.min(end, start + SAMPLE_LENGTH));
}

function hasFieldsOfARow(text: string, line: Line, rows: Neighbours): boolean {
  const fields = fieldsOf(text, line, rows.delimiter);
  const isCell = (field: string) => !field.includes(' ') && isNumeric(field);
  if (fields.length < 2 || !fields.some(isCell)) return false;
  if (line.framed || isCell(fields[0])) return true;
  return (rows.hasEmptyCells ? fields : fields.filter(Boolean)).length === rows.columns;
}

function hasNumbersOfARow(numeric: boolean[], columns: number): boolean {
  const numbers = numeric.filter(Boolean).length;
  const others = numeric.length - numbers;
  if (numbers >= 2 * others && (numeric[0] || numeric.length >= columns)) return true;
  if (numeric[0] && numbers === others && numeric.length === columns) return true;
  // A whole row, with a remark before or after it.
  const isRow = (run: boolean[]) => run.length === columns && run.every(Boolean);
  return columns > 1 && (isRow(numeric.slice(0, columns)) || isRow(numeric.slice(-columns)));
}

/** How far to look for a line that was meant as a row. */
const LINES_TO_BLAME = 100;

export function noGridError(text: string): GridSyntaxError {
  let first: Line | undefined;
  let count = 0;
  for (const line of linesIn(text, { start: 0, end: text.length })) {
    if (line.kind === 'blank') continue;
    if (line.kind === 'text' && isMostlyNumbers(text, line)) return mistypedRowError(text, line);
    first ??= line;
    if (++count === LINES_TO_BLAME) break;
  }
  const cause = 'There is no grid here: no line is a row of numbers';
  return new GridSyntaxError(cause, text, first ?? { start: 0, end: 0 });
}
