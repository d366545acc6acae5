// Drafts edits that change how a grid is written, and none of its values.
import { mapAsJob, type Job } from '../../engine/job';
import type { GridSyntax } from '../syntax';
import {
  indicesBelow,
  detectLineBreak,
  lineEnd,
  lineStart,
  type Span,
  type TextEdit,
  textOf,
} from '../text';
import { type Form, gridPieces, rulePieces, chooseStyle, stopLine } from '../write';
import { type Field, lengthOf, type FieldEditor, stretch, type FieldRun, widthOf } from './fields';

/** A line between two rows that has no comment, with the line break before it. */
const DIVIDER = /(\r\n|\r(?!\n)|\n)[^#/,\r\n]*(?=[\r\n])/g;

function rewriteGaps(editor: FieldEditor, fresh: (gap: string) => string): Job<TextEdit[]> {
  return mapAsJob(indicesBelow(editor.syntax.grid.rows - 1), (row) => {
    const gap = editor.gapAfter(row);
    return { ...gap, text: fresh(textOf(editor.text, gap)) };
  });
}

/** Removes the blank lines and rules between rows. */
export const removeDividers = (editor: FieldEditor) =>
  rewriteGaps(editor, (gap) => gap.replace(DIVIDER, ''));

/** Writes every cell as a plain number, empty ones too. */
export function respell(editor: FieldEditor): Job<TextEdit[]> {
  const spell = (field: Field, place: number) =>
    place < editor.labels ? field : editor.fill(field, String(field.value), place);
  return mapAsJob(indicesBelow(editor.syntax.grid.rows), (row) => {
    const fieldRun = editor.row(row);
    return editor.write(fieldRun, fieldRun.fields.map(spell));
  });
}

/** Right-aligns the columns: to one width, or in a spreadsheet's file to its own for each. */
export function* align(editor: FieldEditor): Job<TextEdit[]> {
  const { rows, columns } = editor.syntax.grid;
  const { table, text, labels } = editor;
  const { delimiter = ' ', borders = false } = table ?? {};
  const header = table?.header ? editor.toFields(table.header.names) : undefined;
  const { fields } = editor.row(0, 2);
  const isSpaced = ' |'.includes(delimiter);
  const margin = isSpaced ? 1 : Math.min(editor.margin, header?.fields.at(1)?.lead ?? 1, 1);
  let trail = 0;
  if (borders) trail = fields.every((field) => field.trail > 1) ? 2 : 1;
  let separator = table || fields.at(1)?.separator.includes(',') ? editor.separator : '';
  if (delimiter === '|') separator = ` ${fields.at(1)?.separator.trim() ?? '|'}`;

  const widths = Array<number>(columns + labels).fill(0);
  const widen = (fieldRun?: FieldRun, padding = 0) =>
    fieldRun?.fields.forEach(
      (field, at) => (widths[at] = Math.max(widths[at], lengthOf(field) - padding)),
    );
  yield* mapAsJob(indicesBelow(rows), (row) => widen(editor.row(row)));
  const widest = widths.slice(labels).reduce((a, b) => Math.max(a, b));
  if (isSpaced) widths.fill(widest, labels);
  widen(header);
  // Columns stay at least as wide as the table's first rule with junctions, such as
  // `+-----+-----+`.
  for (const { junction, strokes } of table?.borders ? table.rules() : []) {
    if (!junction) continue;
    widen(editor.toFields(strokes, false), margin + trail);
    break;
  }

  const pad = (fieldRun: FieldRun) =>
    fieldRun.fields.map((field, place): Field => {
      const width = (place > 0 || borders ? margin : 0) + widths[place];
      const lead = delimiter === '\t' ? 0 : width - lengthOf(field); // A tab finds its own column.
      return {
        ...field,
        separator: place === 0 || borders ? field.separator : separator,
        lead,
        trail,
      };
    });
  const padded = yield* mapAsJob(indicesBelow(rows), (row) => {
    const [fieldRun, { start, end }] = [editor.row(row), editor.syntax.rowSpan(row)];
    if (table) return editor.write(fieldRun, pad(fieldRun));
    // A list comes onto one line, unless it has comments.
    if (editor.commentsIn(start, end).length > 0) return [];
    const closing = text.slice(fieldRun.end, end).trim().replace(/^,\s+/, ',');
    const opening = start + text.slice(start, fieldRun.start).trimEnd().length;
    return editor.write({ start: opening, end }, pad(fieldRun), closing);
  });
  const edits = padded.flat();
  if (!table) return edits.concat(yield* stackLists(editor));

  const model = pad(editor.row(0));
  const growth = edits[0].text.length - (edits[0].end - edits[0].start);
  const redrawn = yield* mapAsJob(table.rules(), ({ junction, strokes: drawn }) => {
    const fieldRun = editor.toFields(drawn, false);
    const strokes = fieldRun.fields.map((stroke, place, { length }) => {
      const width = widthOf(model[place]);
      if (junction) return stretch(stroke, width + Number(!borders && place < length - 1));
      if (length === 1) return stretch(stroke, stroke.text.length + growth);
      return stretch({ ...stroke, lead: Math.min(place, 1) }, width - Math.min(place, 1));
    });
    return editor.write(fieldRun, strokes);
  });
  return edits.concat(redrawn, header ? editor.write(header, pad(header)) : []);
}

/** Puts each row's list on a line of its own, under the first. */
function stackLists(editor: FieldEditor): Job<TextEdit[]> {
  const { start } = editor.syntax.rowSpan(0);
  const indent = editor.text.slice(lineStart(editor.text, start), start).replace(/[^\t]/g, ' ');
  return rewriteGaps(editor, (gap) => {
    const lines = /[\r\n]/.test(gap) ? gap : gap.trim() + editor.lineBreak;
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
  const header = form.kind === 'delimited' ? form.header : undefined;
  const holds = (outer: Span, inner: Span) => outer.start <= inner.start && inner.end <= outer.end;
  const inCode = syntax.stopLines.find((line) => holds(extent, line));
  const lines: string[] = [];
  // A `"stop"` key goes with the code around the list, so it becomes a comment.
  if (inCode && !comments.some((one) => holds(one, inCode))) lines.push(stopLine(inCode.rule));
  lines.push(...ownLine(text.slice(start, extent.start)));
  if (header?.kind === 'names') {
    lines.push(...ownLine(header.names.map((name) => textOf(text, name)).join(' ')));
  }

  let taken = 0;
  const isBefore = (offset: number) => taken < comments.length && comments[taken].start < offset;
  const take = () => textOf(text, comments[taken++]);
  const { grid } = syntax;
  const { stroke, ...style } = chooseStyle(grid, target);
  const rule = stroke ? rulePieces(stroke, grid.columns).join('').trimEnd() : undefined;
  let row = 0;
  for (const cells of joinIntoLines(gridPieces(grid, style))) {
    const rowEnd = syntax.rowSpan(row).end;
    while (isBefore(rowEnd)) lines.push(take());
    const next = ++row < grid.rows ? syntax.rowSpan(row).start : end;
    const ownsComment = isBefore(next) && isBefore(lineEnd(text, rowEnd));
    if (rule) lines.push(rule);
    lines.push(ownsComment ? `${cells}  ${take()}` : cells);
    yield;
  }
  const wordsEnd = comments.find((comment) => comment.end === end)?.start ?? end;
  const words = text.slice(extent.end, wordsEnd).replace(/^[\s,;.]+/, '');
  if (rule) lines.push(rule);
  lines.push(...ownLine(words));
  while (isBefore(end)) lines.push(take());
  return [{ start, end, text: lines.join(detectLineBreak(text)) }];
}

function* joinIntoLines(pieces: Iterable<string>): Generator<string> {
  let line = '';
  for (const piece of pieces) {
    line += piece;
    if (!piece.endsWith('\n')) continue;
    yield line.slice(0, -1);
    line = '';
  }
}
