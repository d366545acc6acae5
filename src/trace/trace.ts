// What a solution did on one grid, line by line. It holds only what was recorded, so that whoever
// shows it has nothing to infer. It is plain JSON, of a bounded size.
import type { Cell, Size } from '../engine/grid';

/** Variables are recorded for this many of the innermost calls. The tracer has the same number. */
export const MAX_CALLS_WITH_VARIABLES = 12;

export interface Trace {
  /** The size of the grid that was passed in. */
  size: Size;
  calls: TracedCall[];
  moments: Moment[];
  /** The moment at the line to look at; 0 if there is none. */
  blamed: number;
  /** The cell that came out wrong, and the moments that wrote to it. */
  wrongCell?: { cell: Cell; writes: number[] };
  /** Whether lines are missing: from the start of a long run, or from its end. */
  cutShort: boolean;
}

/** A moment's stack is its call, that call's caller, and so on. A generator is one call. */
export interface TracedCall {
  name: string;
  file: string;
  /** The line of its `def`. */
  line: number;
  caller: number | null;
  /** How many grids had been queued when it began. */
  queuedBefore: number;
  isGenerator: boolean;
}

/** One line's work, up to its end or its next call. The line comes again after that call. */
export interface Moment {
  call: number;
  line: number;
  /** How that work ended. A call `starts`, and a generator `resumes`, before any line of it runs. */
  kind: 'starts' | 'resumes' | 'runs' | 'calls' | 'returns' | 'yields' | 'raises';
  /** How many grids have been queued by its end. */
  queued: number;
  /** The variables that are new or different by its end, or with null, gone. */
  variables?: [call: number, name: string, value: Value | null][];
  /** The objects that are new or different by its end. */
  objects?: [id: number, object: HeapObject][];
  /** What it returned or yielded. */
  result?: Value;
  /** What it raised, such as "IndexError: list index out of range". */
  exception?: string;
  printed?: string;
  /** How the test of an `if` or a `while` came out. */
  testResult?: boolean;
}

/** The text of a value that cannot change, or else the id of an object. One id is one object. */
export type Value = string | number;

export type HeapObject =
  /** A list of numbers that is no longer than a row of the grid. */
  | { kind: 'numbers'; values: number[]; text: string }
  /** A list of those, by their ids: a grid, or the start of one. */
  | { kind: 'rows'; rows: number[] }
  /** A NumPy array of the grid's size. */
  | { kind: 'array'; values: number[][] }
  | { kind: 'other'; text: string };
