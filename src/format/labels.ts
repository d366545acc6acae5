import type { Found } from './find';
import { type Delimiter, fieldsOf, type Line, readRow } from './line';
import { startsLikeANumber } from './prose';
import { type Scanner, Token } from './scanner';
import type { Table } from './table';
import { columnOf } from './text';

/** Whether a header names each of a row's columns but the first, as pandas leaves the corner empty. */
export function leavesCornerEmpty(text: string, header: Line, row: Line): boolean {
  const names = fieldsOf(text, header, row.delimiter);
  const width = fieldsOf(text, row, row.delimiter).length;
  if (row.delimiter !== Token.Space) {
    return width > 1 && names.length === width && names[0] === '' && names.slice(1).every(Boolean);
  }
  return (
    names.length === width - 1 &&
    columnOf(text, header.start) > columnOf(text, row.start) &&
    columnOf(text, header.end) === columnOf(text, row.end)
  );
}

/** Whether a line is the first named row under a header of words. */
export function startsNames(text: string, header: Line | undefined, line: Line): boolean {
  if (!header || !line.hasNumbers) return false;
  return leavesCornerEmpty(text, header, line) && !startsLikeANumber(text, line);
}

/** Whether a line is meant as a named row, after others or after a row of column numbers. */
export function goesOnWithNames({ table, layout, delimiter, named }: Found, line: Line): boolean {
  const { text } = table;
  if (layout !== 'lines' || line.delimiter !== delimiter) return false;
  const width = () => fieldsOf(text, line, delimiter).length;
  if (named) return width() === table.widthOf(table.rows - 1);
  const corner = table.isEmpty(0) ? 1 : 0;
  if (table.rows > 1 || !countsAcross(table, corner, table.cells)) return false;
  const indented = columnOf(text, table.offsetOf(0)) > columnOf(text, line.start) + 1;
  return (
    (corner === 1 || indented) &&
    width() === table.cells - corner + 1 &&
    !startsLikeANumber(text, line)
  );
}

/** Adds a line to the table if it is a name, such as `top` or `Row 1`, and then a row of numbers. */
export function readNamedRow(
  scanner: Scanner,
  offset: number,
  delimiter: Delimiter,
  table: Table,
): boolean {
  scanner.decimalComma = false;
  if (scanner.seek(offset).next() === Token.Bar) scanner.next();
  if (scanner.token !== Token.Word) return false;
  const name = { start: scanner.start, end: scanner.end };
  if (delimiter !== Token.Space) {
    for (let token = scanner.next(); token !== delimiter; token = scanner.next()) {
      if (token === Token.LineEnd) return false;
      name.end = scanner.end;
    }
  }
  table.addName(name);
  return readRow(scanner, scanner.end, delimiter, table);
}

/** Whether the cells from `from` up to `to` in the first row are 0, 1, 2, … */
export function countsAcross(table: Table, from: number, to: number): boolean {
  let cell = from;
  while (cell < to && !table.isEmpty(cell) && table.values[cell] === cell - from) cell++;
  return cell === to && to > from;
}

/** Whether a column, from row `top` down, counts up from `first`. */
export function countsDown(table: Table, top: number, column: number, first: number): boolean {
  for (let row = top; row < table.rows; row++) {
    const cell = table.firstOf(row) + column;
    if (table.isEmpty(cell) || table.values[cell] !== first + row - top) return false;
  }
  return true;
}
