import { type FlatGrid, MAX_CELLS, toRows } from '../../engine/grid';
import { complete, type Job } from '../../engine/job';
import type { StopRule } from '../../engine/outcome';
import { GridSyntaxError, MAX_TEXT_LENGTH, SECOND_GRID, TOO_LONG } from '../error';
import { GridSyntax } from '../syntax';
import { textOf } from '../text';
import { findOpening, readBracketed } from './bracketed';
import { fillWithZeros, findRange, refuseIfOneNumber, trimRange } from './clipboard';
import { readDelimited } from './delimited';
import { BOTH_NUMBERS } from './labels';
import { Page } from './page';
import { type Found, refuseJoinedDigits } from './rows';
import { readStopRule } from './stop';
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
  const range = findRange(text);
  if (range === undefined) return readGrid(text).grid;
  return readLabelledRange(range) ?? readGrid(fillWithZeros(range)).grid;
}

/** The cells of a range that has row and column numbers, which it shows by its empty corner. */
function readLabelledRange(range: string): FlatGrid | undefined {
  const table = trimRange(range);
  if (!/^ *\t/.test(table)) return undefined;
  try {
    const { grid, hasLabels } = readGrid(table);
    // Nobody labels a single cell, so `⇥0⏎0⇥5` is four cells.
    return hasLabels && grid.values.length > 1 ? grid : undefined;
  } catch (error) {
    // Empty cells that a file may not have are zeros here, and any other fault is found again.
    if (error instanceof GridSyntaxError && error.message !== BOTH_NUMBERS) return undefined;
    throw error;
  }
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
  if (width === 1) refuseJoinedDigits(page, area);
  return new GridSyntax(page, area, form, readStopRule(text, page.comments));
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
