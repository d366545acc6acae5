// Refuses what a spreadsheet may write that would be misread: `#N/A`, and `1.000` for a thousand.
import type { Area } from '../../engine/grid';
import { quote } from '../error';
import { hasThousands } from '../number';
import type { Delimiter } from '../form';
import { lineStart, matchAt, type Span, textOf } from '../text';
import { thousandsError } from './cells';
import { splitFields, type Source, limitToSample } from './source';

/** `#NV`, `#N/A` or `#WERT!`, as opposed to a word in capitals. */
const SURE_ERROR = /^#(NV|n\/a|[\p{Lu}¡¿\d_.]*[/!?][\p{Lu}\d/!]*)$/u;
/** An error in any language, or the `###` of a column that is too narrow. */
const LIKELY_ERROR = /^#(?!TODO|FIXME|NOTE)([\p{Lu}\p{Lo}¡¿][\p{Lu}\p{Lo}\d/_.]+[!?]?|#+)$/u;
/** A line of nothing but numbers and errors, such as `#N/A,2,0`. */
const ONLY_CELLS = /^([-−+\d.,;|"\s]|#[^\s,;|]*(?![^\s,;|]))*$/;

/** An error starts with a hash, so `2,#N/A` would otherwise pass for a row with a comment. */
export function refuseErrorCells(
  source: Source,
  delimiter: Delimiter,
  area: Area,
  lines: Span,
): void {
  const { text, cells, comments } = source;
  const width = area.column + area.columns;
  const [first, last] = [comments.countBefore(lines.start), comments.countBefore(lines.end)];
  let atRowEnds = 0;
  for (let index = first; index < last; index++) {
    const { start, end } = comments.at(index);
    if (text[start + 1] === ' ') continue;
    const word = matchAt(/#[^\s,;|]+/y, text, start);
    if (!word) continue;
    const isSure = SURE_ERROR.test(word);
    const isLikely = isSure || (LIKELY_ERROR.test(word) && (delimiter !== ' ' || width === 1));
    if (!isLikely) continue;
    const line = { start: lineStart(text, start), end };
    const row = cells.rowSpans.countBefore(start) - 1;

    let hidesCell: boolean;
    if (row >= 0 && cells.rowSpans.at(row).start === line.start) {
      const isLastEmpty = cells.isEmpty(cells.firstOf(row + 1) - 1);
      // A whole column of errors leaves no row short.
      if (isSure || isLastEmpty || text[end - 1] === '|') atRowEnds++;
      hidesCell = cells.widthOf(row) - Number(isLastEmpty) < width || atRowEnds === area.rows;
    } else {
      // `#INPUT` alone on its line is a comment, unless the grid is a single column.
      const isAlone = textOf(text, line).replace(/[\s,;]/g, '') === word && line.start === start;
      hidesCell =
        ONLY_CELLS.test(textOf(text, limitToSample(line))) &&
        splitFields(text, line, delimiter).length >= width &&
        (isSure || !isAlone || (width === 1 && comments.length === 1));
    }
    if (!hidesCell) continue;
    const span = { start, end: start + word.length };
    const cause = `${quote(text, span)} is not a number. It may be a spreadsheet's error; if it is a comment, put a space after the #`;
    throw source.error(cause, span);
  }
}

/**
 * Where commas may be decimal, `1.000` may be a thousand. It is refused in `1.000;2`, but is 1 in
 * `1.000;2.0`, where the other cell shows that points are decimal.
 */
export function refuseThousandsPoints(source: Source, delimiter: Delimiter, area: Area): void {
  const { text, cells } = source;
  if (delimiter === ' ' || delimiter === ',' || !cells.hasThousandths) return;
  let doubtful: Span | undefined;
  let hasBareNumber = false;
  for (let index = 0; index < area.rows * area.columns; index++) {
    const first = cells.firstOf(area.row + Math.floor(index / area.columns)) + area.column;
    const { inner } = source.cellAt(first + (index % area.columns), delimiter);
    const number = textOf(text, inner);
    if (!number.includes('.')) hasBareNumber ||= number !== '';
    else if (hasThousands(number)) doubtful ??= inner;
    else return;
  }
  if (doubtful && (hasBareNumber || delimiter === ';')) throw thousandsError(text, doubtful);
}
