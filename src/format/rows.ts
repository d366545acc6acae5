import { linesIn } from './line';
import type { Splice } from './plan';
import { commentsIn, matchAt } from './scanner';
import type { Sheet } from './sheet';
import { withoutComments } from './strip';
import { lineEnd, lineStart, nextLine, type Span, type TextEdit, textOf } from './text';

/** What may follow a row that has the end of its line to itself. */
const REST_OF_LINE = /[ \t]*,?[ \t]*(?=#|\/\/|[\r\n]|$)/y;

/** Puts the text of new rows before row `at`, parted as the rows around them are. */
export function insertRows(
  sheet: Sheet,
  at: number,
  rows: string[],
  redraw: (line: Span) => string,
): TextEdit[] {
  const { text } = sheet;
  const { comma, gap } = sheet.inLines ? lineSeparator(sheet, redraw) : listSeparator(sheet);
  const insert = (offset: number, fresh: string) => ({ start: offset, end: offset, text: fresh });
  const joined = rows.join(comma + gap);
  if (at === 0) return [insert(sheet.extentOf(0).start, joined + comma + gap)];

  const { end } = sheet.extentOf(at - 1);
  const rest = sheet.inLines ? '' : matchAt(REST_OF_LINE, text, end);
  if (rest === undefined || !/[\r\n]/.test(gap)) return [insert(end, comma + gap + joined)];
  // Go after the comment at the end of the line, which is about the row before it.
  return rest.includes(',')
    ? [insert(lineEnd(text, end), gap + joined + comma)]
    : [insert(end, comma), insert(lineEnd(text, end), gap + joined)];
}

export function deleteRows(sheet: Sheet, { at, removed }: Splice): TextEdit[] {
  const { text } = sheet;
  const last = sheet.extentOf(at + removed - 1);
  const span =
    at > 0
      ? { start: sheet.extentOf(at - 1).end, end: last.end }
      : { start: sheet.extentOf(0).start, end: sheet.extentOf(removed).start };
  const end = Math.max(span.end, lineEnd(text, last.end));
  if (commentsIn(text, { start: span.start, end }).length === 0) return [{ ...span, text: '' }];

  return Array.from({ length: removed }, (_, index) => at + index).flatMap((row) => [
    deleteAroundComments(sheet, sheet.extentOf(row)),
    ...dividersAfter(sheet, at > 0 ? row - 1 : row).map((line) => ({
      start: line.start,
      end: nextLine(text, line.end),
      text: '',
    })),
  ]);
}

function deleteAroundComments({ text, lineBreak }: Sheet, row: Span): TextEdit {
  const end = row.end + (matchAt(/[ \t]*,?[ \t]*/y, text, row.end)?.length ?? 0);
  const start = lineStart(text, row.start);
  const indent = text.slice(start, row.start);
  const kept = commentsIn(text, row).map((comment) => textOf(text, comment) + lineBreak);
  if (indent.trim() === '' && end === lineEnd(text, end)) {
    return { start, end: nextLine(text, end), text: kept.map((line) => indent + line).join('') };
  }
  return { start: row.start, end, text: kept.join('') };
}

/** The rules and blank lines between a row and the next. */
function dividersAfter(sheet: Sheet, row: number): Span[] {
  const { text } = sheet;
  if (!sheet.inLines) return [];
  const between = {
    start: nextLine(text, sheet.extentOf(row).end),
    end: sheet.extentOf(row + 1).start,
  };
  return Array.from(linesIn(text, between))
    .filter(({ end }) => !/#|\/\//.test(text.slice(end, lineEnd(text, end))))
    .map(({ start, end }) => ({ start: lineStart(text, start), end }));
}

interface Separator {
  comma: string;
  gap: string;
}

function lineSeparator(sheet: Sheet, redraw: (line: Span) => string): Separator {
  const { rows } = sheet.source.grid;
  let dividers = rows > 1 ? dividersAfter(sheet, rows - 2) : ruleAroundOnlyRow(sheet);
  if (rows > 2 && dividersAfter(sheet, 0).length !== dividers.length) dividers = [];
  return { comma: '', gap: ['', ...dividers.map(redraw), ''].join(sheet.lineBreak) };
}

/** A table with the same rule above and below its one row would have it between rows too. */
function ruleAroundOnlyRow(sheet: Sheet): Span[] {
  const { text } = sheet;
  const row = sheet.extentOf(0);
  const below = sheet.lineAt(nextLine(text, row.end));
  const ruled =
    below.kind === 'rule' && text.slice(0, row.start).trimEnd().endsWith(textOf(text, below));
  return ruled && sheet.boxed ? [{ start: lineStart(text, below.start), end: below.end }] : [];
}

function listSeparator(sheet: Sheet): Separator {
  const { text, lineBreak, source } = sheet;
  if (source.grid.rows === 1) {
    const ownLine = sheet.textBefore(0).trim() === '';
    const comma = source.found.layout === 'nested' || !ownLine ? ',' : '';
    return { comma, gap: ownLine ? lineBreak + sheet.textBefore(0) : ' ' };
  }
  const between = withoutComments(text.slice(sheet.extentOf(0).end, sheet.extentOf(1).start));
  const comma = between.includes(',') ? ',' : '';
  const gap = /[\r\n]/.test(between) ? lineBreak + sheet.textBefore(1) : between;
  return { comma, gap: gap.replace(',', '') };
}
