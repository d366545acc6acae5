import type { FlatGrid } from '../../engine/grid';
import { changes, moved, type Plan, type Splice } from '../change';
import type { GridSyntax } from '../syntax';
import {
  insertion,
  lineBreakOf,
  lineEnd,
  lineStart,
  matchAt,
  nextLine,
  type Span,
  type TextEdit,
  textOf,
} from '../text';
import {
  type Field,
  lengthOf,
  refit,
  render,
  type Spacing,
  spliceFields,
  type Strip,
  stripOf,
  widthOf,
  withoutComments,
} from './fields';

/** How many rows and columns are looked at to learn a file's habits. */
const SAMPLE = 64;

/** What may follow a row that has the end of its line to itself. */
const REST_OF_LINE = /[^\S\r\n]*,?[ \t]*(?=#|\/\/|[\r\n]|$)/y;

/** What a form has between two fields of a row. */
interface Punctuation {
  joint: string;
  /** The spaces after the joint, where no row has two fields to learn that from. */
  margin: number;
  borders: boolean;
}

/** What a form has between two rows. */
export interface Separator {
  comma: string;
  gap: string;
}

/** How far the text's habits give way to a change. */
export interface Concession {
  /** Which cells are written again as plain numbers, even though their values stay. */
  respell?: 'empty' | 'all';
  dropDividers?: boolean;
}

export type Task = Plan & Concession;

/** A grid's rows as fields of text, and the edits to them that are alike in every form. */
export class Rows {
  readonly text: string;
  readonly lineBreak: string;
  /** 1 if each row's first field is its label. */
  readonly labels: number;
  /** Fields in a row. */
  readonly width: number;
  /** The fewest spaces before a row's second field. */
  readonly margin: number;
  readonly spacing: Spacing;
  /** Whether the columns line up, so that a number which changes length should keep its place. */
  private readonly aligned: boolean;
  private readonly named: boolean;

  constructor(
    readonly syntax: GridSyntax,
    private readonly punctuation: Punctuation,
  ) {
    const { text, grid, form } = syntax;
    const labels = form.kind === 'delimited' && form.labels;
    this.text = text;
    this.lineBreak = lineBreakOf(text);
    this.labels = labels ? 1 : 0;
    this.named = labels === 'names';
    this.width = grid.columns + this.labels;

    const sample = Array.from({ length: Math.min(grid.rows, SAMPLE) }, (_, row) =>
      this.strip(row, 0, Math.min(this.width, SAMPLE)),
    );
    const leastLead = (place: number) =>
      Math.min(...sample.map(({ fields }) => fields[place].lead));
    this.margin = this.width > 1 ? leastLead(1) : punctuation.margin;
    this.aligned = this.linesUp(sample);
    // Between equally wide columns, spare lead is padding and not indentation.
    const [first, second] = sample[0].fields;
    const evenShift = this.aligned && this.width > 1 ? widthOf(second) - widthOf(first) : -Infinity;
    const shift = Math.max(this.margin - leastLead(0), Math.min(evenShift, this.margin));
    this.spacing = { joint: punctuation.joint, shift: punctuation.borders ? 0 : shift };
  }

  /** A row's fields, label included, or just those in a range. */
  strip(row: number, from = 0, to = this.width): Strip {
    const pieces = Array.from({ length: to - from }, (_, index) => {
      const number = this.syntax.numberAt(row, from + index - this.labels);
      const { start, end } = this.syntax.withQuotes(number);
      const isEmptyQuotes = start < end && number.start === number.end;
      return { start, end, inner: isEmptyQuotes ? { start: end - 1, end: end - 1 } : number };
    });
    return stripOf(this.text, pieces, this.punctuation.borders);
  }

  /** Gives the field in a place of its row new text. */
  fill(field: Field, text: string, place: number): Field {
    if (field.text === text) return field;
    if (!this.aligned) return { ...field, text };
    const { borders, joint } = this.punctuation;
    return refit(field, text, Number(borders || (place > 0 && (this.margin > 0 || joint === ''))));
  }

  /** Removes and adds the fields of columns. */
  reshape(fields: Field[], { column }: Plan, spacing = this.spacing): Field[] {
    const splice = { ...column, at: column.at + this.labels };
    return changes(column) ? spliceFields(fields, splice, spacing) : fields;
  }

  /** The longest text in each place. */
  widths(): number[] {
    const widths = new Array<number>(this.width).fill(0);
    for (let row = 0; row < this.syntax.grid.rows; row++) widen(widths, this.strip(row).fields);
    return widths;
  }

  /** Writes the new values into the rows that stay. */
  rewrite(task: Task): TextEdit[] {
    const edits: TextEdit[] = [];
    for (let row = 0; row < this.syntax.grid.rows; row++) {
      const newRow = moved(row, task.row);
      if (newRow === undefined) continue;
      // Only the stretch that changes is cut into fields, so one cell costs little in any grid.
      let [from, to] = [0, this.width];
      if (!changes(task.column) && !task.respell) {
        const same = (place: number) =>
          this.valueIn(this.syntax.grid, row, place) === this.valueIn(task.grid, newRow, place);
        while (from < to && same(from)) from++;
        while (from < to && same(to - 1)) to--;
        if (from === to) continue;
      }
      const strip = this.strip(row, from, to);
      const fields = this.fillRow(this.reshape(strip.fields, task), task, row, newRow, from);
      edits.push(this.keepingComments(strip, render(fields)));
    }
    return edits;
  }

  /** New rows are the row next to them, with other numbers and perhaps another `ending`. */
  newRows(task: Task, ending?: string): string[] {
    const { at, added } = task.row;
    const model = Math.max(at - 1, 0);
    const { start, end } = this.syntax.rowSpan(model);
    const strip = this.strip(model);
    const fields = this.reshape(strip.fields, task);
    const head = this.text.slice(start, strip.start);
    const tail = ending ?? this.text.slice(strip.end, end);
    return Array.from({ length: added }, (_, index) =>
      withoutComments(head + render(this.fillRow(fields, task, undefined, at + index)) + tail),
    );
  }

  /** Puts the text of new rows before row `at`. */
  insert(at: number, rows: string[], { comma, gap }: Separator): TextEdit[] {
    const { text, syntax } = this;
    const joined = rows.join(comma + gap);
    if (at === 0) return [insertion(syntax.rowSpan(0).start, joined + comma + gap)];

    const { end } = syntax.rowSpan(at - 1);
    const rest = matchAt(REST_OF_LINE, text, end);
    if (rest === undefined || !/[\r\n]/.test(gap)) return [insertion(end, comma + gap + joined)];
    // Go after the comment at the end of the line, which is about the row before it.
    return rest.includes(',')
      ? [insertion(lineEnd(text, end), gap + joined + comma)]
      : [insertion(end, comma), insertion(lineEnd(text, end), gap + joined)];
  }

  /** Takes rows out, with a divider for each, and leaves the comments among them. */
  delete({ at, removed }: Splice): TextEdit[] {
    const { text, syntax } = this;
    const last = syntax.rowSpan(at + removed - 1);
    const span =
      at > 0
        ? { start: syntax.rowSpan(at - 1).end, end: last.end }
        : { start: syntax.rowSpan(0).start, end: syntax.rowSpan(removed).start };
    const end = Math.max(span.end, lineEnd(text, last.end));
    if (this.commentsIn({ start: span.start, end }).length === 0) return [{ ...span, text: '' }];

    const rows = Array.from({ length: removed }, (_, index) => at + index);
    return rows.flatMap((row) => [
      this.deleteAroundComments(syntax.rowSpan(row)),
      ...this.deleteDividersAfter(at > 0 ? row - 1 : row),
    ]);
  }

  /** Takes out the dividers that `delete` leaves. */
  deleteOtherDividers({ at, removed }: Splice): TextEdit[] {
    const taken = { at: Math.max(at - 1, 0), removed, added: 0 };
    const gaps = Array.from({ length: this.syntax.grid.rows - 1 }, (_, row) => row);
    return gaps.flatMap((row) =>
      moved(row, taken) === undefined ? [] : this.deleteDividersAfter(row),
    );
  }

  dividersAfter(row: number): Span[] {
    const { syntax } = this;
    return [...syntax.form.dividers.within(syntax.rowSpan(row).end, syntax.rowSpan(row + 1).start)];
  }

  commentsIn({ start, end }: Span): string[] {
    const { comments } = this.syntax.surroundings;
    return Array.from(comments.within(start, end), (comment) => textOf(this.text, comment));
  }

  private deleteDividersAfter(row: number): TextEdit[] {
    return this.dividersAfter(row).map(({ start, end }) => ({
      start,
      end: nextLine(this.text, end),
      text: '',
    }));
  }

  private deleteAroundComments(row: Span): TextEdit {
    const { text, lineBreak } = this;
    const end = row.end + (matchAt(/[ \t]*,?[ \t]*/y, text, row.end)?.length ?? 0);
    const start = lineStart(text, row.start);
    const indent = text.slice(start, row.start);
    const kept = this.commentsIn(row).map((comment) => comment + lineBreak);
    if (indent.trim() === '' && end === lineEnd(text, end)) {
      return { start, end: nextLine(text, end), text: kept.map((line) => indent + line).join('') };
    }
    return { start: row.start, end, text: kept.join('') };
  }

  /** Comments can stand between the cells of a list; those of deleted cells go to the row's end. */
  private keepingComments({ start, end }: Span, fresh: string): TextEdit {
    const { lineBreak } = this;
    const comments = this.commentsIn({ start, end });
    const isLost =
      comments.length > 0 && comments.length > (fresh.match(/(#|\/\/).*/g)?.length ?? 0);
    const text = isLost
      ? `${withoutComments(fresh)} ${comments.join(lineBreak)}${lineBreak}`
      : fresh;
    return { start, end, text };
  }

  /** Writes a row's new values. One that stays the same keeps its spelling. */
  private fillRow(
    fields: Field[],
    task: Task,
    row: number | undefined,
    newRow: number,
    from = 0,
  ): Field[] {
    const { at, removed, added } = task.column;
    const undo = { at: at + this.labels, removed: added, added: removed };
    return fields.map((field, index) => {
      const place = from + index;
      const oldPlace = moved(place, undo);
      const value = this.valueIn(task.grid, newRow, place);
      const same =
        row !== undefined &&
        oldPlace !== undefined &&
        this.valueIn(this.syntax.grid, row, oldPlace) === value;
      const isRespelled =
        task.respell && (field.text === '' || (task.respell === 'all' && place >= this.labels));
      if (same && !isRespelled) return field;
      return this.fill(field, place === 0 && this.named ? `r${newRow}` : String(value), place);
    });
  }

  /** The value in a place of a row. A row's number follows its place; its name stays. */
  private valueIn({ columns, values }: FlatGrid, row: number, place: number): number {
    if (place >= this.labels) return values[row * columns + place - this.labels];
    return this.named ? 0 : row;
  }

  private linesUp(sample: Strip[]): boolean {
    const [{ fields: model, start, end }] = sample;
    const every = (test: (field: Field, place: number) => boolean) =>
      sample.every(({ fields }) => fields.every(test));
    if (lineEnd(this.text, start) < end) return false;
    if (!every((field, place) => widthOf(field) === widthOf(model[place]))) return false;
    if (this.punctuation.borders || (this.width > 1 && this.punctuation.joint === '')) return true;
    // Equal widths are a coincidence unless something was padded to reach them.
    return !every(({ lead }, place) => lead === model[place].lead && lead <= Math.min(place, 1));
  }
}

/** Makes each width enough for the field in its place, less some padding. */
export function widen(widths: number[], fields: Field[], padding = 0): void {
  fields.forEach((field, place) => {
    widths[place] = Math.max(widths[place], lengthOf(field) - padding);
  });
}
