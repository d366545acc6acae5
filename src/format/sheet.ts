import { DELIMITERS, type Line, surveyLine } from './line';
import { withArrayCall } from './list';
import { Scanner, Token } from './scanner';
import type { GridSource } from './source';
import { type Field, refit, type Spacing, type Strip, stripOf, widthOf } from './strip';
import { lineBreakOf, lineEnd, lineStart, type Span } from './text';

/** How many rows and columns are looked at to learn a file's habits. */
const SAMPLE = 64;

/** A grid's rows as fields of text, and the habits of spacing that an edit should keep. */
export class Sheet {
  readonly text: string;
  readonly lineBreak: string;
  /** 1 if each row's first field is its label. */
  readonly labels: number;
  /** Fields in a row. */
  readonly width: number;
  readonly inLines: boolean;
  /** Whether every cell has a bar on both sides. */
  readonly boxed: boolean;
  /** Whether the columns line up, so that a number which changes length should keep its place. */
  readonly aligned: boolean;
  readonly spacing: Spacing;
  /** The fewest spaces before a row's second field. */
  readonly margin: number;
  private readonly scanner: Scanner;

  constructor(readonly source: GridSource) {
    const { text, shape, found } = source;
    this.text = text;
    this.scanner = new Scanner(text);
    this.lineBreak = lineBreakOf(text);
    this.labels = shape.labelled ? 1 : 0;
    this.width = shape.columns + this.labels;
    this.inLines = found.layout === 'lines';
    const firstLine = this.lineAt(this.offsetOf(0));
    this.boxed = this.inLines && found.delimiter === Token.Bar && firstLine.framed;

    const sample = Array.from({ length: Math.min(shape.rows, SAMPLE) }, (_, row) =>
      this.strip(row, 0, Math.min(this.width, SAMPLE)),
    );
    const leastLead = (column: number) =>
      Math.min(...sample.map(({ fields }) => fields[column].lead));
    const tight = this.inLines && found.delimiter !== Token.Space;
    this.margin = this.width > 1 ? leastLead(1) : Number(!tight);
    this.aligned = this.linesUp(sample);
    const joint = found.delimiter === Token.Space ? '' : DELIMITERS[found.delimiter].text;
    this.spacing = this.boxed
      ? { joint: text[firstLine.start], shift: 0 }
      : { joint, shift: Math.max(this.margin - leastLead(0), this.evenShift(sample[0])) };
  }

  /** A row's fields, label included, or just those in a range. */
  strip(row: number, from = 0, to = this.width): Strip {
    const { text } = this;
    const { table } = this.source.found;
    const first = this.source.firstOf(row) - this.labels;
    const tokens = Array.from({ length: to - from }, (_, index) => {
      const { start, end } = table.tokenOf(first + from + index);
      if (start < end) return { start, end, inner: table.numberOf(first + from + index) };
      const inQuotes = { start: start - 2, end, inner: { start: end - 1, end: end - 1 } };
      return text.endsWith('""', start) ? inQuotes : { start, end };
    });
    return stripOf(text, tokens, this.boxed);
  }

  /** Gives the field in a place of its row new text. */
  fill(field: Field, text: string, place: number): Field {
    if (field.text === text) return field;
    if (!this.aligned) return { ...field, text };
    const spaced = this.margin > 0 || this.source.found.delimiter === Token.Space;
    const needsSpace = this.boxed || (place > 0 && spaced);
    return refit(field, text, needsSpace ? 1 : 0);
  }

  /** A row with its brackets, or its line without the comment. */
  extentOf(row: number): Span {
    if (!this.inLines) return this.listAt(row);
    const start = lineStart(this.text, this.offsetOf(row));
    const lastField = this.strip(row, this.width - 1);
    return {
      start: this.text[start] === '\ufeff' ? start + 1 : start,
      end: Math.max(this.lineAt(start).end, lastField.end),
    };
  }

  /** What precedes a row on its line. */
  textBefore(row: number): string {
    const { start } = this.extentOf(row);
    return this.text.slice(lineStart(this.text, start), start).replace('\ufeff', '');
  }

  lineAt(offset: number): Line {
    return surveyLine(this.scanner, lineStart(this.text, offset));
  }

  private offsetOf(row: number): number {
    return this.source.found.table.offsetOf(this.source.firstOf(row));
  }

  private listAt(row: number): Span {
    const { scanner, source } = this;
    const { table, body } = source.found;
    const lastCellOf = (index: number) => table.offsetOf(source.firstOf(index) + this.width - 1);
    scanner.decimalComma = false;
    // A row's bracket is the last one to open before its first cell.
    let start = body.start;
    scanner.seek(row > 0 ? lastCellOf(row - 1) : start);
    for (scanner.next(); scanner.start < this.offsetOf(row); scanner.next()) {
      if (scanner.token === Token.Open) start = scanner.start;
    }
    scanner.seek(lastCellOf(row));
    while (scanner.next() !== Token.Close);
    return withArrayCall(this.text, { start, end: scanner.end });
  }

  /** The shift between equally wide columns, where spare lead is padding and not indentation. */
  private evenShift({ fields }: Strip): number {
    if (!this.aligned || fields.length < 2) return -Infinity;
    return Math.min(widthOf(fields[1]) - widthOf(fields[0]), this.margin);
  }

  private linesUp(sample: Strip[]): boolean {
    const [{ fields: model, start, end }] = sample;
    const every = (test: (field: Field, column: number) => boolean) =>
      sample.every(({ fields }) => fields.every(test));
    if (
      lineEnd(this.text, start) < end ||
      !every((field, at) => widthOf(field) === widthOf(model[at]))
    ) {
      return false;
    }
    if (this.boxed || (this.width > 1 && this.source.found.delimiter === Token.Space)) return true;
    // Equal widths are a coincidence unless something was padded to reach them.
    return !every(({ lead }, at) => lead === model[at].lead && lead <= (at > 0 ? 1 : 0));
  }
}
