// Finds the one grid in a text. The text may have prose or code around the grid, so the reader
// skips lines until rows begin, reads those, and then checks that what it skipped hides no row.
// Wherever a text could mean two different grids, it is refused.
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
import { Source } from './source';
import { type FoundRows, refuseJoinedDigits } from './rows';
import { readStopRule } from './stop';
import { isHarmless, mistypedRowError, noGridError, refuseMistypedRows } from './surroundings';

/** Reads the one grid in a text, or throws a `GridSyntaxError`. */
export function readGrid(text: string): GridSyntax {
  return complete(readGridAsJob(text));
}

export function* readGridAsJob(text: string): Job<GridSyntax> {
  refuseLongText(text);
  const syntax = (yield* readSource(text, false)) ?? (yield* readSource(text, true));
  if (syntax) return syntax;
  throw noGridError(new Source(text));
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

/** The cells of a range with row and column numbers and an empty corner: `⇥0⇥1⏎0⇥2⇥0⏎1⇥0⇥3`. */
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
 * Reads prose, then the rows, then more prose. A flat list after words (`row = [1, 2]`) and a table
 * whose cells are all empty (`| | |`) count as the grid only as a `lastResort`, when a first pass
 * has found nothing.
 */
function* readSource(text: string, lastResort: boolean): Job<GridSyntax | undefined> {
  if (lastResort && !/[[(|¦│┃║]/.test(text)) return undefined;
  const source = new Source(text);
  const found = yield* findRows(source, lastResort);
  if (!found) return undefined;
  yield* passOverRest(source, found, lastResort);

  const { form, area, hasEmptyCells } = found.describe();
  if (area.rows * area.columns > MAX_CELLS) throw source.cells.tooMany();
  const hasLabelColumn = form.kind === 'delimited' && form.labels !== undefined;
  const width = area.columns + (hasLabelColumn ? 1 : 0);
  refuseMistypedRows(source, { rowSyntax: found.rowSyntax, width, hasEmptyCells });
  if (width === 1) refuseJoinedDigits(source, area);
  return new GridSyntax(source, area, form, readStopRule(text, source.comments));
}

/** Passes over lines until rows start, and reads those. */
function* findRows(source: Source, lastResort: boolean): Job<FoundRows | undefined> {
  let from = 0;
  for (const line of source.linesFrom(0)) {
    if (source.isPauseDue(line.start)) yield;
    const isEmptyRow = line.kind === 'empty' && line.bordered && line.end - line.start > 2;
    if (line.kind !== 'numbers' && line.kind !== 'text' && !(lastResort && isEmptyRow)) continue;
    const table = yield* readDelimited(source, line, from);
    if (table) return table;
    const opening = findOpening(source, line, lastResort);
    if (opening) return yield* readBracketed(source, opening, line, from);

    // Markdown allows `| - | - |` as a rule, but only straight under the header.
    const { above } = source;
    if (
      above?.next === line.start &&
      above.bordered &&
      !/[^-|: ]/.test(textOf(source.text, line))
    ) {
      source.rules.add(line.start, line.end);
    } else {
      source.prose.add(line.start, line.end);
      [source.furtherAbove, source.above] = [above, line];
    }
    from = line.next;
  }
  return undefined;
}

/** Passes over the lines after the rows, which must hold no more. */
function* passOverRest(
  source: Source,
  { next, rowSyntax }: FoundRows,
  lastResort: boolean,
): Job<void> {
  const { text, cells, above } = source;
  for (const line of source.linesFrom(next)) {
    if (source.isPauseDue(line.start)) yield;
    const second =
      line.kind === 'numbers' ? line.start : findOpening(source, line, lastResort)?.[0];
    if (second !== undefined) {
      // Text between rows is a mistyped row, or else the end of one grid before another.
      const { below } = source;
      const rows = { rowSyntax, width: cells.widthOf(0), hasEmptyCells: true };
      if (below) {
        const repeatsHeader = above !== undefined && textOf(text, above) === textOf(text, below);
        const isMistyped = !repeatsHeader && !isHarmless(source, below, rows);
        if (isMistyped) throw mistypedRowError(source, below);
      }
      throw source.error(SECOND_GRID, { start: second, end: line.end });
    }
    if (line.kind !== 'text') continue;
    source.prose.add(line.start, line.end);
    source.below ??= line;
  }
}
