import type { Cells } from '../cells';
import { CODE, GridSyntaxError, quote, whyNot } from '../error';
import { numberIn } from '../number';
import { lineEnd, lineStart, matchAt, type Span, Spans } from '../text';
import { readRows, secondGridAt } from './blocks';
import type { Line, Page } from './lines';
import { areaOf, refuseRaggedRows } from './shape';
import { captionAt, type Found, PROMPT } from './surroundings';
import { type Scanner, Token } from './tokens';
import { wrapperOf } from './wrapper';

const CLOSERS: Record<string, string> = { '[': ']', '(': ')', '{': '}' };

/** `f(` and `a[` call and index; they open no list. */
const AFTER_NAME = /(?<=[\w\])])[[(]/y;
const CELL_NAMES = /\[ ?\(\d+, ?\d+\)(, ?\(\d+, ?\d+\)){0,999} ?\]/y;
const INTRODUCED = /(?<=[=:] ?|array\()\[/y;
const EXPRESSION = /[*+][ \d[]|(\w+ )?for |[a-z][\w.]*[[(]/y;
const ARRAY_CALL = /(np\.)?array\((?=\[)/y;
const ARRAY_CALL_END = /(, ?dtype=[\w.]+)?\)/y;
const INDENT = /[^\S\r\n]*/y;
const CONTINUATION = /\.\.\.:?(?=\s)/y;

interface Opening {
  offset: number;
  /** A list of rows, or a row that starts its line, follows its number or follows other words. */
  kind: 'nested' | 'leading' | 'captioned' | 'introduced';
}

/**
 * Reads the rows if they start on `line`. After words, `[1, 2]` or `[(0, 0), (1, 2)]` is more
 * likely a remark than a grid, so those count only as a `lastResort`.
 */
export function readBracketed(
  page: Page,
  line: Line,
  from: number,
  lastResort: boolean,
): Found | undefined {
  const { text, cells } = page;
  const opening = findOpening(page, line, lastResort);
  if (!opening) return undefined;
  const { offset, kind } = opening;
  const nested = kind === 'nested';
  const captions: Span[] = [];
  const list = nested ? readNestedList(page, offset) : undefined;
  const row = kind === 'introduced' ? readLists(page, offset, true) : undefined;
  const inCode = list ?? row;
  const { next, dividers } = inCode
    ? { next: inCode.end, dividers: new Spans() }
    : readRows(page, from, (at) => readLine(page, at, kind === 'captioned' ? captions : undefined));

  const wrapper = inCode && wrapperOf(text, inCode);
  const extent = wrapper?.span ?? {
    start: cells.rowSpans.at(0).start,
    end: cells.rowSpans.at(cells.rows - 1).end,
  };
  if (!nested) refuseDoubtfulLists(page);
  return {
    start: inCode?.start,
    next,
    layout: nested ? 'nested' : 'lists',
    name: wrapper?.name,
    describe() {
      const area = areaOf(cells, 0, true);
      refuseRaggedRows(cells, area);
      const form = { kind: 'bracketed', nested, extent, captions, dividers } as const;
      return { form, area, width: area.columns, hasEmptyCells: false };
    },
  };
}

/** Where a grid's brackets open on a line. */
export function findOpening(page: Page, line: Line, lastResort: boolean): Opening | undefined {
  const { text } = page;
  if (!line.hasBrackets) return undefined;
  const firstToken = line.start + (matchAt(INDENT, text, line.start)?.length ?? 0);
  const afterPrompt = line.start + (matchAt(PROMPT, text, line.start)?.length ?? 0);
  const scanner = page.scan(afterPrompt);
  for (let from = afterPrompt; scanner.seek(from).next() !== Token.LineEnd; from = scanner.end) {
    const offset = scanner.start;
    if (scanner.token !== Token.Open) continue;
    if (offset === from && offset > line.start && matchAt(AFTER_NAME, text, offset)) continue;
    const leads = offset === firstToken;
    const inner = text[offset] === '[' ? nextRow(scanner, true) : nextInList(scanner, true);
    scanner.seek(offset + 1);
    if (inner === Token.Open) {
      const cellNames = leads || lastResort ? undefined : matchAt(CELL_NAMES, text, offset);
      if (!cellNames) return { offset, kind: 'nested' };
      scanner.seek(offset + cellNames.length);
    } else if (inner === Token.Number) {
      const isCaptioned = lastResort && firstToken + captionAt(text, firstToken).length === offset;
      if (leads || isCaptioned) {
        if (holdsLists(page, offset, false)) {
          return { offset, kind: leads ? 'leading' : 'captioned' };
        }
        if (leads) return undefined;
      }
      if (lastResort && matchAt(INTRODUCED, text, offset)) {
        return holdsLists(page, offset, true) ? { offset, kind: 'introduced' } : undefined;
      }
      scanner.seek(offset + 1);
    }
  }
  return undefined;
}

/** Reads a list of rows from its opening bracket, and returns the span of the whole. */
function readNestedList(page: Page, start: number): Span {
  const { text, cells } = page;
  const prompted = matchAt(PROMPT, text, lineStart(text, start)) !== undefined;
  const scanner = page.scan(start + 1);
  let token = nextRow(scanner, prompted);
  while (token === Token.Open) {
    const opening = scanner.start;
    const { count } = cells;
    if (!readListRow(scanner, cells, prompted)) {
      throw rowError(scanner, opening, cells.count === count);
    }
    const row = withArrayCall(text, { start: opening, end: scanner.end });
    cells.rowSpans.add(row.start, row.end);
    token = nextRow(scanner.seek(row.end), prompted);
    if (token === Token.Comma) token = nextRow(scanner, prompted);
  }
  if (token !== Token.Close || text[scanner.start] !== CLOSERS[text[start]]) {
    throw listError(scanner, start, 'row');
  }
  return { start, end: scanner.end };
}

/** Adds the cells of rows that each have brackets of their own, if the line has nothing else. */
function scanLists(page: Page, offset: number, amidText: boolean): Span[] | undefined {
  const { cells } = page;
  const { rows } = cells;
  const scanner = page.scan(offset);
  const lists: Span[] = [];
  for (let token = scanner.next(); token === Token.Open;) {
    const { start } = scanner;
    if (!readListRow(scanner, cells, false)) break;
    lists.push({ start, end: scanner.end });
    do token = scanner.next();
    while (token === Token.Comma || token === Token.Semicolon || token === Token.Tab);
    if (token === Token.LineEnd || (amidText && token !== Token.Open)) return lists;
  }
  cells.truncate(rows);
  return undefined;
}

function holdsLists(page: Page, offset: number, amidText: boolean): boolean {
  const { rows } = page.cells;
  const lists = scanLists(page, offset, amidText);
  page.cells.truncate(rows);
  return lists !== undefined;
}

/** Returns the span of all the rows. The first one's own starts at `first`, if it has a caption. */
function readLists(
  page: Page,
  offset: number,
  amidText: boolean,
  first?: number,
): Span | undefined {
  const lists = scanLists(page, offset, amidText);
  if (!lists) return undefined;
  lists[0].start = first ?? lists[0].start;
  for (const { start, end } of lists) page.cells.rowSpans.add(start, end);
  return { start: lists[0].start, end: lists[lists.length - 1].end };
}

/** Reads `[2, 0]`, or among `captions` `Row 1: [2, 0]`, whose number must follow theirs. */
function readLine(page: Page, offset: number, captions?: Span[]): number | undefined {
  const { text, cells } = page;
  if (!captions) {
    const lists = readLists(page, offset, false);
    return lists && page.lineAt(lists.end).next;
  }
  const start = offset + (matchAt(INDENT, text, offset)?.length ?? 0);
  const caption = { start, end: start + captionAt(text, start).length };
  const lists = caption.end > start && readLists(page, caption.end, false, start);
  if (!lists) return undefined;
  captions.push(caption);
  const due = numberIn(text, captions[0]) + cells.rows - 1;
  if (numberIn(text, caption) < due) throw secondGridAt(page, cells.rows - 1);
  if (numberIn(text, caption) > due) throw page.error(`Row ${due} is missing here`, caption);
  return page.lineAt(lists.end).next;
}

/** With no brackets around them all, lists need not be rows. */
function refuseDoubtfulLists(page: Page): void {
  const { text, cells } = page;
  const first = cells.rowSpans.at(0);
  if (
    cells.rows === 1 &&
    lineEnd(text, cells.spanOf(0).start) < cells.spanOf(cells.count - 1).end
  ) {
    const cause = 'These lines could be one row or several. Give each row brackets of its own';
    throw page.error(cause, first);
  }
  const spansLines = lineEnd(text, first.start) < cells.rowSpans.at(cells.rows - 1).end;
  for (let row = 1; row < cells.rows; row++) {
    const list = cells.rowSpans.at(row);
    const gap = text.slice(cells.rowSpans.at(row - 1).end, list.start);
    if (/[\r\n]/.test(gap)) continue;
    const isOneCell = cells.widthOf(row) === 1;
    if (/[,;]/.test(gap) ? isOneCell && spansLines : isOneCell || spansLines) {
      const cause =
        'Brackets side by side could be cells or rows. Put each row in one pair, on a line of its own';
      throw page.error(cause, list);
    }
  }
}

/** Reads the row whose opening bracket the scanner is on, or stops on what spoils it. */
function readListRow(scanner: Scanner, cells: Cells, prompted: boolean): boolean {
  const { text, start } = scanner;
  let separator: string | undefined;
  let token = nextInList(scanner, prompted);
  if (token !== Token.Number) return false;
  while (token === Token.Number) {
    cells.addNumber(scanner.numeral, scanner);
    token = nextInList(scanner, prompted);
    if (token !== Token.Comma && token !== Token.Number) break;
    // NumPy prints no commas at all, but in Python `[2 -1, 0]` is a subtraction.
    const found = token === Token.Comma ? ',' : ' ';
    if (found !== (separator ??= found)) return false;
    const from = token === Token.Comma ? scanner.end : scanner.start;
    token = nextInList(scanner.seek(cells.addPlainNumbers(from, found.charCodeAt(0))), prompted);
  }
  if (token !== Token.Close || text[scanner.start] !== CLOSERS[text[start]]) return false;
  cells.endRow();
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

/** Widens a row's brackets to the `array(…)` around them, as in a list of NumPy arrays. */
function withArrayCall(text: string, { start, end }: Span): Span {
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
