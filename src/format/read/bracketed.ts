// Reads grids whose rows are in brackets: `[[2, 0], [0, 3]]`, or `[2, 0]` on each line.
import type { Job } from '../../engine/job';
import { quote, explainUnexpected } from '../error';
import { lineEnd, lineStart, matchAt, nextLine, type Span, textOf } from '../text';
import { findEnclosingStatement } from './code';
import type { Line, Source } from './source';
import { type FoundRows, readRows, refuseRaggedRows, secondGridError } from './rows';
import { CAPTION, PROMPT, type Scanner, Token } from './tokens';

const CLOSERS: Record<string, string> = { '[': ']', '(': ')', '{': '}' };
const ONE_OR_SEVERAL = 'These lines could be one row or several. Give each row brackets of its own';
const SIDE_BY_SIDE = 'Brackets side by side could be cells or rows. Put each row in one pair';

/** `f(` and `a[` call and index; they open no list. */
const AFTER_NAME = /(?<=[\w\])])[[(]/y;
/** A list of coordinates, such as `[(0, 0), (1, 2)]`. */
const CELL_NAMES = /\[ ?\(\d+, ?\d+\)(, ?\(\d+, ?\d+\)){0,999} ?\]/y;
/** A list that is assigned or announced: `row = [1, 2]`, `Start: [1, 2]`. */
const INTRODUCED = /(?<=[=:] ?|array\()\[/y;
/** The two ends of `np.array([2, 0], dtype=int8)` around a row. */
const ARRAY_CALL = /(np\.)?array\((?=\[)/y;
const ARRAY_CALL_END = /(, ?dtype=[\w.]+)?\)/y;
const INDENT = /[^\S\r\n]*/y;
/** The prompt of a statement's later lines: `...` in Python, `...:` in IPython. */
const CONTINUATION = /\.\.\.:?(?=\s)/y;

/**
 * Where a grid's first bracket is, and how it stands there: `nested` in `[[2, 0], [0, 3]]`,
 * `leading` in `[2, 0]`, `captioned` in `Row 0: [2, 0]`, and `introduced` in `row = [2, 0]`.
 */
type Opening = [offset: number, kind: 'nested' | 'leading' | 'captioned' | 'introduced'];

/** The offset after a match of a sticky pattern, or `offset` itself if it does not match there. */
const after = (pattern: RegExp, text: string, offset: number) =>
  offset + (matchAt(pattern, text, offset)?.length ?? 0);

/**
 * Where a grid's brackets open on a line. After words, `[1, 2]` or `[(0, 0), (1, 2)]` is more
 * likely a remark than a grid, so those count only as a `lastResort`.
 */
export function findOpening(source: Source, line: Line, lastResort: boolean): Opening | undefined {
  const { text, cells } = source;
  if (!line.hasBrackets) return undefined;
  const holdsLists = (offset: number, amidText: boolean) => {
    const { rows } = cells;
    const end = readLists(source, offset, amidText);
    cells.truncate(rows);
    return end !== undefined;
  };
  const firstToken = after(INDENT, text, line.start);
  const scanner = source.scan(after(PROMPT, text, line.start));
  for (let from = scanner.end; scanner.seek(from).next() !== Token.LineEnd;) {
    const offset = scanner.start;
    const isCall = offset === from && offset > line.start && matchAt(AFTER_NAME, text, offset);
    from = scanner.end;
    if (scanner.token !== Token.Open || isCall) continue;
    const leads = offset === firstToken;
    const inner = text[offset] === '[' ? nextRow(scanner, true) : nextInList(scanner, true);
    if (inner === Token.Open) {
      if (leads || lastResort || !matchAt(CELL_NAMES, text, offset)) return [offset, 'nested'];
      from = after(CELL_NAMES, text, offset);
    } else if (inner === Token.Number) {
      if (leads) return holdsLists(offset, false) ? [offset, 'leading'] : undefined;
      if (!lastResort) continue;
      const isCaptioned = after(CAPTION, text, firstToken) === offset;
      if (isCaptioned && holdsLists(offset, false)) return [offset, 'captioned'];
      if (matchAt(INTRODUCED, text, offset)) {
        return holdsLists(offset, true) ? [offset, 'introduced'] : undefined;
      }
    }
  }
  return undefined;
}

/** Reads the rows from their opening. The prose above its `line` ends at `from`. */
export function* readBracketed(
  source: Source,
  [start, kind]: Opening,
  line: Line,
  from: number,
): Job<FoundRows> {
  const { text, cells } = source;
  const nested = kind === 'nested';
  const captions: Span[] = [];
  const readNext = (at: number) =>
    readLine(source, at, kind === 'captioned' ? captions : undefined);
  let next = nested ? yield* readNestedList(source, start) : undefined;
  if (kind === 'introduced') next = readLists(source, start, true);
  const code = next === undefined ? undefined : findEnclosingStatement(text, { start, end: next });
  const before = code ? text.slice(line.start, start).trimEnd() : '';
  if (before) source.prose.add(line.start, line.start + before.length);
  next ??= (yield* readRows(source, from, readNext)).next;

  const rows = { start: cells.rowSpans.at(0).start, end: cells.rowSpans.at(cells.rows - 1).end };
  if (!nested) refuseDoubtfulLists(source, rows);
  const area = cells.areaFrom(0, true);
  refuseRaggedRows(source, area);
  const form = { kind: 'bracketed', nested, extent: code ?? rows, captions } as const;
  return { rowSyntax: nested ? 'nested' : 'lists', next, describe: () => ({ form, area }) };
}

/** Reads a list of rows from its opening bracket, and returns where it ends. */
function* readNestedList(source: Source, start: number): Job<number> {
  const { text, cells } = source;
  const prompted = matchAt(PROMPT, text, lineStart(text, start)) !== undefined;
  const scanner = source.scan(start + 1);
  let token = nextRow(scanner, prompted);
  while (token === Token.Open) {
    const open = scanner.start;
    if (source.isPauseDue(open)) yield;
    if (!readListRow(source, scanner, prompted)) throw listError(source, scanner, open, 'cell');
    // A list of NumPy arrays has a call around each row.
    const call = findArrayCallBefore(text, open);
    if (call) scanner.seek(after(ARRAY_CALL_END, text, scanner.end));
    cells.endRow(open - call.length, scanner.end);
    token = nextRow(scanner, prompted);
    if (token === Token.Comma) token = nextRow(scanner, prompted);
  }
  if (text[scanner.start] !== CLOSERS[text[start]]) throw listError(source, scanner, start, 'row');
  return scanner.end;
}

/** The `array(` or `np.array(` that ends at `offset`, or else an empty string. */
function findArrayCallBefore(text: string, offset: number): string {
  if (text[offset - 1] !== '(') return '';
  const before = text.slice(Math.max(offset - 'np.array('.length, 0), offset);
  return /(np\.)?array\($/.exec(before)?.[0] ?? '';
}

/** Adds rows that each have brackets, if the line has nothing else, and returns where they end. */
function readLists(source: Source, offset: number, amidText: boolean, caption?: Span) {
  const { cells } = source;
  const { rows } = cells;
  const scanner = source.scan(offset);
  for (let token = scanner.next(); token === Token.Open; caption = undefined) {
    const { start } = caption ?? scanner;
    if (!readListRow(source, scanner, false)) break;
    const { end } = scanner;
    cells.endRow(start, end);
    do token = scanner.next();
    while (token === Token.Comma || token === Token.Semicolon || token === Token.Tab);
    if (token === Token.LineEnd || (amidText && token !== Token.Open)) return end;
  }
  cells.truncate(rows);
  return undefined;
}

/** Reads `[2, 0]`, or among `captions` `Row 1: [2, 0]`, whose number must follow theirs. */
function readLine(source: Source, offset: number, captions?: Span[]): number | undefined {
  const { text, cells } = source;
  if (!captions) {
    const end = readLists(source, offset, false);
    return end === undefined ? undefined : nextLine(text, end);
  }
  const start = after(INDENT, text, offset);
  const caption = { start, end: after(CAPTION, text, start) };
  if (caption.end === start) return undefined;
  const end = readLists(source, caption.end, false, caption);
  if (end === undefined) return undefined;
  captions.push(caption);
  const [first, number] = [captions[0], caption].map((at) => Number(/\d+/.exec(textOf(text, at))));
  const due = first + cells.rows - 1;
  if (number < due) throw secondGridError(source, cells.rows - 1);
  if (number > due) throw source.error(`Row ${due} is missing here`, caption);
  return nextLine(text, end);
}

/**
 * Without outer brackets, lists need not be rows. `[2, 0,⏎ 0, 3]` may be one row or two, and
 * `[2] [0]` may be two cells or two rows.
 */
function refuseDoubtfulLists(source: Source, rows: Span): void {
  const { text, cells } = source;
  if (cells.rows === 1 && lineEnd(text, cells.startOf(0)) < cells.startOf(cells.count - 1)) {
    throw source.error(ONE_OR_SEVERAL, rows);
  }
  const spansLines = lineEnd(text, rows.start) < rows.end;
  for (let row = 1; row < cells.rows; row++) {
    const list = cells.rowSpans.at(row);
    const gap = text.slice(cells.rowSpans.at(row - 1).end, list.start);
    if (/[\r\n]/.test(gap)) continue;
    const isOneCell = cells.widthOf(row) === 1;
    const isDoubtful = /[,;]/.test(gap) ? isOneCell && spansLines : isOneCell || spansLines;
    if (isDoubtful) throw source.error(SIDE_BY_SIDE, list);
  }
}

/**
 * Adds the cells of the list that opens at the scanner. On failure, the scanner is at the fault.
 */
function readListRow({ text, cells }: Source, scanner: Scanner, prompted: boolean): boolean {
  const { start } = scanner;
  const { count } = cells;
  let separator: string | undefined;
  let token: Token;
  for (let from = scanner.end; ; from = token === Token.Comma ? scanner.end : scanner.start) {
    if (separator) scanner.seek(cells.addPlainNumbers(from, separator.charCodeAt(0)));
    if (scanner.end === from) {
      if (nextInList(scanner, prompted) !== Token.Number) break;
      cells.addNumber(scanner.numeral, scanner.start);
    }
    token = nextInList(scanner, prompted);
    if (token !== Token.Comma && token !== Token.Number) break;
    // NumPy prints no commas at all, but in Python `[2 -1, 0]` is a subtraction.
    const found = token === Token.Comma ? ',' : ' ';
    separator ??= found;
    if (found !== separator) return false;
  }
  return cells.count > count && text[scanner.start] === CLOSERS[text[start]];
}

/** Explains the token that the scanner is on, in a list of cells or rows that opened at `open`. */
function listError(source: Source, scanner: Scanner, open: number, item: 'row' | 'cell'): Error {
  const { text, token, start, end } = scanner;
  const at = (cause: string, from = start, to = end) =>
    source.error(cause, { start: from, end: to });
  const isEmpty = item === 'cell' && source.cells.count === source.cells.firstOf(source.cells.rows);
  const afterNumber = /[^\s,[({]\s*$/.test(text.slice(Math.max(open, start - 40), start));
  if (item === 'cell' && (token === Token.Number || (token === Token.Comma && afterNumber))) {
    return at('A comma is missing between two cells of this row');
  }
  switch (token) {
    case Token.LineEnd:
      return at(`This "${text[open]}" is never closed`, open, open + 1);
    case Token.Open:
    case Token.Close:
      if (!isEmpty) return at(`A "${CLOSERS[text[open]]}" is missing before this "${text[start]}"`);
      if (token === Token.Close) return at('This row has no cells', open);
      return at('This is a list of grids. Keep just one of them', open);
    case Token.Comma:
      return at(`A ${item} is missing before this comma`);
    case Token.Number:
      return at(`${quote(text, scanner)} is outside the brackets of any row`);
  }
  return at(explainUnexpected(item === 'cell' ? 'number' : 'row', text, scanner));
}

function nextRow(scanner: Scanner, prompted: boolean): Token {
  const token = nextInList(scanner, prompted);
  if (token !== Token.Word) return token;
  const call = matchAt(ARRAY_CALL, scanner.text, scanner.start);
  return call ? scanner.seek(scanner.start + call.length).next() : token;
}

/** The next token that matters in a list: not a line break, a tab or a REPL's `...` prompt. */
function nextInList(scanner: Scanner, prompted: boolean): Token {
  for (let mayPrompt = false; ;) {
    const token = scanner.next();
    if (token === Token.LineEnd && !scanner.done) mayPrompt = prompted;
    else if (mayPrompt && matchAt(CONTINUATION, scanner.text, scanner.start)) mayPrompt = false;
    else if (token !== Token.Tab) return token;
  }
}
