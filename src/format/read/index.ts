import { type FlatGrid, MAX_CELLS, toRows } from '../../engine/grid';
import type { StopRule } from '../../engine/outcome';
import { GridSyntaxError, MAX_TEXT_LENGTH, SECOND_GRID, TOO_LONG, TOO_MANY_CELLS } from '../error';
import { GridSyntax } from '../syntax';
import { Spans, textOf } from '../text';
import { findOpening, readBracketed } from './bracketed';
import { readDelimited } from './delimited';
import { type Line, Page } from './lines';
import { readCopiedCells } from './paste';
import { readStopLines } from './stop';
import {
  type Found,
  isHarmless,
  isMostlyNumbers,
  isRowButForOneCell,
  mistypedRowError,
} from './surroundings';
import { refuseLaterChanges } from './wrapper';

/** How far to look for a line that was meant as a row. */
const LINES_TO_BLAME = 100;

/** Reads the one grid in a text, or throws a `GridSyntaxError`. */
export function readGrid(text: string): GridSyntax {
  refuseLongText(text);
  const page = new Page(text);
  const syntax = readPage(page, false) ?? (/[[(]/.test(text) ? readPage(page, true) : undefined);
  if (syntax) return syntax;
  throw noGridError(page);
}

/** Reads the one grid in a text, and its stop rule if it names one. Throws a `GridSyntaxError`. */
export function parseGrid(text: string): { grid: number[][]; stop?: StopRule } {
  const { grid, stop } = readGrid(text);
  return stop ? { grid: toRows(grid), stop } : { grid: toRows(grid) };
}

function refuseLongText(text: string): void {
  if (text.length > MAX_TEXT_LENGTH) {
    throw new GridSyntaxError(TOO_LONG, text, { start: 0, end: 0 });
  }
}

/** A text is lines above the rows, the rows, and lines below them. */
function readPage(page: Page, lastResort: boolean): GridSyntax | undefined {
  const { text, cells, comments } = page;
  const prose = new Spans();
  const { found, above, furtherAbove } = readAbove(page, prose, lastResort);
  if (!found) return undefined;
  const below = readBelow(page, prose, found, above, lastResort);

  const { form, area, ...measures } = found.describe(below);
  if (area.rows * area.columns > MAX_CELLS) throw cells.errorAt(TOO_MANY_CELLS, cells.count - 1);
  const rows = { ...measures, layout: found.layout };
  const mistyped =
    (above && !isHarmless(text, above, 'above', rows) && above) ||
    (furtherAbove && isRowButForOneCell(text, furtherAbove, rows) && furtherAbove) ||
    (below && !isHarmless(text, below, 'below', rows) && below);
  if (found.name) refuseLaterChanges(page, found.name, prose.within(found.next));
  if (mistyped) {
    throw mistypedRowError(page, mistyped, '. If this line is not a row, start it with #');
  }
  return new GridSyntax(cells, area, form, {
    comments,
    prose,
    stopLines: readStopLines(page, prose),
  });
}

/** Passes over lines until rows start, and reads those. */
function readAbove(
  page: Page,
  prose: Spans,
  lastResort: boolean,
): { found?: Found; above?: Line; furtherAbove?: Line } {
  const { text } = page;
  let above: Line | undefined;
  let furtherAbove: Line | undefined;
  let from = 0;
  // A table whose cells are all empty is a grid too, if the text has no other.
  let emptyTable: (() => ReturnType<typeof readAbove>) | undefined;
  for (const line of page.linesFrom(0)) {
    if (line.kind === 'empty' && line.bordered && line.end - line.start > 2 && !emptyTable) {
      const [start, title] = [from, above];
      emptyTable = () => ({ found: readDelimited(page, line, start, title), above: title });
    }
    if (line.kind !== 'numbers' && line.kind !== 'text') continue;
    const found =
      readDelimited(page, line, from, above) ?? readBracketed(page, line, from, lastResort);
    if (found) {
      const before = text.slice(line.start, found.start ?? line.start).trimEnd();
      if (before.trim() !== '') prose.add(line.start, line.start + before.length);
      return { found, above, furtherAbove };
    }
    // Markdown allows `| - | - |` as a rule, but only straight under the header.
    if (above?.next === line.start && above.bordered && !/[^-|: ]/.test(textOf(text, line))) {
      page.rules.add(line.start, line.end);
    } else {
      prose.add(line.start, line.end);
      [furtherAbove, above] = [above, line];
    }
    from = line.next;
  }
  return emptyTable?.() ?? {};
}

/** Passes over the lines after the rows, which must hold no more, and returns the nearest. */
function readBelow(
  page: Page,
  prose: Spans,
  { next, layout }: Found,
  above: Line | undefined,
  lastResort: boolean,
): Line | undefined {
  const { text, cells } = page;
  let below: Line | undefined;
  for (const line of page.linesFrom(next)) {
    const second =
      line.kind === 'numbers' ? line.start : findOpening(page, line, lastResort)?.offset;
    if (second !== undefined) {
      // Text between rows is a mistyped row, or else the end of one grid before another.
      const rows = { layout, width: cells.widthOf(0), hasEmptyCells: true };
      const isHeader = above && below && textOf(text, above) === textOf(text, below);
      if (below && !isHeader && !isHarmless(text, below, 'below', rows)) {
        throw mistypedRowError(page, below);
      }
      throw page.error(SECOND_GRID, { start: second, end: line.end });
    }
    if (line.kind !== 'text') continue;
    prose.add(line.start, line.end);
    below ??= line;
  }
  return below;
}

function noGridError(page: Page): GridSyntaxError {
  const { text } = page;
  let first: Line | undefined;
  let count = 0;
  for (const line of page.linesFrom(0)) {
    if (textOf(text, line).trim() === '') continue;
    if (line.kind === 'text' && isMostlyNumbers(text, line)) return mistypedRowError(page, line);
    first ??= line;
    if (++count === LINES_TO_BLAME) break;
  }
  if (first) return page.error('There is no grid here: no line is a row of numbers', first);
  const cause = text.trim() ? 'There is no grid outside the comments' : 'There is no grid';
  return new GridSyntaxError(cause, text, { start: 0, end: 0 }, true);
}

/** Reads clipboard text, which may be a spreadsheet's range or anything that a file may be. */
export function readBlock(text: string): FlatGrid {
  refuseLongText(text);
  return readCopiedCells(text) ?? readGrid(text).grid;
}
