import { inTurns, type Job } from '../../engine/job';
import type { GridSyntax } from '../syntax';
import {
  indicesBelow,
  lineBreakOf,
  lineEnd,
  lineStart,
  type Span,
  type TextEdit,
  textOf,
} from '../text';
import { type Form, piecesOf, rulePieces, settingOf, stopLine } from '../write';
import { type Field, lengthOf, type Sheet, stretch, type Strip, widthOf } from './fields';

/** A line between two rows that has no comment, with the line break before it. */
const DIVIDER = /(\r\n|\r(?!\n)|\n)[^#/,\r\n]*(?=[\r\n])/g;

function rewriteGaps(sheet: Sheet, fresh: (gap: string) => string): Job<TextEdit[]> {
  return inTurns(indicesBelow(sheet.syntax.grid.rows - 1), (row) => {
    const gap = sheet.gapAfter(row);
    return { ...gap, text: fresh(textOf(sheet.text, gap)) };
  });
}

/** Removes the blank lines and rules between rows. */
export const undivide = (sheet: Sheet) => rewriteGaps(sheet, (gap) => gap.replace(DIVIDER, ''));

/** Writes every cell as a plain number, empty ones too. */
export function respell(sheet: Sheet): Job<TextEdit[]> {
  const spell = (field: Field, place: number) =>
    place < sheet.labels ? field : sheet.fill(field, String(field.value), place);
  return inTurns(indicesBelow(sheet.syntax.grid.rows), (row) => {
    const strip = sheet.row(row);
    return sheet.write(strip, strip.fields.map(spell));
  });
}

/** Right-aligns the columns: to one width, or in a spreadsheet's file to its own for each. */
export function* align(sheet: Sheet): Job<TextEdit[]> {
  const { rows, columns } = sheet.syntax.grid;
  const { table, text, labels } = sheet;
  const { delimiter = ' ', borders = false } = table ?? {};
  const header = table?.header && sheet.strip(table.header.names);
  const { fields } = sheet.row(0, 2);
  const isSpaced = ' |'.includes(delimiter);
  const margin = isSpaced ? 1 : Math.min(sheet.margin, header?.fields.at(1)?.lead ?? 1, 1);
  const trail = borders ? (fields.every((field) => field.trail > 1) ? 2 : 1) : 0;
  let joint = table || fields.at(1)?.joint.includes(',') ? sheet.joint : '';
  if (delimiter === '|') joint = ` ${fields.at(1)?.joint.trim() ?? '|'}`;

  const widths = Array<number>(columns + labels).fill(0);
  const widen = (strip?: Strip, padding = 0) =>
    strip?.fields.forEach(
      (field, at) => (widths[at] = Math.max(widths[at], lengthOf(field) - padding)),
    );
  yield* inTurns(indicesBelow(rows), (row) => widen(sheet.row(row)));
  const widest = widths.slice(labels).reduce((a, b) => Math.max(a, b));
  if (isSpaced) widths.fill(widest, labels);
  widen(header);
  // A table that was ruled generously stays so.
  for (const { junction, strokes } of table?.borders ? table.rules() : []) {
    if (!junction) continue;
    widen(sheet.strip(strokes, false), margin + trail);
    break;
  }

  const pad = (strip: Strip) =>
    strip.fields.map((field, place): Field => {
      const width = (place > 0 || borders ? margin : 0) + widths[place];
      const lead = delimiter === '\t' ? 0 : width - lengthOf(field); // A tab finds its own column.
      return { ...field, joint: place === 0 || borders ? field.joint : joint, lead, trail };
    });
  const padded = yield* inTurns(indicesBelow(rows), (row) => {
    const [strip, { start, end }] = [sheet.row(row), sheet.syntax.rowSpan(row)];
    if (table) return sheet.write(strip, pad(strip));
    // A list comes onto one line, unless it has comments.
    if (sheet.commentsIn(start, end).length > 0) return [];
    const closing = text.slice(strip.end, end).trim().replace(/^,\s+/, ',');
    const opening = start + text.slice(start, strip.start).trimEnd().length;
    return sheet.write({ start: opening, end }, pad(strip), closing);
  });
  const edits = padded.flat();
  if (!table) return edits.concat(yield* stackLists(sheet));

  const model = pad(sheet.row(0));
  const growth = edits[0].text.length - (edits[0].end - edits[0].start);
  const redrawn = yield* inTurns(table.rules(), ({ junction, strokes: drawn }) => {
    const strip = sheet.strip(drawn, false);
    const strokes = strip.fields.map((stroke, place, { length }) => {
      const width = widthOf(model[place]);
      if (junction) return stretch(stroke, width + Number(!borders && place < length - 1));
      if (length === 1) return stretch(stroke, stroke.text.length + growth);
      return stretch({ ...stroke, lead: Math.min(place, 1) }, width - Math.min(place, 1));
    });
    return sheet.write(strip, strokes);
  });
  return edits.concat(redrawn, header ? sheet.write(header, pad(header)) : []);
}

/** Puts each row's list on a line of its own, under the first. */
function stackLists(sheet: Sheet): Job<TextEdit[]> {
  const { start } = sheet.syntax.rowSpan(0);
  const indent = sheet.text.slice(lineStart(sheet.text, start), start).replace(/[^\t]/g, ' ');
  return rewriteGaps(sheet, (gap) => {
    const lines = /[\r\n]/.test(gap) ? gap : gap.trim() + sheet.lineBreak;
    return lines.replace(/(?<=[\r\n])[^\S\r\n]*$/, indent);
  });
}

/**
 * Writes the grid in another form. Each comment stays by its row. Words that shared a line with
 * the grid, or named its columns, get lines of their own, which start with `prefix`.
 */
export function* convert(syntax: GridSyntax, target: Form, prefix: string): Job<TextEdit[]> {
  const { text, form } = syntax;
  const { extent } = form;
  const [start, end] = [lineStart(text, extent.start), lineEnd(text, extent.end)];
  const comments = syntax.surroundings.comments.within(start, end);
  const ownLine = (words: string) => (words.trim() === '' ? [] : [prefix + words.trim()]);
  const header = form.kind === 'delimited' && form.header?.kind === 'names' && form.header;
  const holds = (outer: Span, inner: Span) => outer.start <= inner.start && inner.end <= outer.end;
  const inCode = syntax.stopLines.find((line) => holds(extent, line));
  const lines = [
    ...(inCode && !comments.some((one) => holds(one, inCode)) ? [stopLine(inCode.rule)] : []),
    ...ownLine(text.slice(start, extent.start)),
    ...ownLine(header ? header.names.map((name) => textOf(text, name)).join(' ') : ''),
  ];

  let taken = 0;
  const isBefore = (offset: number) => taken < comments.length && comments[taken].start < offset;
  const take = () => textOf(text, comments[taken++]);
  const { grid } = syntax;
  const { stroke, ...setting } = settingOf(grid, target);
  const rule = stroke && rulePieces(stroke, grid.columns).join('').trimEnd();
  let row = 0;
  for (const cells of linesIn(piecesOf(grid, setting))) {
    const rowEnd = syntax.rowSpan(row).end;
    while (isBefore(rowEnd)) lines.push(take());
    const next = ++row < grid.rows ? syntax.rowSpan(row).start : end;
    const ownsComment = isBefore(next) && isBefore(lineEnd(text, rowEnd));
    lines.push(...(rule ? [rule] : []), ownsComment ? `${cells}  ${take()}` : cells);
    yield;
  }
  const wordsEnd = comments.find((comment) => comment.end === end)?.start ?? end;
  const words = text.slice(extent.end, wordsEnd).replace(/^[\s,;.]+/, '');
  lines.push(...(rule ? [rule] : []), ...ownLine(words));
  while (isBefore(end)) lines.push(take());
  return [{ start, end, text: lines.join(lineBreakOf(text)) }];
}

function* linesIn(pieces: Iterable<string>): Generator<string> {
  let line = '';
  for (const piece of pieces) {
    line += piece;
    if (!piece.endsWith('\n')) continue;
    yield line.slice(0, -1);
    line = '';
  }
}
