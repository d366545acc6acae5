import type { Area } from '../../engine/grid';
import { counted } from '../../engine/words';
import type { Cells } from '../cells';
import { EMPTY_ROW } from '../error';
import type { Line, Page } from './lines';

const EMPTY_COLUMN =
  'This empty column could be a column of zeros or a gap. Fill it in or remove it';

/** The rows from `top` on, without the empty columns at their sides unless those are cells. */
export function areaOf(cells: Cells, top: number, keepEmpties: boolean): Area {
  let left = Infinity;
  let right = 0;
  for (let row = top; row < cells.rows; row++) {
    const first = cells.firstOf(row);
    let from = 0;
    let to = cells.widthOf(row);
    while (!keepEmpties && from < to && cells.isEmpty(first + from)) from++;
    if (from === to) continue;
    while (!keepEmpties && cells.isEmpty(first + to - 1)) to--;
    left = Math.min(left, from);
    right = Math.max(right, to);
  }
  return { row: top, column: left, rows: cells.rows - top, columns: right - left };
}

/** Rows may differ only in delimiters at their ends, past the last column of numbers. */
export function refuseRaggedRows(cells: Cells, { row: top, column, columns }: Area): void {
  let row = top;
  while (row < cells.rows && cells.widthOf(row) >= column + columns) row++;
  if (row === cells.rows) return;

  // The width that most rows have is the intended one, even if the first row has another.
  const tally = new Map<number, number>();
  for (row = top; row < cells.rows; row++) {
    tally.set(cells.widthOf(row), (tally.get(cells.widthOf(row)) ?? 0) + 1);
  }
  const [usual] = [...tally].reduce((best, entry) => (entry[1] > best[1] ? entry : best));
  for (row = top; cells.widthOf(row) === usual;) row++;
  const width = cells.widthOf(row);
  const fault =
    width < usual
      ? `${counted(usual - width, 'cell')} short`
      : `${counted(width - usual, 'cell')} too long`;
  const cause = `This row is ${fault}: it has ${width}, where other rows have ${usual}`;
  throw cells.errorAt(cause, cells.firstOf(row) + Math.min(width - 1, usual));
}

/** Once empty cells stand for zeros, a wholly empty row or column might be zeros too. */
export function refuseAmbiguousGaps(page: Page, area: Area, emptyRow: Line | undefined): void {
  const { cells } = page;
  const { row: top, column: left } = area;
  const right = left + area.columns;
  if (emptyRow) throw page.error(EMPTY_ROW, emptyRow);
  if (left > 0) throw cells.errorAt(EMPTY_COLUMN, cells.firstOf(top));
  for (let row = top; row < cells.rows; row++) {
    if (cells.widthOf(row) > right) throw cells.errorAt(EMPTY_COLUMN, cells.firstOf(row) + right);
  }
  for (let column = left; column < right; column++) {
    let row = top;
    while (row < cells.rows && cells.isEmpty(cells.firstOf(row) + column)) row++;
    if (row === cells.rows) throw cells.errorAt(EMPTY_COLUMN, cells.firstOf(top) + column);
  }
}
