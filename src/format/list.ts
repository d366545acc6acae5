import { CODE, GridSyntaxError, quote, whyNot } from './error';
import type { Line } from './line';
import { matchAt, type Scanner, Token } from './scanner';
import type { Table } from './table';
import { lineStart, type Span } from './text';

const CLOSERS: Record<string, string> = { '[': ']', '(': ')', '{': '}' };

/** `f(` and `a[` call and index; they open no list. */
const AFTER_NAME = /(?<=[\w\])])[[(]/y;
const CELL_NAMES = /\[ ?\(\d+, ?\d+\)(, ?\(\d+, ?\d+\)){0,999} ?\]/y;
const INTRODUCED = /(?<=[=:] ?|array\()\[/y;
const AFTER_OPERATOR = /(?<=([\w)\]] ?[*+] ?|-)([\w.]{1,20}\()?)[[({]/y;
/** Any other call, such as `array(…)` or `overflow(…)`, is taken to mean the grid as written. */
const AFTER_REARRANGING =
  /(?<=(\b(transpose|flip|fliplr|flipud|rot90|roll|reshape|tile|pad|negative|abs|reversed|sorted)\(|zip\(\*)([\w.]{1,20}\()?)[[(]/y;
const BEFORE_OPERATOR = /\)?(\[|\.(?!astype|copy|tolist)[a-zA-Z]| ?[-+*/@%] ?[\d[(]| for )/y;
const EXPRESSION = /[*+][ \d[]|(\w+ )?for |[a-z][\w.]*[[(]/y;
const INDENT = /\s*/y;
const PROMPT = /[ \t]{0,40}(>>>|In \[)/y;
const ARRAY_CALL = /(np\.)?array\((?=\[)/y;
const ARRAY_CALL_END = /(, ?dtype=[\w.]+)?\)/y;
const CONTINUATION = /\.\.\.:?(?=\s)/y;

export interface ListStart {
  offset: number;
  nested: boolean;
}

/**
 * Finds where a grid's brackets open on a line. After words, `[1, 2]` or `[(0, 0), (1, 2)]` is
 * more likely a remark than a grid, so those count only as a `lastResort`.
 */
export function findList(scanner: Scanner, line: Line, lastResort: boolean): ListStart | undefined {
  const { text } = scanner;
  const firstToken = line.start + (matchAt(INDENT, text, line.start)?.length ?? 0);
  scanner.decimalComma = false;
  for (let from = line.start; scanner.seek(from).next() !== Token.LineEnd; from = scanner.end) {
    const offset = scanner.start;
    if (scanner.token !== Token.Open) continue;
    if (offset === from && offset > line.start && matchAt(AFTER_NAME, text, offset)) continue;
    const leads = offset === firstToken;
    const inner = text[offset] === '[' ? nextRow(scanner, true) : nextInList(scanner, true);
    scanner.seek(offset + 1);
    if (inner === Token.Open) {
      const cellNames = leads || lastResort ? undefined : matchAt(CELL_NAMES, text, offset);
      if (!cellNames) return { offset, nested: true };
      scanner.seek(offset + cellNames.length);
    } else if (inner === Token.Number) {
      if (leads || (lastResort && matchAt(INTRODUCED, text, offset))) {
        return { offset, nested: false };
      }
    }
  }
  return undefined;
}

/** Reads a list of rows from its opening bracket, and returns the span of the whole. */
export function readNestedList(scanner: Scanner, start: number, table: Table): Span {
  const { text } = scanner;
  const prompted = matchAt(PROMPT, text, lineStart(text, start)) !== undefined;
  scanner.seek(start + 1);
  let token = nextRow(scanner, prompted);
  while (token === Token.Open) {
    const opening = scanner.start;
    const { cells } = table;
    if (!readListRow(scanner, table, prompted)) {
      throw rowError(scanner, opening, table.cells === cells);
    }
    const row = withArrayCall(text, { start: opening, end: scanner.end });
    token = nextRow(scanner.seek(row.end), prompted);
    if (token === Token.Comma) token = nextRow(scanner, prompted);
  }
  if (token !== Token.Close || text[scanner.start] !== CLOSERS[text[start]]) {
    throw listError(scanner, start, 'row');
  }
  return refuseCode(text, { start, end: scanner.end });
}

/** Reads rows that each have brackets of their own, up to the end of a line, if that is all it has. */
export function readFlatLists(
  scanner: Scanner,
  offset: number,
  table: Table,
  amidText: boolean,
): Span | undefined {
  const { rows } = table;
  scanner.decimalComma = false;
  let token = scanner.seek(offset).next();
  const { start } = scanner;
  while (token === Token.Open && readListRow(scanner, table, false)) {
    const span = refuseCode(scanner.text, { start, end: scanner.end });
    do token = scanner.next();
    while (token === Token.Comma || token === Token.Semicolon || token === Token.Tab);
    if (token === Token.LineEnd || (amidText && token !== Token.Open)) return span;
  }
  table.truncate(rows);
  return undefined;
}

/** Reads the row whose opening bracket the scanner is on, or stops on what spoils it. */
function readListRow(scanner: Scanner, table: Table, prompted: boolean): boolean {
  const { text, start } = scanner;
  let separator: string | undefined;
  let token = nextInList(scanner, prompted);
  if (token !== Token.Number) return false;
  while (token === Token.Number) {
    table.addNumber(scanner);
    token = nextInList(scanner, prompted);
    if (token !== Token.Comma && token !== Token.Number) break;
    // NumPy prints no commas at all, but in Python `[2 -1, 0]` is a subtraction.
    const found = token === Token.Comma ? ',' : ' ';
    if (found !== (separator ??= found)) return false;
    const from = token === Token.Comma ? scanner.end : scanner.start;
    token = nextInList(scanner.seek(table.addPlainNumbers(from, found.charCodeAt(0))), prompted);
  }
  if (token !== Token.Close || text[scanner.start] !== CLOSERS[text[start]]) return false;
  table.endRow();
  return true;
}

/** Explains the token that spoiled the row which opened at `start`. */
function rowError(scanner: Scanner, start: number, isEmpty: boolean): GridSyntaxError {
  const { text, token, end } = scanner;
  if (isEmpty && token === Token.Open) {
    return new GridSyntaxError('This is a list of grids. Keep just one of them', text, {
      start,
      end,
    });
  }
  if (isEmpty && token === Token.Close) {
    return new GridSyntaxError('This row has no cells', text, { start, end });
  }
  const afterNumber = /[^\s,[({]\s*$/.test(
    text.slice(Math.max(start, scanner.start - 40), scanner.start),
  );
  if (token === Token.Number || (token === Token.Comma && afterNumber)) {
    return new GridSyntaxError('A comma is missing between two cells of this row', text, scanner);
  }
  return listError(scanner, start, 'cell');
}

/** Explains the token that the scanner is on, in a list that opened at `open`. */
function listError(
  { text, token, start, end }: Scanner,
  open: number,
  item: 'row' | 'cell',
): GridSyntaxError {
  const at = (cause: string, span = { start, end }) => new GridSyntaxError(cause, text, span);
  const shown = quote(text, { start, end });
  const closer = CLOSERS[text[open]];
  switch (token) {
    case Token.LineEnd:
      return at(`This "${text[open]}" is never closed`, { start: open, end: open + 1 });
    case Token.Open:
    case Token.Close:
      return at(`A "${closer}" is missing before this ${shown}`);
    case Token.Comma:
      return at(`A ${item} is missing before this comma`);
    case Token.Number:
      return at(`${shown} is outside the brackets of any row`);
  }
  if (matchAt(EXPRESSION, text, start)) return at(CODE);
  return at(whyNot(item === 'cell' ? 'number' : 'row', text, { start, end }));
}

function refuseCode(text: string, list: Span): Span {
  if (
    matchAt(AFTER_OPERATOR, text, list.start) ||
    matchAt(AFTER_REARRANGING, text, list.start) ||
    matchAt(BEFORE_OPERATOR, text, list.end)
  ) {
    throw new GridSyntaxError(CODE, text, list);
  }
  return list;
}

/** Widens a row's brackets to the `array(…)` around them, as in a list of NumPy arrays. */
export function withArrayCall(text: string, { start, end }: Span): Span {
  const call = ['np.array(', 'array('].find((name) => text.endsWith(name, start));
  const callEnd = call && matchAt(ARRAY_CALL_END, text, end);
  return callEnd ? { start: start - call.length, end: end + callEnd.length } : { start, end };
}

function nextRow(scanner: Scanner, prompted: boolean): Token {
  const token = nextInList(scanner, prompted);
  const call = token === Token.Word && matchAt(ARRAY_CALL, scanner.text, scanner.start);
  return call ? scanner.seek(scanner.start + call.length).next() : token;
}

/** The next token that matters in a list: not a line break, a tab or a REPL's `...` prompt. */
function nextInList(scanner: Scanner, prompted: boolean): Token {
  for (let atLineStart = false; ;) {
    const token = scanner.next();
    if (token === Token.LineEnd && !scanner.done) atLineStart = true;
    else if (token === Token.Word && atLineStart && prompted && isPrompt(scanner)) {
      atLineStart = false;
    } else if (token !== Token.Tab) return token;
  }
}

function isPrompt({ text, start }: Scanner): boolean {
  return matchAt(CONTINUATION, text, start) !== undefined;
}
