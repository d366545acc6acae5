// A first column that is written differently from the others may be row labels, whatever it holds.
import type { Area } from '../../engine/grid';
import { columnOf, matchAt } from '../text';
import type { DelimitedRows } from './labels';
import { Token, classifyCharacter } from './tokens';

const SET_OFF =
  'This column is set off from the others, so it could be labels or cells. Remove the labels, or else write it like the other columns';

export function refuseSetOffColumn(table: DelimitedRows, area: Area): void {
  const { source } = table;
  if (area.columns < 2) return;
  for (let row = area.row; row < area.row + area.rows; row++) {
    const isSetOff =
      hasOwnSeparator(table, area, row) || hasDoubleBar(table, row) || isOutsideBorder(table, row);
    if (!isSetOff) return;
  }
  throw source.error(SET_OFF, source.cells.firstOf(area.row) + area.column);
}

/** `0⇥2 0 1`, where a tab follows the first cell and spaces separate the rest. */
function hasOwnSeparator(table: DelimitedRows, area: Area, row: number): boolean {
  if (area.columns < 3) return false;
  const first = table.source.cells.firstOf(row) + area.column;
  const own = separatorAfter(table, first);
  for (let cell = first + 1; cell < first + area.columns - 1; cell++) {
    if (separatorAfter(table, cell) === own) return false;
  }
  return true;
}

/** Padding does not count: `0,⇥2` has a comma, and `0 ⇥ 2` a tab. */
function separatorAfter({ source, delimiter }: DelimitedRows, cell: number): string {
  const [left, right] = [source.cellAt(cell, delimiter), source.cellAt(cell + 1, delimiter)];
  const gap = source.text.slice(left.end, right.start);
  return gap.trim() || (gap.includes('\t') ? '\t' : ' ');
}

/** `| 0 || 2 | 0 |`. Where no cell is padded, as in `|0||2|0|`, that is an empty cell. */
function hasDoubleBar({ source, delimiter }: DelimitedRows, row: number): boolean {
  if (delimiter !== '|') return false;
  const { end } = source.cellAt(source.cells.firstOf(row), delimiter);
  return matchAt(/ +\|\| +[-\d]/y, source.text, end) !== undefined;
}

/** `0 | 2 | 0 |`, or `0 | 2 | 0` beside a rule that begins to the right of the `0`. */
function isOutsideBorder({ source, delimiter, borders }: DelimitedRows, row: number): boolean {
  if (delimiter !== '|' || borders) return false;
  const { text, cells, rules } = source;
  if (classifyCharacter(text[cells.rowSpans.at(row).end - 1]) === Token.Bar) return true;
  if (rules.length === 0) return false;
  const { start } = rules.at(0);
  const firstCell = source.cellAt(cells.firstOf(row), delimiter);
  return !/[-=:─━═]/.test(text[start]) && columnOf(text, start) >= columnOf(text, firstCell.end);
}
