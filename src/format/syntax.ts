import type { Area, FlatGrid } from '../engine/grid';
import type { StopRule } from '../engine/outcome';
import type { Cells } from './cells';
import { countWhile, type Span, type Spans } from './text';

export type Delimiter = ' ' | '\t' | ',' | ';' | '|';

/** A row on each line. */
export interface Delimited {
  kind: 'delimited';
  delimiter: Delimiter;
  /** Whether every cell has a bar on both sides. */
  borders: boolean;
  header?: Header;
  /** What stands before each row's first cell. */
  labels?: 'numbers' | 'names';
  /** The rows with their header and outer rules. */
  extent: Span;
  /** The blank lines and rules between rows. */
  dividers: Spans;
  /** The rules that follow the columns. Worked out on demand, as few edits need them. */
  rules(): Rule[];
}

export interface Header extends Span {
  kind: 'numbers' | 'names' | 'empty';
  /** One for each column, after a corner if the rows have labels. */
  names: Span[];
}

export interface Rule extends Span {
  /** One for each column, or else one along the whole table. */
  strokes: Span[];
  /** What stands between two strokes, unless that is white space. */
  junction?: string;
}

/** Each row in brackets. */
export interface Bracketed {
  kind: 'bracketed';
  /** Whether one more pair of brackets holds all the rows. */
  nested: boolean;
  /** The rows with the code around them, such as `grid = np.array(…)`. */
  extent: Span;
  /** Each row's `Row 0: `, or none. */
  captions: Span[];
  dividers: Spans;
}

/** The name of the rule in a stop line. */
export interface StopLine extends Span {
  rule: StopRule;
}

export interface Surroundings {
  comments: Spans;
  /** The lines, and parts of lines, above and below the grid that are not comments or rules. */
  prose: Spans;
  stopLines: StopLine[];
}

/** A text, read once: its grid, and all that an edit needs to know of how that is written. */
export class GridSyntax {
  readonly text: string;
  readonly grid: FlatGrid;
  readonly stop?: StopRule;
  private passedOver?: Span[];

  constructor(
    private readonly cells: Cells,
    /** Which of the cells are the grid, and not labels or padding. */
    private readonly area: Area,
    readonly form: Delimited | Bracketed,
    readonly surroundings: Surroundings,
  ) {
    this.text = cells.text;
    this.grid = { rows: area.rows, columns: area.columns, values: this.copyValues() };
    this.stop = surroundings.stopLines.at(0)?.rule;
  }

  /** Titles, prose, headers and labels, in order. Comments and rules are not among them. */
  get skipped(): Span[] {
    this.passedOver ??= [...this.surroundings.prose.within(0), ...this.labelSpans()].sort(
      (a, b) => a.start - b.start,
    );
    return this.passedOver;
  }

  get hasLabels(): boolean {
    return this.form.kind === 'delimited' ? !!this.form.labels : this.form.captions.length > 0;
  }

  /** Exactly the number of the cell at a row-major index. For an empty cell, an empty span. */
  spanOf(index: number): Span {
    const { columns } = this.area;
    return this.numberAt(Math.floor(index / columns), index % columns);
  }

  /** The cell whose number holds or touches `offset`. */
  indexAt(offset: number): number | undefined {
    const index = countWhile(this.grid.values.length, (at) => this.spanOf(at).start <= offset) - 1;
    return index >= 0 && offset <= this.spanOf(index).end ? index : undefined;
  }

  /** Column −1 is a delimited row's label. */
  numberAt(row: number, column: number): Span {
    return this.cells.spanOf(this.firstOf(row) + column);
  }

  /** A number with any quotes or `np.int64(…)` around it. */
  withQuotes(number: Span): Span {
    return this.cells.quoted.around(number.start) ?? number;
  }

  /** A row's line without its comment, or its brackets with any caption. */
  rowSpan(row: number): Span {
    return this.cells.rowSpans.at(this.area.row + row);
  }

  private firstOf(row: number): number {
    return this.cells.firstOf(this.area.row + row) + this.area.column;
  }

  private copyValues(): Int8Array | Float64Array {
    const { rows, columns } = this.area;
    const values = this.cells.values.slice(0, rows * columns);
    if (this.cells.count === values.length) return values;
    for (let row = 0; row < rows; row++) {
      const first = this.firstOf(row);
      values.set(this.cells.values.subarray(first, first + columns), row * columns);
    }
    return values;
  }

  private *labelSpans(): Generator<Span> {
    const { form } = this;
    if (form.kind === 'bracketed') return yield* form.captions;
    if (form.header?.kind === 'numbers') yield { start: form.header.start, end: form.header.end };
    for (let row = 0; form.labels && row < this.area.rows; row++) yield this.numberAt(row, -1);
  }
}
