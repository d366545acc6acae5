import { isDigitAt } from './number';
import { BARS, Scanner, Token } from './scanner';
import type { Table } from './table';
import type { Span } from './text';

/** A row to a line, a row to a pair of brackets, or such rows within one more pair. */
export type Layout = 'lines' | 'lists' | 'nested';

export type Delimiter = Token.Space | Token.Tab | Token.Comma | Token.Semicolon | Token.Bar;

export const DELIMITERS: Record<Delimiter, { name: string; text: string; pattern: RegExp }> = {
  [Token.Space]: { name: 'spaces', text: ' ', pattern: /\s+/ },
  [Token.Tab]: { name: 'tabs', text: '\t', pattern: /\t/ },
  [Token.Comma]: { name: 'commas', text: ',', pattern: /,/ },
  [Token.Semicolon]: { name: 'semicolons', text: ';', pattern: /;/ },
  [Token.Bar]: { name: 'bars', text: '|', pattern: new RegExp(`[${BARS}]`) },
};

/** A line, from its first token to its last, without any comment. */
export interface Line extends Span {
  /** `empty` has delimiters and nothing between them; `blank` has no tokens at all. */
  kind: 'blank' | 'empty' | 'rule' | 'numbers' | 'text';
  delimiter: Delimiter;
  /** Whether a bar opens the line. */
  framed: boolean;
  hasNumbers: boolean;
  hasBrackets: boolean;
  /** Where the following line starts. */
  next: number;
}

const NOT_IN_A_RULE = /[^-\s|¦+:=_~*`—–\u2500-\u257f]/;
/** Lone dashes do not make a rule: they may stand for cells. */
const STROKE = /[-+:=_~*`—–]{2}|\|-|[\u2500-\u257f]{2}/;

/** Tells what kind of line starts at `offset`. */
export function surveyLine(scanner: Scanner, offset: number): Line {
  const { text } = scanner;
  scanner.decimalComma = false;
  let token = scanner.seek(offset).next();
  const { start } = scanner;
  const framed = token === Token.Bar;
  let end = start;
  let seen = 0;
  let between = 0; // What stands between two numbers.
  let previous = Token.LineEnd;
  let afterNumber = false;
  let looseComma = false;
  for (; token !== Token.LineEnd; previous = token, token = scanner.next()) {
    seen |= 1 << token;
    end = scanner.end;
    if (token === Token.Comma) looseComma ||= !isDigitAt(text, end - 2) || !isDigitAt(text, end);
    if (token === Token.Number && afterNumber) {
      between |= 1 << (previous === Token.Number ? Token.Space : previous);
    }
    afterNumber = token === Token.Number || (afterNumber && token === Token.Tab);
  }

  const has = (kind: Token) => (seen & (1 << kind)) !== 0;
  const spaced = (between & (1 << Token.Space)) !== 0;
  let delimiter: Delimiter = Token.Space;
  if (has(Token.Bar) && !spaced) delimiter = Token.Bar;
  else if (has(Token.Semicolon)) delimiter = Token.Semicolon;
  // In `2,0 1,0` white space parts the cells, so the commas are decimal ones.
  else if (has(Token.Comma) && (looseComma || between === 0)) delimiter = Token.Comma;
  else if (has(Token.Tab) && !spaced) delimiter = Token.Tab;

  const hasBrackets = has(Token.Open) || has(Token.Close);
  const hasNumbers = has(Token.Number);
  let kind: Line['kind'] = hasNumbers ? 'numbers' : seen === 0 ? 'blank' : 'empty';
  if (has(Token.Word) || hasBrackets) {
    const content = text.slice(start, end);
    kind = !NOT_IN_A_RULE.test(content) && STROKE.test(content) ? 'rule' : 'text';
  }
  return { start, end, kind, delimiter, framed, hasNumbers, hasBrackets, next: scanner.end };
}

/** The lines that start within `span`. */
export function* linesIn(text: string, { start, end }: Span): Generator<Line> {
  const scanner = new Scanner(text);
  for (let offset = start; offset < end;) {
    const line = surveyLine(scanner, offset);
    offset = line.next;
    yield line;
  }
}

/**
 * Adds the line at `offset` to the table if it is a row of numbers parted by `delimiter`.
 * If it is not, the table is left as it was and the scanner is on the token that does not fit.
 */
export function readRow(
  scanner: Scanner,
  offset: number,
  delimiter: Delimiter,
  table: Table,
): boolean {
  scanner.decimalComma = delimiter !== Token.Comma;
  scanner.seek(offset);
  const separator = DELIMITERS[delimiter].text.charCodeAt(0);
  const numbersBefore = table.cells - table.empties;
  let filled = false; // Whether the current field has its number yet.
  let previous = Token.LineEnd;
  for (;;) {
    if (previous === delimiter || (filled && delimiter === Token.Space)) {
      scanner.seek(table.addPlainNumbers(scanner.end, separator));
    }
    const token = scanner.next();
    if (token === Token.Number) {
      if (filled && delimiter !== Token.Space) break;
      table.addNumber(scanner);
      filled = true;
    } else if (token === Token.LineEnd) {
      if (table.cells - table.empties === numbersBefore) break;
      if (!filled && previous !== Token.Bar) table.addEmpty(scanner.start);
      table.endRow();
      return true;
    } else if (token === Token.Bar && previous === Token.LineEnd) {
      // The left side of a frame.
    } else if (token === delimiter) {
      if (!filled) table.addEmpty(scanner.start);
      filled = false;
    } else if (token === Token.Tab) {
      continue;
    } else if (token !== Token.Bar || !isLastToken(scanner)) {
      break;
    }
    previous = token;
  }
  table.truncate(table.rows);
  return false;
}

function isLastToken({ text, end }: Scanner): boolean {
  return new Scanner(text).seek(end).next() === Token.LineEnd;
}

/** A line's text cut at its delimiters, without a table's frame. For headers, not for cells. */
export function fieldsOf(text: string, line: Line, delimiter: Delimiter): string[] {
  const fields = text.slice(line.start, line.end).split(DELIMITERS[delimiter].pattern, 1 << 16);
  if (delimiter === Token.Bar && line.framed) {
    fields.shift();
    if (fields.at(-1) === '') fields.pop();
  }
  return fields.map((field) => field.trim().replace(/^"(.*)"$/, '$1'));
}
