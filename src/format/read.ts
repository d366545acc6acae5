import { type FlatGrid, MAX_CELLS, toRows } from '../engine/grid';
import type { StopRule } from '../engine/outcome';
import { GridSyntaxError, quote } from './error';
import { findRows, type Found } from './find';
import { MAX_TEXT_LENGTH, TOO_LONG } from './limits';
import { readRow, surveyLine } from './line';
import { hasThousands } from './number';
import { isMistypedRow, isRowButForOneCell, mistypedRowError } from './prose';
import { Scanner, Token } from './scanner';
import { type Shape, shapeOf } from './shape';
import { GridSource } from './source';
import { readStopRule } from './stop';
import { Table } from './table';
import { lineEnd } from './text';

/** Reads the one grid in a text, or throws a `GridSyntaxError`. */
export function readGrid(text: string): GridSource {
  if (text.length > MAX_TEXT_LENGTH) {
    throw new GridSyntaxError(TOO_LONG, text, { start: 0, end: 0 });
  }
  const stop = readStopRule(text);
  const found = findRows(text);
  found.table.setDecimalComma(found.delimiter !== Token.Comma);
  refuseWrappedList(found);
  const shape = shapeOf(found);
  refuseMistypedRows(found, shape);
  return new GridSource(found, shape, stop);
}

/** Reads the one grid in a text, and its stop rule if it names one. Throws a `GridSyntaxError`. */
export function parseGrid(text: string): { grid: number[][]; stop?: StopRule } {
  const { grid, stop } = readGrid(text);
  return stop ? { grid: toRows(grid), stop } : { grid: toRows(grid) };
}

/** Reads clipboard text. In a range copied from a spreadsheet, every empty cell is a zero. */
export function readBlock(text: string): FlatGrid {
  refuseIfOneNumber(text);
  // A blank line is an empty cell only within a column of numbers.
  const lines = text.slice(0, lineEnd(text, text.search(LAST_CELL)));
  const isOneCell = !/\t|\S\s+\S/.test(lines);
  return readSpreadsheetRange(isOneCell ? lines.trim() : lines) ?? readGrid(text).grid;
}

const LAST_CELL = /[\S\t][^\S\t]*$/;

function refuseIfOneNumber(text: string): void {
  const span = { start: text.length - text.trimStart().length, end: text.trimEnd().length };
  const lines = text.trim().split(/[\r\n]+/, 100);
  const doubtful =
    lines.every(hasThousands) || (lines.length === 1 && /^\D?\d+,\d+$/.test(lines[0]));
  if (!doubtful) return;
  const shown = quote(text, { start: span.start, end: span.start + lines[0].length });
  const cause = `${shown} could be one number with a thousands separator or a decimal comma. Write it without one, or put ", " between cells`;
  throw new GridSyntaxError(cause, text, span);
}

function readSpreadsheetRange(text: string): FlatGrid | undefined {
  if (text.length > MAX_TEXT_LENGTH || !/[\t\d]/.test(text)) return undefined;
  const scanner = new Scanner(text);
  const table = new Table(text);
  for (let offset = 0; offset < text.length; offset = scanner.end) {
    const { kind, delimiter, start, end } = surveyLine(scanner, offset);
    const content = text.slice(start, end);
    if (end !== lineEnd(text, end) || (delimiter !== Token.Tab && delimiter !== Token.Space)) {
      return undefined;
    }
    if (kind === 'blank' || kind === 'empty') {
      for (let fields = content.split('\t').length; fields > 0; fields--) table.addEmpty(start);
      table.endRow();
    } else if (!readRow(scanner, offset, Token.Tab, table)) {
      return undefined;
    }
    if (table.widthOf(table.rows - 1) !== table.widthOf(0) || table.cells > MAX_CELLS) {
      return undefined;
    }
  }
  return {
    rows: table.rows,
    columns: table.widthOf(0),
    values: table.values.slice(0, table.cells),
  };
}

/** One pair of brackets around several lines could hold one long row, or a row on each line. */
function refuseWrappedList({ table, layout, body }: Found): void {
  if (layout !== 'lists' || table.rows > 1) return;
  if (lineEnd(table.text, table.offsetOf(0)) > table.offsetOf(table.cells - 1)) return;
  const cause = 'These lines could be one row or several. Give each row brackets of its own';
  throw new GridSyntaxError(cause, table.text, body);
}

function refuseMistypedRows(found: Found, { columns, labelled, hasEmptyCells }: Shape): void {
  const { table, layout, delimiter } = found;
  const rows = { columns: labelled ? columns + 1 : columns, layout, delimiter, hasEmptyCells };
  const { text } = table;
  const { above, below, furtherAbove } = found;
  const mistyped =
    (above && isMistypedRow(text, above, 'above', rows) && above) ||
    (furtherAbove && isRowButForOneCell(text, furtherAbove, rows) && furtherAbove) ||
    (below && isMistypedRow(text, below, 'below', rows) && below);
  if (!mistyped) return;
  throw mistypedRowError(text, mistyped, '. If this line is not a row, start it with #');
}
