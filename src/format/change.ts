import type { FlatGrid } from '../engine/grid';
import type { StopRule } from '../engine/outcome';

export type Axis = 'row' | 'column';

/** What a user can do to a grid, whatever form its text has. */
export type GridChange =
  /** Writes `block` with its first cell at (row, column). The grid grows, with zeros, to hold it. */
  | { kind: 'set'; row: number; column: number; block: FlatGrid }
  /** Adds `count` empty rows or columns before `at`, which may be one past the last. */
  | { kind: 'insert'; axis: Axis; at: number; count: number }
  | { kind: 'delete'; axis: Axis; at: number; count: number }
  | { kind: 'stop'; stop: StopRule };
