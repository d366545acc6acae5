import { type FlatGrid, MAX_CELLS } from '../../engine/grid';
import { GridSyntaxError, quote } from '../error';
import { hasThousands } from '../number';
import { lineEnd, nextLine } from '../text';
import { readRow } from './delimited';
import { Page } from './lines';
import { refuseThousandsPoints } from './spreadsheet';

/** Enough lines to tell a column of large numbers from a grid. */
const SAMPLE = 100;

/** One number, or a range as a spreadsheet copies it, where every empty cell is a zero. */
export function readCopiedCells(copied: string): FlatGrid | undefined {
  refuseIfOneNumber(copied);
  // A blank line is an empty cell only before the last of several numbers.
  const lines = copied.slice(0, lineEnd(copied, copied.search(/[\S\t][^\S\t]*$/)));
  const text = /\t|\S\s+\S/.test(lines) ? lines : lines.trim();
  if (!/[\t\d]/.test(text)) return undefined;

  const page = new Page(text);
  const { cells } = page;
  for (let offset = 0; offset < text.length; offset = nextLine(text, offset)) {
    const { delimiter } = page.lineAt(offset);
    if (page.comments.length > 0 || (delimiter !== '\t' && delimiter !== ' ')) return undefined;
    if (!readRow(page, page.scan(offset, '\t'), offset, '\t', true)) return undefined;
    if (cells.widthOf(cells.rows - 1) !== cells.widthOf(0) || cells.count > MAX_CELLS) {
      return undefined;
    }
  }
  const size = { rows: cells.rows, columns: cells.widthOf(0) };
  refuseThousandsPoints(page, '\t', { row: 0, column: 0, ...size });
  return { ...size, values: cells.values.slice(0, cells.count) };
}

function refuseIfOneNumber(text: string): void {
  const lines = text.trim().split(/[\r\n]+/, SAMPLE);
  const hasDecimalComma = lines.length === 1 && /^\D?\d+,\d+$/.test(lines[0]);
  if (!hasDecimalComma && !lines.every(hasThousands)) return;
  const start = text.indexOf(lines[0]);
  const span = { start, end: start + lines[0].length };
  const cause = `${quote(text, span)} could be one number with a thousands separator or a decimal comma. Write it without one, or put ", " between cells`;
  throw new GridSyntaxError(cause, text, span);
}
