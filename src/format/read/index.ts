import { type FlatGrid, MAX_CELLS, toRows } from '../../engine/grid';
import { complete, type Job } from '../../engine/job';
import type { StopRule } from '../../engine/outcome';
import { GridSyntaxError, MAX_TEXT_LENGTH, quote, SECOND_GRID, TOO_LONG } from '../error';
import { hasThousands } from '../number';
import { GridSyntax } from '../syntax';
import { lineEnd, textOf } from '../text';
import { findOpening, readBracketed } from './bracketed';
import { readDelimited } from './delimited';
import { Page } from './page';
import type { Found } from './rows';
import { readStopLines } from './stop';
import { isHarmless, mistypedRowError, noGridError, refuseMistypedRows } from './surroundings';

/** Reads the one grid in a text, or throws a `GridSyntaxError`. */
export function readGrid(text: string): GridSyntax {
  return complete(readGridAsJob(text));
}

export function* readGridAsJob(text: string): Job<GridSyntax> {
  refuseLongText(text);
  const syntax = (yield* readPage(text, false)) ?? (yield* readPage(text, true));
  if (syntax) return syntax;
  throw noGridError(new Page(text));
}

/** Reads the one grid in a text, and its stop rule if it names one. Throws a `GridSyntaxError`. */
export function parseGrid(text: string): { grid: number[][]; stop?: StopRule } {
  const { grid, stop } = readGrid(text);
  return stop ? { grid: toRows(grid), stop } : { grid: toRows(grid) };
}

/** Reads clipboard text, which may be a spreadsheet's range or anything that a file may be. */
export function readBlock(text: string): FlatGrid {
  refuseLongText(text);
  refuseIfOneNumber(text);
  return readGrid(withZeros(text)).grid;
}

function refuseLongText(text: string): void {
  if (text.length <= MAX_TEXT_LENGTH) return;
  throw new GridSyntaxError(TOO_LONG, text, { start: 0, end: 0 });
}

/**
 * A text is prose, the rows, and more prose. A list after words, or a table whose cells are all
 * empty, is the grid only as a `lastResort`.
 */
function* readPage(text: string, lastResort: boolean): Job<GridSyntax | undefined> {
  if (lastResort && !/[[(|¦│┃║]/.test(text)) return undefined;
  const page = new Page(text);
  const found = yield* findRows(page, lastResort);
  if (!found) return undefined;
  yield* passOverRest(page, found, lastResort);

  const { form, area, hasEmptyCells } = found.describe();
  if (area.rows * area.columns > MAX_CELLS) throw page.cells.tooMany();
  const width = area.columns + Number(form.kind === 'delimited' && !!form.labels);
  refuseMistypedRows(page, { layout: found.layout, width, hasEmptyCells });
  return new GridSyntax(page, area, form, readStopLines(text));
}

/** Passes over lines until rows start, and reads those. */
function* findRows(page: Page, lastResort: boolean): Job<Found | undefined> {
  let from = 0;
  for (const line of page.linesFrom(0)) {
    if (page.isPauseDue(line.start)) yield;
    const isEmptyRow = line.kind === 'empty' && line.bordered && line.end - line.start > 2;
    if (line.kind !== 'numbers' && line.kind !== 'text' && !(lastResort && isEmptyRow)) continue;
    const table = yield* readDelimited(page, line, from);
    if (table) return table;
    const opening = findOpening(page, line, lastResort);
    if (opening) return yield* readBracketed(page, opening, line, from);

    // Markdown allows `| - | - |` as a rule, but only straight under the header.
    const { above } = page;
    if (above?.next === line.start && above.bordered && !/[^-|: ]/.test(textOf(page.text, line))) {
      page.rules.add(line.start, line.end);
    } else {
      page.prose.add(line.start, line.end);
      [page.furtherAbove, page.above] = [above, line];
    }
    from = line.next;
  }
  return undefined;
}

/** Passes over the lines after the rows, which must hold no more. */
function* passOverRest(page: Page, { next, layout }: Found, lastResort: boolean): Job<void> {
  const { text, cells, above } = page;
  for (const line of page.linesFrom(next)) {
    if (page.isPauseDue(line.start)) yield;
    const second = line.kind === 'numbers' ? line.start : findOpening(page, line, lastResort)?.[0];
    if (second !== undefined) {
      // Text between rows is a mistyped row, or else the end of one grid before another.
      const { below } = page;
      const rows = { layout, width: cells.widthOf(0), hasEmptyCells: true };
      const isHeader = above && below && textOf(text, above) === textOf(text, below);
      const isMistyped = below && !isHeader && !isHarmless(page, below, rows);
      if (isMistyped) throw mistypedRowError(page, below);
      throw page.error(SECOND_GRID, { start: second, end: line.end });
    }
    if (line.kind !== 'text') continue;
    page.prose.add(line.start, line.end);
    page.below ??= line;
  }
}

/** What no range has: words, marks, spaces between cells, or commas without tabs. */
const NOT_A_RANGE = /[^-+−–—\d.,e"\s]|\S[ \xa0]+\S|^[^\t\n,]*,[^\t\n]*$/im;

/** In a range that a spreadsheet copied, every empty cell is a zero. */
function withZeros(copied: string): string {
  // A blank line is an empty cell only in a single column, before the last of several numbers.
  const lines = copied.replace(/\r\n?/g, '\n');
  const text = lines.slice(0, lineEnd(lines, lines.search(/[\S\t][^\S\t]*$/)));
  const isRectangle = new Set(text.replace(/[^\t\n]+/g, '').split('\n')).size === 1;
  if (!isRectangle || NOT_A_RANGE.test(text) || !/\t|\S\s+\S/.test(text)) return copied;
  // A tab after each line makes even a single column a spreadsheet's.
  return text.replace(/(?<=^|\t) *(?=\t|$)/gm, '0').replace(/$/gm, '\t');
}

/** Enough lines to tell a column of large numbers from a grid. */
const SAMPLE = 100;

function refuseIfOneNumber(text: string): void {
  const lines = text.trim().split(/[\r\n]+/, SAMPLE);
  const hasDecimalComma = lines.length === 1 && /^\D?\d+,\d+$/.test(lines[0]);
  if (!hasDecimalComma && !lines.every(hasThousands)) return;
  const start = text.indexOf(lines[0]);
  const span = { start, end: start + lines[0].length };
  const cause = `${quote(text, span)} could be one number with a thousands separator or a decimal comma. Write it without one, or put ", " between cells`;
  throw new GridSyntaxError(cause, text, span);
}
