import { MAX_CELLS } from '../engine/grid';
import { GridSyntaxError, quote, TOO_MANY_CELLS, VALUE_LIMIT } from './error';
import { endsThousands, hasThousands, isDigitAt, type Numeral } from './number';
import { type Span, Spans, textOf } from './text';

/** Labels and padding are cells too until the shape is known; they can double a narrow grid. */
const MOST_CELLS = 2 * MAX_CELLS + 2;

const SPACE = 32;
const MINUS = 45;
const ZERO = 48;

/**
 * Cells as they were found: in rows of any length, with labels and padding still among them.
 * The arrays are sized for the worst case, which is free, as untouched pages take no memory.
 */
export class Cells {
  rows = 0;
  count = 0;
  empties = 0;
  /** Whether some number has three digits after a point, as `1.000` has. */
  hasThousandths = false;
  /** One byte a cell, until some value needs more. */
  values: Int8Array | Float64Array;
  /** Each row's line without its comment, or its brackets with any caption. */
  readonly rowSpans = new Spans();
  /** The cells that have quotes or `np.int64(…)` around them, with those. */
  readonly quoted = new Spans();
  /** Where each cell starts in the text. An empty cell holds the complement of its offset. */
  private readonly starts: Int32Array;
  /** Where each ends. Most end with their digits, and leave a 0 here so as to touch no memory. */
  private readonly ends: Int32Array;
  /** The index of each row's first cell, and of the cell after the last row. */
  private readonly firsts: Int32Array;

  constructor(readonly text: string) {
    const capacity = Math.min(text.length + 1, MOST_CELLS);
    this.values = new Int8Array(capacity);
    this.starts = new Int32Array(capacity);
    this.ends = new Int32Array(capacity);
    this.firsts = new Int32Array(capacity + 1);
  }

  addNumber(numeral: Numeral, token: Span): void {
    const { start, end, value } = numeral;
    const isShort = end - start <= 2 && isDigitAt(this.text, end - 1);
    if (!isShort || !Number.isInteger(value)) this.admit(numeral);
    if (token.start < start) this.quoted.add(token.start, token.end);
    this.add(value, start, isShort ? 0 : end);
  }

  /**
   * The fast lane: adds plain numbers for as long as `separator` follows each, and
   * returns the offset after the last separator. Whatever else comes is left to the scanner.
   */
  addPlainNumbers(offset: number, separator: number): number {
    const { text, values, starts } = this;
    const last = text.length - 4; // So that no read is out of bounds, which would slow the loop.
    const most = values instanceof Int8Array ? 127 : 99_999_999;
    let { count } = this;
    for (let at = offset; at < last && count < starts.length; offset = ++at) {
      let code = text.charCodeAt(at);
      while (code === SPACE && at < last) code = text.charCodeAt(++at);
      starts[count] = at;
      const negative = +(code === MINUS);
      at += negative;
      let value = text.charCodeAt(at) - ZERO;
      if (value >>> 0 > 9) break;
      code = text.charCodeAt(++at);
      if ((code - ZERO) >>> 0 <= 9) {
        if (value === 0) break; // It may be the `000` of `1,000`.
        do {
          value = value * 10 + code - ZERO;
          code = text.charCodeAt(++at);
        } while ((code - ZERO) >>> 0 <= 9 && value <= most && at < last);
        if (value > most) break;
      }
      while (code !== separator && code === SPACE && at < last) code = text.charCodeAt(++at);
      if (code !== separator) break;
      values[count++] = (value ^ -negative) + negative; // Signs are too random to branch on.
    }
    this.count = count;
    return offset;
  }

  addEmpty(offset: number): void {
    if (this.text.endsWith('""', offset)) this.quoted.add(offset - 2, offset);
    this.add(0, ~offset, 0);
    this.empties++;
  }

  addName({ start, end }: Span): void {
    this.add(0, start, end);
  }

  endRow(): void {
    if (this.rows > MAX_CELLS) throw this.errorAt(TOO_MANY_CELLS, this.count - 1);
    this.firsts[++this.rows] = this.count;
  }

  /** Forgets all but the first `rows` rows. */
  truncate(rows: number): void {
    this.rows = rows;
    while (this.count > this.firsts[rows]) {
      if (this.isEmpty(--this.count)) this.empties--;
      if (this.ends[this.count] > 0) this.ends[this.count] = 0;
    }
  }

  firstOf(row: number): number {
    return this.firsts[row];
  }

  widthOf(row: number): number {
    return this.firsts[row + 1] - this.firsts[row];
  }

  isEmpty(cell: number): boolean {
    return this.starts[cell] < 0;
  }

  /** Exactly a cell's number or name. */
  spanOf(cell: number): Span {
    const start = this.starts[cell];
    if (start < 0) return { start: ~start, end: ~start };
    if (this.ends[cell] > 0) return { start, end: this.ends[cell] };
    let end = start + 1;
    while (isDigitAt(this.text, end)) end++;
    return { start, end };
  }

  textOf(cell: number): string {
    return textOf(this.text, this.spanOf(cell));
  }

  errorAt(cause: string, cell: number): GridSyntaxError {
    return new GridSyntaxError(cause, this.text, this.spanOf(cell));
  }

  private add(value: number, start: number, end: number): void {
    if (this.count === this.starts.length) throw this.errorAt(TOO_MANY_CELLS, this.count - 1);
    this.values[this.count] = value;
    this.starts[this.count] = start;
    if (end > 0) this.ends[this.count] = end;
    this.count++;
  }

  /** Refuses a number that cannot be a cell, and makes room for a large one that can. */
  private admit(numeral: Numeral): void {
    const { text } = this;
    const { end, value } = numeral;

    this.hasThousandths ||= text[end - 4] === '.';
    if (endsThousands(text, numeral)) throw thousandsError(text, numeral);
    if (text[end - 4] === ',' && hasThousands(textOf(text, numeral))) {
      throw thousandsError(text, numeral);
    }
    if (Number.isNaN(value)) {
      const or = hasThousands(textOf(text, numeral)) ? ' or has a thousands separator' : '';
      const cause = `is a fraction${or}, but a cell holds a whole number of items`;
      throw new GridSyntaxError(`${quote(text, numeral)} ${cause}`, text, numeral);
    }
    if (!Number.isSafeInteger(value)) {
      throw new GridSyntaxError(`${quote(text, numeral)} is past ${VALUE_LIMIT}`, text, numeral);
    }
    if ((value << 24) >> 24 !== value && this.values instanceof Int8Array) {
      const wide = new Float64Array(this.values.length);
      wide.set(this.values.subarray(0, this.count));
      this.values = wide;
    }
  }
}

/** For a number that may have a thousands separator, or for the digits after the separator. */
export function thousandsError(text: string, { start, end }: Span): GridSyntaxError {
  if (end - start === 3) for (start--; isDigitAt(text, start - 1);) start--;
  const cause = `${quote(text, { start, end })} may or may not be one number with a thousands separator. Write numbers without one`;
  return new GridSyntaxError(cause, text, { start, end });
}
