import type { Area } from '../../engine/grid';
import { thousandsError } from '../cells';
import { quote } from '../error';
import { hasThousands } from '../number';
import type { Delimiter } from '../syntax';
import { lineStart, matchAt, type Span, textOf } from '../text';
import { fieldsOf, type Page, sampleOf } from './lines';

/** `#NV`, `#N/A` or `#WERT!`, as opposed to a word such as `#TODO`. */
const SURE_ERROR = /^#(NV|[\p{Lu}¡¿\d_.]*[/!?][\p{Lu}\d/!]*)$/u;
/** An error in any language, or the `###` of a column that is too narrow. */
const LIKELY_ERROR = /^#([\p{Lu}\p{Lo}¡¿][\p{Lu}\p{Lo}\d/_.]+[!?]?|#+)$/u;
const ONLY_CELLS = /^([-−+\d.,;|"\s]|#[^\s,;|]*(?![^\s,;|]))*$/;

/** A spreadsheet's errors start with a hash, and would pass for comments that hide a cell. */
export function refuseErrorCells(page: Page, delimiter: Delimiter, area: Area, lines: Span): void {
  const { text, cells, comments } = page;
  const width = area.column + area.columns;
  const refusal = (span: Span) => {
    const cause = `${quote(text, span)} is not a number. It may be a spreadsheet's error; if it is a comment, put a space after the #`;
    return page.error(cause, span);
  };
  const atRowEnds: Span[] = [];
  for (const { start, end } of comments.within(lines.start, lines.end)) {
    const word = matchAt(/#[^\s,;|]+/y, text, start);
    if (!word) continue;
    const span = { start, end: start + word.length };
    const isSure = SURE_ERROR.test(word);
    const isLikely = isSure || (LIKELY_ERROR.test(word) && delimiter !== ' ');
    const line = { start: lineStart(text, start), end };
    const row = cells.rowSpans.countBefore(start) - 1;

    if (row >= 0 && cells.rowSpans.at(row).start === line.start) {
      const hidesLast = cells.isEmpty(cells.firstOf(row + 1) - 1);
      if (cells.widthOf(row) - Number(hidesLast) < width && (isLikely || hidesLast)) {
        throw refusal(span);
      }
      if (isSure || (isLikely && (hidesLast || delimiter === '|'))) atRowEnds.push(span);
    } else if (ONLY_CELLS.test(textOf(text, sampleOf(line)))) {
      // A word alone on its line is a banner or a note, unless the grid is a single column.
      const isAlone = textOf(text, line).replace(/[\s,;]/g, '') === word && line.start === start;
      const isLoneInColumn = width === 1 && comments.length === 1 && LIKELY_ERROR.test(word);
      const fillsRow = fieldsOf(text, line, delimiter).length >= width;
      if (fillsRow && (isSure || (isAlone ? isLoneInColumn : isLikely))) throw refusal(span);
    }
  }
  if (atRowEnds.length >= area.rows) throw refusal(atRowEnds[0]);
}

/** Where commas may be decimal, `1.000` may be a thousand. The other cells' spelling tells. */
export function refuseThousandsPoints(page: Page, delimiter: Delimiter, area: Area): void {
  const { text, cells } = page;
  if (delimiter === ' ' || delimiter === ',' || !cells.hasThousandths) return;
  let doubtful: number | undefined;
  let hasBareNumber = false;
  for (let index = 0; index < area.rows * area.columns; index++) {
    const row = area.row + Math.floor(index / area.columns);
    const cell = cells.firstOf(row) + area.column + (index % area.columns);
    const number = cells.textOf(cell);
    if (!number.includes('.')) hasBareNumber ||= number !== '';
    else if (hasThousands(number)) doubtful ??= cell;
    else return;
  }
  if (doubtful === undefined || !(hasBareNumber || delimiter === ';')) return;
  throw thousandsError(text, cells.spanOf(doubtful));
}
