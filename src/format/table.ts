import { MAX_CELLS } from '../engine/grid';
import { GridSyntaxError, quote } from './error';
import { TOO_MANY_CELLS, VALUE_LIMIT } from './limits';
import { matchAt, Scanner } from './scanner';
import type { Span } from './text';

/** Labels and padding are cells too until the shape is known; they can double a narrow grid. */
const MOST_CELLS = 2 * MAX_CELLS + 2;

const SPACE = 32;
const MINUS = 45;
const ZERO = 48;

const THOUSANDS = /\D?[1-9]\d{0,2},\d{3}/y;

/**
 * Cells as they were found: in rows of any length, with labels and padding still among them.
 * The arrays are sized for the worst case, which is free, as untouched pages take no memory.
 */
export class Table {
  rows = 0;
  cells = 0;
  empties = 0;
  /** One byte a cell, until some value needs more. */
  values: Int8Array | Float64Array;
  /** Where each cell starts in the text. An empty cell holds the complement of its offset. */
  private readonly offsets: Int32Array;
  /** The index of each row's first cell, and of the cell after the last row. */
  private readonly firsts: Int32Array;
  /** Where each cell that is a row's name ends, and 0 for the others. */
  private readonly nameEnds: Int32Array;
  private readonly scanner: Scanner;

  constructor(readonly text: string) {
    this.scanner = new Scanner(text);
    const capacity = Math.min(text.length + 1, MOST_CELLS);
    this.values = new Int8Array(capacity);
    this.offsets = new Int32Array(capacity);
    this.firsts = new Int32Array(capacity + 1);
    this.nameEnds = new Int32Array(capacity);
  }

  /** Adds the number that the scanner is on. */
  addNumber(scanner: Scanner): void {
    const { start, end, value } = scanner.numeral;
    if ((value << 24) >> 24 !== value || end - start > 4) this.admit(scanner);
    this.add(value, scanner.start);
  }

  /**
   * The fast lane: adds numbers of one or two digits for as long as `separator` follows each, and
   * returns the offset after the last separator. Whatever else comes is left to the scanner.
   */
  addPlainNumbers(offset: number, separator: number): number {
    const { text, values, offsets } = this;
    const last = text.length - 4; // So that no read is out of bounds, which would slow the loop.
    let { cells } = this;
    for (let at = offset; at < last && cells < offsets.length; offset = ++at) {
      let code = text.charCodeAt(at);
      while (code === SPACE && at < last) code = text.charCodeAt(++at);
      offsets[cells] = at;
      const negative = +(code === MINUS);
      at += negative;
      let value = text.charCodeAt(at) - ZERO;
      if (value >>> 0 > 9) break;
      code = text.charCodeAt(++at);
      if ((code - ZERO) >>> 0 <= 9) {
        value = value * 10 + code - ZERO;
        code = text.charCodeAt(++at);
      }
      while (code !== separator && code === SPACE && at < last) code = text.charCodeAt(++at);
      if (code !== separator) break;
      values[cells++] = (value ^ -negative) + negative; // Signs are too random to branch on.
    }
    this.cells = cells;
    return offset;
  }

  addEmpty(offset: number): void {
    this.add(0, ~offset);
    this.empties++;
  }

  addName({ start, end }: Span): void {
    this.nameEnds[this.cells] = end;
    this.add(0, start);
  }

  endRow(): void {
    if (this.rows > MAX_CELLS) throw this.tooManyCells();
    this.firsts[++this.rows] = this.cells;
  }

  /** Forgets all but the first `rows` rows. */
  truncate(rows: number): void {
    this.rows = rows;
    while (this.cells > this.firsts[rows]) if (this.isEmpty(--this.cells)) this.empties--;
    this.nameEnds[this.cells] = 0;
  }

  firstOf(row: number): number {
    return this.firsts[row];
  }

  widthOf(row: number): number {
    return this.firsts[row + 1] - this.firsts[row];
  }

  isEmpty(cell: number): boolean {
    return this.offsets[cell] < 0;
  }

  offsetOf(cell: number): number {
    const offset = this.offsets[cell];
    return offset < 0 ? ~offset : offset;
  }

  /** A cell with any quotes around it. Ends are not stored: scanning one again is cheap. */
  tokenOf(cell: number): Span {
    const start = this.offsetOf(cell);
    if (this.isEmpty(cell)) return { start, end: start };
    if (this.nameEnds[cell]) return { start, end: this.nameEnds[cell] };
    this.scanner.seek(start).next();
    return { start, end: this.scanner.end };
  }

  /** Just a cell's number. */
  numberOf(cell: number): Span {
    const token = this.tokenOf(cell);
    const { start, end } = this.isEmpty(cell) || this.nameEnds[cell] ? token : this.scanner.numeral;
    return { start, end };
  }

  /** Says how the numbers were read, so that they are measured in the same way. */
  setDecimalComma(decimalComma: boolean): void {
    this.scanner.decimalComma = decimalComma;
  }

  private add(value: number, offset: number): void {
    if (this.cells === this.offsets.length) throw this.tooManyCells();
    this.values[this.cells] = value;
    this.offsets[this.cells++] = offset;
  }

  private tooManyCells(): GridSyntaxError {
    return new GridSyntaxError(TOO_MANY_CELLS, this.text, this.tokenOf(this.cells - 1));
  }

  /** Refuses a number that cannot be a cell, and makes room for a large one that can. */
  private admit({ text, numeral }: Scanner): void {
    const { start, end, value } = numeral;
    const refusal = (cause: string) =>
      new GridSyntaxError(`${quote(text, numeral)} ${cause}`, text, numeral);
    if (text[end - 4] === ',' && matchAt(THOUSANDS, text, start)?.length === end - start) {
      throw refusal('could have a decimal comma or a thousands separator. Write it without one');
    }
    if (Number.isNaN(value)) {
      throw refusal('is a fraction, but a cell holds a whole number of items');
    }
    if (!Number.isSafeInteger(value)) throw refusal(`is past ${VALUE_LIMIT}`);
    if ((value << 24) >> 24 !== value && this.values instanceof Int8Array) {
      const wide = new Float64Array(this.values.length);
      wide.set(this.values.subarray(0, this.cells));
      this.values = wide;
    }
  }
}
