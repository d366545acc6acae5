import { type Area, isByte, MAX_CELLS } from '../../engine/grid';
import { GridSyntaxError, quote, TOO_MANY_CELLS, VALUE_LIMIT } from '../error';
import { hasThousands, type Numeral, startsWithZero, findGroupedNumber } from '../number';
import { type Span, Spans, textOf } from '../text';

/** Labels and padding are cells too until the shape is known; they can double a narrow grid. */
const MOST_CELLS = 2 * MAX_CELLS + 2;

const [LF, CR, SPACE, MINUS, ZERO, BRACKET] = [10, 13, 32, 45, 48, 93];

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
  /** Whether some number begins with a needless zero, as `031` does. */
  hasLeadingZero = false;
  /** One byte a cell, until some value needs more. */
  values: Int8Array | Float64Array;
  /** Each row's line without its comment, or its brackets with any caption. */
  readonly rowSpans = new Spans();
  /** Where each cell starts in the text. */
  private readonly starts: Int32Array;
  /** The index of each row's first cell, and of the cell after the last row. */
  private readonly firsts: Int32Array;

  constructor(readonly text: string) {
    const capacity = Math.min(text.length + 1, MOST_CELLS);
    this.values = new Int8Array(capacity);
    this.starts = new Int32Array(capacity);
    this.firsts = new Int32Array(capacity + 1);
  }

  /**
   * The fast path: adds plain numbers such as `-2` for as long as `separator` or the row's end
   * follows each, and returns where the last one ends. Anything else is left to the scanner.
   */
  addPlainNumbers(offset: number, separator: number): number {
    const { text, values, starts } = this;
    const last = text.length - 4; // So that no read is out of bounds, which would slow the loop.
    const most = values instanceof Int8Array ? 99 : 99_999_999;
    let { count } = this;
    for (let at = offset; at < last && count < starts.length; at++) {
      let code = text.charCodeAt(at);
      while (code === SPACE && at < last) code = text.charCodeAt(++at);
      starts[count] = at;
      const negative = +(code === MINUS);
      let value = text.charCodeAt((at += negative)) - ZERO;
      if (value >>> 0 > 9) break;
      // A leading zero may be the `000` of `1,000`.
      while (((code = text.charCodeAt(++at)) - ZERO) >>> 0 <= 9 && value > 0 && at < last) {
        value = value * 10 + code - ZERO;
      }
      const end = at;
      while (code !== separator && code === SPACE && at < last) code = text.charCodeAt(++at);
      const isLast = code !== separator;
      if (isLast && code !== LF && code !== CR && code !== BRACKET) break;
      // Three digits at the end of a row may be the `200` of `1 200`.
      if (value > (isLast ? 99 : most)) break;
      values[count++] = (value ^ -negative) + negative; // Negates without a branch.
      offset = end;
      if (isLast) break;
    }
    this.count = count;
    return offset;
  }

  /** For an empty cell, pass `~offset` as `start`: a negative start marks the cell as empty. */
  add(value: number, start: number): void {
    if (start < 0) this.empties++;
    if (this.count === this.starts.length) throw this.tooMany();
    this.values[this.count] = value;
    this.starts[this.count++] = start;
  }

  endRow(start: number, end: number): void {
    if (this.rows > MAX_CELLS) throw this.tooMany();
    this.firsts[++this.rows] = this.count;
    this.rowSpans.add(start, end);
  }

  /** Forgets all but the first `rows` rows. */
  truncate(rows: number): void {
    this.rows = this.rowSpans.length = rows;
    while (this.count > this.firsts[rows]) if (this.isEmpty(--this.count)) this.empties--;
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

  startOf(cell: number): number {
    return this.isEmpty(cell) ? ~this.starts[cell] : this.starts[cell];
  }

  /** The rows from `top` on, without the empty columns at their sides unless those are cells. */
  areaFrom(top: number, keepEmpties: boolean): Area {
    let [left, right] = [Infinity, 0];
    for (let row = top; row < this.rows; row++) {
      const first = this.firsts[row];
      let from = 0;
      let to = this.widthOf(row);
      while (!keepEmpties && from < to && this.isEmpty(first + from)) from++;
      if (from === to) continue;
      while (!keepEmpties && this.isEmpty(first + to - 1)) to--;
      left = Math.min(left, from);
      right = Math.max(right, to);
    }
    return { row: top, column: left, rows: this.rows - top, columns: right - left };
  }

  tooMany(): GridSyntaxError {
    const start = this.startOf(this.count - 1);
    return new GridSyntaxError(TOO_MANY_CELLS, this.text, { start, end: start });
  }

  /** Adds the number of the token at `start`, or refuses one that cannot be a cell. */
  addNumber(numeral: Numeral, start: number): void {
    const { text } = this;
    const { end, value } = numeral;
    const mark = end - numeral.start > 4 ? text[end - 4] : '';
    this.hasThousandths ||= mark === '.';
    this.hasLeadingZero ||= startsWithZero(text, numeral);
    const grouped =
      mark === ',' && hasThousands(textOf(text, numeral))
        ? numeral
        : findGroupedNumber(text, numeral);
    if (grouped) throw thousandsError(text, grouped);
    if (!Number.isSafeInteger(value)) {
      const or = hasThousands(textOf(text, numeral)) ? ' or has a thousands separator' : '';
      const fault = Number.isNaN(value)
        ? `a fraction${or}, but a cell holds a whole number of items`
        : `past ${VALUE_LIMIT}`;
      throw new GridSyntaxError(`${quote(text, numeral)} is ${fault}`, text, numeral);
    }
    if (!isByte(value) && this.values instanceof Int8Array) {
      const wide = new Float64Array(this.values.length);
      wide.set(this.values.subarray(0, this.count));
      this.values = wide;
    }
    this.add(value, start);
  }
}

export function thousandsError(text: string, number: Span): GridSyntaxError {
  const cause = `${quote(text, number)} may or may not be one number with a thousands separator. Write numbers without one`;
  return new GridSyntaxError(cause, text, number);
}
