// A trace as the runner sends it, with the details that only the explanations need.
import type { Moment, TracedCall, Value } from '../../trace/trace';

export interface Recording {
  calls: TracedCall[];
  moments: RecordedMoment[];
  /** For each file, in the order of its source. */
  statements: Record<string, Statement[]>;
}

export interface RecordedMoment extends Moment {
  accesses?: Access[];
  /** An index that was out of range, and the length of its list. */
  badIndex?: [index: number, length: number];
  uses?: Use[];
  /** What it passed to a method named `enqueue`, and whether on the queue that was passed in. */
  enqueued?: { value: Value; isGivenQueue: boolean };
  /** Whether the queue that was passed in has lost an item by the end of this moment. */
  dequeued?: boolean;
}

/** One use of the marked cell's value. */
export interface Use {
  /** In a statement of several lines, the very line. */
  line: number;
  /** Such as `[2, '>', '2', false]`. */
  comparison: [value: number, operator: string, other: string, result: boolean] | null;
}

/** A read or a write of one number in a row, as by `grid[r][c]`. */
export interface Access {
  /** The id of the row's list. */
  row: number;
  column: number;
  value: number;
  /** What a write replaced; null for a read. */
  before: number | null;
  /** If the row or the column was counted from the end, that index. */
  negativeIndex: number | null;
}

/** What the syntax of a statement says. For an `if`, a loop or a `def`, only the header counts. */
export interface Statement {
  // prettier-ignore
  kind: 'def' | 'if' | 'while' | 'for' | 'try' | 'except' | 'return' | 'break' | 'continue'
    | 'assignment' | 'expression' | 'other';
  line: number;
  lastLine: number;
  /** The index of the statement that holds it. */
  parent: number | null;
  isInElse: boolean;
  /** Its source; for an `if` or a `while`, only the test. */
  text: string;
  /** Names such as `grid` or `self.cells`. */
  reads: string[];
  assigns: string[];
  /** The lists that it changes by `a[i] = …`, `a += […]` or a bare call such as `a.append(x)`. */
  changes: string[];
  /** If it is only a call, whose result is not used, the name of that function. */
  droppedCall: string | null;
  /** If it only copies, as `new = deepcopy(grid)` does, the variables that it copies from. */
  copies: string[] | null;
  /** The row and the column that it assigns to, as in `grid[r - 1][c] = 0`. */
  cell: [IndexSum, IndexSum] | null;
  traits: Trait[];
}

/** `r - 1` is `{ names: [['r', 1]], constant: -1 }`. */
export interface IndexSum {
  names: [name: string, sign: number][];
  constant: number;
}

export type Trait =
  /** It calls `enqueue`, or a function that leads to one, or holds a statement that does. */
  | 'queues'
  | 'inQueueingFunction'
  /** A test in a queueing function that decides on a `return` or on the next step. */
  | 'endsRun'
  | 'hasComprehension'
  | 'storesZero'
  /** A `return` of something other than the constant `None`. */
  | 'returnsValue'
  | 'hasNoEffect'
  /** It assigns to a variable that nothing can read afterwards. */
  | 'isNeverRead';
