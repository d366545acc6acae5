import type { Area, FlatGrid } from '../engine/grid';
import type { StopRule } from '../engine/outcome';
import type { Bracketed, Delimited, Piece, StopChoice, StopLine } from './form';
import type { Source } from './read/source';
import { countWhile, type Span, type Spans } from './text';

const byStart = (a: Span, b: Span) => a.start - b.start;

/** A text, read once: its grid, and all that an edit needs to know of how that is written. */
export class GridSyntax {
  readonly text: string;
  readonly grid: FlatGrid;
  readonly stop?: StopRule;
  readonly stopLines: StopLine[];
  readonly surroundings: { comments: Spans; prose: Spans };

  constructor(
    private readonly source: Source,
    /** Which of the source's cells are the grid, and not labels or padding. */
    private readonly area: Area,
    readonly form: Delimited | Bracketed,
    stop: StopChoice,
  ) {
    const { rows, columns } = area;
    const values = source.cells.values.slice(0, rows * columns);
    for (let row = 0; row < rows && source.cells.count > values.length; row++) {
      const first = this.firstOf(row);
      values.set(source.cells.values.subarray(first, first + columns), row * columns);
    }
    this.text = source.text;
    this.grid = { rows, columns, values };
    this.stop = stop.rule;
    this.stopLines = stop.lines;
    this.surroundings = source;
  }

  /** Titles, prose, headers and labels, in order. Comments and rules are not among them. */
  get skipped(): Span[] {
    const { form } = this;
    const prose = this.source.prose.within(0);
    if (form.kind === 'bracketed') return prose.concat(form.captions).sort(byStart);
    const length = form.labels ? this.area.rows : 0;
    const labels = Array.from({ length }, (_, row) => this.cellAt(row, -1).inner);
    return prose.concat(form.header?.kind === 'numbers' ? form.header : [], labels).sort(byStart);
  }

  get hasLabels(): boolean {
    return this.form.kind === 'delimited' ? !!this.form.labels : this.form.captions.length > 0;
  }

  /** Exactly the number of the cell at a row-major index. For an empty cell, an empty span. */
  spanOf(index: number): Span {
    const { columns } = this.area;
    return this.cellAt(Math.floor(index / columns), index % columns).inner;
  }

  /** The cell whose number holds or touches `offset`. */
  indexAt(offset: number): number | undefined {
    const index = countWhile(this.grid.values.length, (at) => this.spanOf(at).start <= offset) - 1;
    return index >= 0 && offset <= this.spanOf(index).end ? index : undefined;
  }

  /** Column −1 is a delimited row's label. */
  cellAt(row: number, column: number): Required<Piece> {
    const delimiter = this.form.kind === 'delimited' ? this.form.delimiter : ',';
    return this.source.cellAt(this.firstOf(row) + column, delimiter);
  }

  /** A row's line without its comment, or its brackets with any caption. */
  rowSpan(row: number): Span {
    return this.source.cells.rowSpans.at(this.area.row + row);
  }

  private firstOf(row: number): number {
    return this.source.cells.firstOf(this.area.row + row) + this.area.column;
  }
}
