// Takes a line apart into fields and puts it together again, so that an edit keeps the file's
// style: its separators, padding and quotes.
import { altersSize, type Splice } from '../change';
import type { Delimited, Piece } from '../form';
import type { GridSyntax } from '../syntax';
import { detectLineBreak, type Span, type TextEdit, textOf } from '../text';

/** One column's share of a row, header or rule, such as `,··np.int64(-2)··`. */
export interface Field {
  /** What follows the previous field, but for padding. */
  separator: string;
  /** The spaces before the number, and after it between the bars of a table. */
  lead: number;
  trail: number;
  /** The number, name or stroke, and any quotes or `np.int64(…)` around it. */
  text: string;
  quotes: [open: string, close: string];
  /** A cell's number. NaN in a copy that is yet to be filled. */
  value?: number;
}

/** The fields of one line, and the text that they cover. */
export interface FieldRun extends Span {
  fields: Field[];
}

/** How many rows and columns are looked at to learn a file's style. */
const SAMPLE = 64;

export const lengthOf = ({ text, quotes }: Field) => (quotes[0] + text + quotes[1]).length;
export const widthOf = (field: Field) => field.lead + lengthOf(field) + field.trail;

/**
 * Reads and writes a grid's lines as fields, in any form. A field's `place` is its index in its
 * line, counting any label.
 */
export class FieldEditor {
  readonly text: string;
  readonly lineBreak: string;
  /** The form, unless it is bracketed. */
  readonly table?: Delimited;
  /** 1 if each row's first field is its label. */
  readonly labels: number;
  /** What separates two fields, where no row has two to learn that from. */
  readonly separator: string;
  /** The fewest spaces before a row's second field. */
  readonly margin: number;
  /** Web pages pad with no-break spaces. */
  private readonly space: string;
  /**
   * The spaces that a field gains on moving from first place to second: 1 in `2, 0`, 0 in `2,0`.
   */
  private readonly shift: number;
  /** Whether the columns line up, so that a number which changes length should keep its place. */
  private readonly aligned: boolean;

  constructor(readonly syntax: GridSyntax) {
    const { text, grid, form } = syntax;
    const top = textOf(text, syntax.rowSpan(0));
    this.text = text;
    this.lineBreak = detectLineBreak(text);
    this.table = form.kind === 'delimited' ? form : undefined;
    this.labels = Number(!!this.table?.labels);
    this.space = top.includes('\xa0') && !top.includes(' ') ? '\xa0' : ' ';
    const { delimiter = ',', borders = false } = this.table ?? {};
    const bar = borders ? top.trimStart()[0] : ' |';
    this.separator = delimiter === '|' ? bar : delimiter.replace(' ', '');

    const length = Math.min(grid.rows, SAMPLE);
    const sample = Array.from({ length }, (_, row) => this.row(row, SAMPLE).fields);
    const [model] = sample;
    const isWide = model.length > 1;
    const leastLead = (place: number) => Math.min(...sample.map((row) => row[place].lead));
    const every = (test: (field: Field, place: number) => boolean) =>
      sample.every((row) => row.every(test));
    this.margin = isWide ? leastLead(1) : Number(!this.table || ' |'.includes(delimiter));
    // The columns of `1,2⏎3,4` line up by chance. Padding, as in ` 1,2⏎-3,4`, shows intent.
    const isBare = every(({ lead }, at) => lead === model[at].lead && lead <= Math.min(at, 1));
    this.aligned =
      every(
        (field, at) => widthOf(field) === widthOf(model[at]) && !/[\r\n]/.test(field.separator),
      ) &&
      (!isBare || borders || (isWide && this.separator === ''));
    // In ` 2  0` both columns are two wide, so the first space is padding and not indentation.
    const even = this.aligned && isWide ? widthOf(model[1]) - widthOf(model[0]) : -Infinity;
    this.shift = borders ? 0 : Math.max(this.margin - leastLead(0), Math.min(even, this.margin));
  }

  /** A row's fields, label included, or just a few from some place on. */
  row(row: number, most = Infinity, first = 0): FieldRun {
    const { syntax, labels } = this;
    const length = Math.min(syntax.grid.columns + labels - first, most);
    return this.toFields(
      Array.from({ length }, (_, at) => syntax.cellAt(row, first + at - labels)),
    );
  }

