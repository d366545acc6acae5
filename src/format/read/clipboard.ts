// Clipboard text differs from a file in two ways: it may be a spreadsheet's range, whose empty
// cells all count, and it may be a single number.
import { GridSyntaxError, quote } from '../error';
import { hasThousands } from '../number';
import { lineEnd } from '../text';

/**
 * What no range has: words or marks (`[2]`), spaces between cells (`2 0`), or only commas (`2,0`).
 */
const NOT_A_RANGE = /[^-+−–—\d.,e"\s]|\S[ \xa0]+\S|^[^\t\n,]*,[^\t\n]*$/im;

/** The lines of a range that a spreadsheet copied. Undefined for any other text. */
export function findRange(copied: string): string | undefined {
  // A blank line is an empty cell only in a single column, before the last of several numbers.
  const lines = copied.replace(/\r\n?/g, '\n');
  const text = lines.slice(0, lineEnd(lines, lines.search(/[\S\t][^\S\t]*$/)));
  const isRectangle = new Set(text.replace(/[^\t\n]+/g, '').split('\n')).size === 1;
  return isRectangle && !NOT_A_RANGE.test(text) && /\t|\S\s+\S/.test(text) ? text : undefined;
}

/** In a range, every empty cell is a zero. */
export function fillWithZeros(range: string): string {
  // A tab after each line makes even a single column a spreadsheet's.
  return range.replace(/(?<=^|\t) *(?=\t|$)/gm, '0').replace(/$/gm, '\t');
}

/** A range without its empty rows, and without the empty columns at its sides. */
export function trimRange(range: string): string {
  const lines = range.split('\n').filter((line) => line.trim() !== '');
  let [left, right] = [Infinity, Infinity];
  for (const line of lines) {
    left = Math.min(left, line.length - line.trimStart().length);
    right = Math.min(right, line.length - line.trimEnd().length);
  }
  return lines.map((line) => line.slice(left, line.length - right)).join('\n');
}

/** Enough lines to tell a column of large numbers from a grid. */
const SAMPLE = 100;

/** Refuses `2,5`, and lines that all look like `1,000`: each may be one number or two cells. */
export function refuseIfOneNumber(text: string): void {
  const lines = text.trim().split(/[\r\n]+/, SAMPLE);
  const hasDecimalComma = lines.length === 1 && /^\D?\d+,\d+$/.test(lines[0]);
  if (!hasDecimalComma && !lines.every(hasThousands)) return;
  const start = text.indexOf(lines[0]);
  const span = { start, end: start + lines[0].length };
  const cause = `${quote(text, span)} could be one number with a thousands separator or a decimal comma. Write it without one, or put ", " between cells`;
  throw new GridSyntaxError(cause, text, span);
}
