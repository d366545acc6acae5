// Drafts the edits for a change of cells, rows or columns, with any header, rules and labels.
import { contains } from '../../engine/area';
import { mapAsJob, type Job } from '../../engine/job';
import { altersSize, indexAfterSplice, type Plan, type Splice } from '../change';
import {
  applyEdits,
  indicesBelow,
  lineEnd,
  lineStart,
  matchAt,
  type Span,
  type TextEdit,
} from '../text';
import { type Field, type FieldEditor, stretch, withoutComments } from './fields';

/** What may follow a row that has the end of its line to itself. */
const REST_OF_LINE = /[^\S\r\n]*,?[ \t]*(?=#|\/\/|[\r\n]|$)/y;
const LINE_BREAK = /\r\n?|\n/;

const insertion = (at: number, text: string) => ({ start: at, end: at, text });

/** Writes the lines that a change touches again, in the file's form. */
export function* rewrite(editor: FieldEditor, plan: Plan): Job<TextEdit[]> {
  const { text, syntax, lineBreak } = editor;
  const { form, grid } = syntax;
  const ending = chooseRowEnding(editor, plan);
  const around = altersSize(plan.column) ? yield* rewriteHeaderAndRules(editor, plan, ending) : [];
  const edits = [...around];
  for (let row = 0; row < grid.rows; row++) {
    const newRow = indexAfterSplice(row, plan.row);
    if (newRow === undefined) continue;
    const isRelabelled = newRow !== row && syntax.hasLabels;
    if (!altersSize(plan.column) && !isRelabelled) {
      if (!contains(plan.written, row, plan.written.column)) continue;
      edits.push(overwrite(editor, plan, row));
      yield;
      continue;
    }

    const fieldRun = editor.row(row);
    const fields = fillRow(editor, plan, editor.splice(fieldRun, plan.column), newRow);
    const { end } = ending === undefined ? fieldRun : syntax.rowSpan(row);
    const edit = editor.write({ ...fieldRun, end }, fields, ending);
    // Comments can stand between the cells of a list. If cells go, they move to the row's end.
    const comments = plan.column.removed > 0 ? editor.commentsIn(fieldRun.start, end) : [];
    const kept = comments.map((comment) => comment + lineBreak).join('');
    if (kept) edit.text = `${withoutComments(edit.text)} ${kept}`;
    const caption = form.kind === 'bracketed' ? form.captions.at(row) : undefined;
    if (caption) edits.push({ ...caption, text: renumber(text, caption, newRow - row) });
    edits.push(edit);
    yield;
  }
  if (plan.row.removed > 0) edits.push(deleteRows(editor, plan.row));
  if (plan.row.added > 0) {
    edits.push(...(yield* insertRows(editor, plan, usualGap(editor, around), ending)));
  }
  return edits;
}

/** Writes values into a row that keeps its shape, and so leaves the rest of it unread. */
function overwrite(editor: FieldEditor, plan: Plan, row: number): TextEdit {
  const first = plan.written.column + editor.labels;
  const fieldRun = editor.row(row, plan.written.columns, first);
  return editor.write(fieldRun, fillRow(editor, plan, fieldRun.fields, row, first));
}

/** Gives a row's fields their new values. One that has its value keeps its spelling. */
function fillRow(
  editor: FieldEditor,
  { grid }: Plan,
  fields: Field[],
  row: number,
  first = 0,
): Field[] {
  return fields.map((field, at) => {
    const place = first + at;
    const column = place - editor.labels;
    // A row's number follows its place; its name stays.
    const isName = column < 0 && editor.table?.labels === 'names';
    const label = isName ? 0 : row;
    const value = column >= 0 ? grid.values[row * grid.columns + column] : label;
    if (value === field.value) return field;
    return editor.fill(field, isName ? `r${row}` : String(value), place);
  });
}

function renumber(text: string, { start, end }: Span, by: number): string {
  return text.slice(start, end).replace(/\d+/, (number) => (by ? String(+number + by) : number));
}

/**
 * The new end of each row, or undefined to keep it. A CSV that shrinks to one column is written
 * `2,` and not `2`, so that it is still a CSV when it grows again.
 */
function chooseRowEnding(editor: FieldEditor, { grid }: Plan): string | undefined {
  const { table, separator, text, syntax } = editor;
  const [wasSingle, isSingle] = [syntax.grid.columns === 1, grid.columns === 1];
  if (!table || table.borders || table.labels || !separator || isSingle === wasSingle) {
    return undefined;
  }
  const ending = text.slice(editor.row(0).end, syntax.rowSpan(0).end).replaceAll(' ', '');
  if (isSingle) return ending === '' ? separator : undefined;
  return ending === table.delimiter ? '' : undefined;
}

function* rewriteHeaderAndRules(
  editor: FieldEditor,
  { column }: Plan,
  ending?: string,
): Job<TextEdit[]> {
  const row = editor.row(0);
  const growth = editor.write(row, editor.splice(row, column)).text.length - (row.end - row.start);
  const write = (line: Span, fieldRun: Span, fields: Field[], end?: string) =>
    editor.write(end === undefined ? fieldRun : { ...fieldRun, end: line.end }, fields, end);
  const edits = yield* mapAsJob(editor.table?.rules() ?? [], ({ strokes, junction, ...rule }) => {
    const fieldRun = editor.toFields(strokes, false);
    if (!junction && strokes.length === 1) {
      const [whole] = fieldRun.fields;
      return write(rule, fieldRun, [stretch(whole, whole.text.length + growth)]);
    }
    // Where the rows get a new ending, a rule with junctions gets one to match.
    let ruleEnding: string | undefined;
    if (junction && ending !== undefined) ruleEnding = ending === '' ? '' : junction;
    return write(rule, fieldRun, editor.splice(fieldRun, column, junction), ruleEnding);
  });
  const header = editor.table?.header;
  if (!header) return edits;

  // Columns are numbered again, or each new one gets a letter that the header does not have.
  const fieldRun = editor.toFields(header.names);
  const taken = new Set(fieldRun.fields.map((field) => field.text));
  let next = 0;
  const names = editor.splice(fieldRun, column).map((field, place) => {
    if (place < editor.labels || header.kind === 'empty') return field;
    if (header.kind === 'numbers') return editor.fill(field, String(place - editor.labels), place);
    while (taken.has(columnLetters(next))) next++;
    return Number.isNaN(field.value) ? editor.fill(field, columnLetters(next++), place) : field;
  });
  return [write(header, fieldRun, names, ending), ...edits];
}

/** A, B, … Z, AA, AB, as a spreadsheet names columns. */
const columnLetters = (index: number): string =>
  index < 0
    ? ''
    : columnLetters(Math.floor(index / 26) - 1) + String.fromCharCode(65 + (index % 26));

/**
 * The text to put between two rows. It has a blank line or a rule if the first and last gaps both
 * have one. `edits` are applied first, since they may have changed the width of the rules.
 */
function usualGap(editor: FieldEditor, edits: TextEdit[]): string {
  const { text, syntax, lineBreak } = editor;
  const { form, grid } = syntax;
  const edited = ({ start, end }: Span) => {
    const within = edits.filter((edit) => start <= edit.start && edit.end <= end);
    return withoutComments(applyEdits(text.slice(0, end), within).slice(start)).split(LINE_BREAK);
  };
  if (grid.rows > 1) {
    const [first, last] = [0, grid.rows - 2].map((row) => edited(editor.gapAfter(row)));
    const isUsual = first.length === last.length || first.length === 1;
    return (isUsual ? first : [first[0], first.at(-1)]).join(lineBreak);
  }
  const { start } = syntax.rowSpan(0);
  if (form.kind === 'bracketed') {
    const indent = text.slice(lineStart(text, start), start);
    return indent.trim() ? ', ' : (form.nested ? ',' : '') + lineBreak + indent;
  }
  // A table with the same rule above and below its one row would have it between rows too.
  const [above, , below] = edited(form.extent).slice(-3);
  return form.borders && above === below ? lineBreak + below + lineBreak : lineBreak;
}

/** New rows are the row next to them, with other numbers. */
function* insertRows(
  editor: FieldEditor,
  plan: Plan,
  gap: string,
  ending?: string,
): Job<TextEdit[]> {
  const { text, syntax } = editor;
  const { at, added } = plan.row;
  const model = Math.max(at - 1, 0);
  const { start, end } = syntax.rowSpan(model);
  const fieldRun = editor.row(model);
  const fields = editor.splice(fieldRun, plan.column).map((field) => ({ ...field, value: NaN }));
  const tail = ending ?? text.slice(fieldRun.end, end);
  const fresh = yield* mapAsJob(indicesBelow(added), (index) => {
    const step = syntax.hasLabels && !editor.table ? at + index - model : 0;
    const cells = editor.write(fieldRun, fillRow(editor, plan, fields, at + index), tail).text;
    return withoutComments(renumber(text, { start, end: fieldRun.start }, step) + cells);
  });
  const rows = fresh.join(gap);
  if (at === 0) return [insertion(start, rows + gap)];

  const rest = matchAt(REST_OF_LINE, text, end);
  const lineBreak = gap.search(LINE_BREAK);
  if (rest === undefined || lineBreak < 0) return [insertion(end, gap + rows)];
  // Go after the comment at the end of the line, which is about the row before it.
  const [comma, lines] = [gap.slice(0, lineBreak).trim(), gap.slice(lineBreak) + rows];
  if (rest.includes(',')) return [insertion(lineEnd(text, end), lines + comma)];
  return [insertion(end, comma), insertion(lineEnd(text, end), lines)];
}

/** Takes rows out, each with the gap on one side of it, and leaves the comments among them. */
function deleteRows(editor: FieldEditor, { at, removed }: Splice): TextEdit {
  const { text, syntax } = editor;
  const first = syntax.rowSpan(at).start;
  const newLine =
    editor.lineBreak + (/^[ \t]*/.exec(text.slice(lineStart(text, first), first))?.[0] ?? '');
  if (at + removed < syntax.grid.rows) {
    const end = syntax.rowSpan(at + removed).start;
    return { start: first, end, text: [...editor.commentsIn(first, end), ''].join(newLine) };
  }
  // What follows the last row on its line, such as `]`, goes up to the row that is now last.
  const [start, last] = [syntax.rowSpan(at - 1).end, syntax.rowSpan(at + removed - 1).end];
  const [middle, end] = [lineEnd(text, start), lineEnd(text, last)];
  const rest = [withoutComments(text.slice(last, end)), ...editor.commentsIn(start, middle)];
  return { start, end, text: [rest.join(' '), ...editor.commentsIn(middle, end)].join(newLine) };
}
