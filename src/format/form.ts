// The types that describe how a grid is written in a text. A "rule" here is a horizontal line of a
// table, such as `|---|---|`, and a "stroke" is the part of it under one column.
import type { StopRule } from '../engine/outcome';
import type { Span } from './text';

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
  /** The rules that follow the columns. Worked out one at a time, as few edits need them. */
  rules(): Iterable<Rule>;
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
}

/** The name of the rule in a stop line. */
export interface StopLine extends Span {
  rule: StopRule;
}

/** What a text says of the stop rule. A comment may imply a rule where there is no stop line. */
export interface StopChoice {
  rule: StopRule | undefined;
  lines: StopLine[];
}

/** A cell, a name or a stroke. */
export interface Piece extends Span {
  /** The number, without the quotes or `np.int64(…)` around it. */
  inner?: Span;
  value?: number;
}
