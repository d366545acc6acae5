import type { FlatGrid } from '../engine/grid';
import type { StopRule } from '../engine/outcome';
import type { Found } from './find';
import { linesIn } from './line';
import type { Shape } from './shape';
import type { Span } from './text';

export type { Span };

/** A grid together with the text that it was read from, and where each cell stands in it. */
export class GridSource {
  readonly text: string;
  readonly grid: FlatGrid;
  private passedOver?: Span[];

  constructor(
    readonly found: Found,
    readonly shape: Shape,
    readonly stop?: StopRule,
  ) {
    this.text = found.table.text;
    this.grid = { rows: shape.rows, columns: shape.columns, values: this.copyValues() };
  }

  /** Titles, prose, headers and labels, in order. Comments and rules are not among them. */
  get skipped(): Span[] {
    return (this.passedOver ??= this.findSkipped());
  }

  /** Each line of text above and below the grid. */
  *prose(): Generator<Span> {
    const { text } = this;
    const { body } = this.found;
    const above = linesIn(text.slice(0, body.start), { start: 0, end: body.start });
    for (const lines of [above, linesIn(text, { start: body.end, end: text.length })]) {
      for (const { kind, start, end } of lines) if (kind === 'text') yield { start, end };
    }
  }

  /** Exactly the number of the cell at a row-major index. For an empty cell, an empty span. */
  spanOf(index: number): Span {
    return this.found.table.numberOf(this.tableCellOf(index));
  }

  /** The cell whose number holds or touches `offset`. */
  indexAt(offset: number): number | undefined {
    let low = 0;
    let high = this.grid.values.length - 1;
    while (low < high) {
      const middle = (low + high + 1) >>> 1;
      if (this.found.table.offsetOf(this.tableCellOf(middle)) <= offset) low = middle;
      else high = middle - 1;
    }
    const { start, end } = this.spanOf(low);
    return start <= offset && offset <= end ? low : undefined;
  }

  /** Where a row's first cell is in the table. */
  firstOf(row: number): number {
    return this.found.table.firstOf(this.shape.top + row) + this.shape.left;
  }

  private tableCellOf(index: number): number {
    const { columns } = this.shape;
    return this.firstOf(Math.floor(index / columns)) + (index % columns);
  }

  private copyValues(): Int8Array | Float64Array {
    const { rows, columns } = this.shape;
    const values = this.found.table.values.slice(0, rows * columns);
    if (this.found.table.cells === values.length) return values;
    for (let row = 0; row < rows; row++) {
      const first = this.firstOf(row);
      values.set(this.found.table.values.subarray(first, first + columns), row * columns);
    }
    return values;
  }

  private findSkipped(): Span[] {
    const { table } = this.found;
    const labels: Span[] = [];
    if (this.shape.top > 0) {
      labels.push({ start: table.offsetOf(0), end: table.tokenOf(table.firstOf(1) - 1).end });
    }
    for (let row = 0; this.shape.labelled && row < this.shape.rows; row++) {
      labels.push(table.tokenOf(this.firstOf(row) - 1));
    }
    return Array.from(this.prose())
      .concat(labels)
      .sort((a, b) => a.start - b.start);
  }
}