  /** Cuts text into fields around `pieces`. */
  toFields(pieces: Piece[], borders = this.table?.borders): FieldRun {
    const { text, space } = this;
    let [start, end] = [0, 0];
    const fields = pieces.map((piece, index): Field => {
      const { inner = piece, value } = piece;
      let [first, last] = [piece.start, piece.end];
      while (first > end && text[first - 1] === space) first--;
      while (borders && text[last] === space) last++;
      if (index === 0) start = end = first;
      const separator = text.slice(end, first);
      end = last;
      const padding = piece.start - first + last - piece.end;
      // An empty cell between bars has no side of its own; give it the middle.
      const trail = borders && piece.start === piece.end ? padding >> 1 : last - piece.end;
      const [open, close] = [
        text.slice(piece.start, inner.start),
        text.slice(inner.end, piece.end),
      ];
      const lead = padding - trail;
      return { separator, lead, trail, text: textOf(text, inner), quotes: [open, close], value };
    });
    return { start, end, fields };
  }

  /** The edit that puts `fields` in the place of some text. */
  write({ start, end }: Span, fields: Field[], ending = ''): TextEdit {
    const spell = ({ separator, lead, text, quotes, trail }: Field) =>
      separator + this.space.repeat(lead) + quotes[0] + text + quotes[1] + this.space.repeat(trail);
    return { start, end, text: fields.map(spell).join('') + ending };
  }

  /** Gives the field in a place of its row new text, within its width as far as padding allows. */
  fill(field: Field, text: string, place: number): Field {
    if (!this.aligned) return { ...field, text };
    const needsLead =
      this.table?.borders === true || (place > 0 && (this.margin || !this.separator));
    const growth = text.length - field.text.length;
    const lead = Math.max(field.lead - growth, Math.min(field.lead, needsLead ? 1 : 0));
    const trail = Math.max(field.trail - growth + field.lead - lead, Math.min(field.trail, 1));
    return { ...field, text, lead, trail };
  }

  /** Removes and adds the fields of columns. A new one is a copy of its neighbour, to be filled. */
  splice({ fields }: FieldRun, columns: Splice, junction?: string): Field[] {
    if (!altersSize(columns)) return fields;
    const { removed, added } = columns;
    const at = columns.at + this.labels;
    const shift = junction ? 0 : this.shift;
    const separator = withoutComments(fields.at(1)?.separator ?? junction ?? this.separator);
    // Give the first field a separator and padding too, so that fields can be moved freely.
    const lead = Math.max(fields[0].lead + shift, separator === '' ? 1 : 0);
    const alike = [{ ...fields[0], separator, lead }, ...fields.slice(1)];
    const copy = { ...alike[Math.min(at, alike.length - 1)], separator, value: NaN };
    const spliced = alike.slice(0, at).concat(Array(added).fill(copy), alike.slice(at + removed));
    const first = at === 0 && removed > 0 ? Math.max(spliced[0].lead - shift, 0) : fields[0].lead;
    return [{ ...spliced[0], separator: '', lead: first }, ...spliced.slice(1)];
  }

  /** What stands between a row and the next. */
  gapAfter(row: number): Span {
    return { start: this.syntax.rowSpan(row).end, end: this.syntax.rowSpan(row + 1).start };
  }

  commentsIn(start: number, end: number): string[] {
    const { comments } = this.syntax.surroundings;
    return comments.within(start, end).map((comment) => textOf(this.text, comment));
  }
}

/** Makes a rule's stroke another length, keeping its ends, which may be Markdown's colons. */
export function stretch(stroke: Field, length: number): Field {
  const { text } = stroke;
  const middle = (/[^: ]/.exec(text)?.[0] ?? '-').repeat(Math.max(length - 2, 0));
  return text.length === length ? stroke : { ...stroke, text: text[0] + middle + text.slice(-1) };
}

/** For text that holds nothing but a grid, where every `#` or `//` starts a comment. */
export function withoutComments(text: string): string {
  return text.replace(/(\r\n?|\n)?(?<![ \t])[ \t]*(#|\/\/).*/g, '');
}
