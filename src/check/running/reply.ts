import type { Cell } from '../../engine/grid';
import type { Frames, Place } from '../verdict';

/** A line for runner.py. With `room` it calls `overflow`, and without it `get_overflow_list`. */
export interface Request {
  grid: number[][];
  seconds: number;
  /** How many grids the queue accepts before the run is cut. */
  room?: number;
  /** What the queue holds beforehand. */
  earlier?: number[][][];
  /** Import the solution afresh first. */
  fresh?: boolean;
  /** Make the same call twice, and answer for the second. */
  again?: boolean;
  listEach?: boolean;
  nesting?: boolean;
  /** Record up to `room` lines, once `skip` grids are queued, and each test of the cell `mark`. */
  trace?: { skip: number; room: number; mark?: Cell };
}

/** The first line from runner.py: how importing the solution went. */
export interface Loaded {
  missing?: string[];
  /** The import ended early, but after both functions were defined. */
  cutShort?: Problem;
  problem?: Problem;
}

/** Each later line: what the solution did in one call. */
export interface Reply {
  list?: { type: string; cellTypes: string[]; cells: number[][] | null; shown: string };
  /** What `overflow` returned, if it did. */
  count?: { value: number | null; shown: string };
  /** Whether the queue holds its earlier entries, unchanged, and then all that were added. */
  kept?: boolean;
  /** Each grid as it was when it was queued. */
  frames?: Frames;
  /** The first frame that changed later, whether it is a shallow copy, and the frames in the end. */
  altered?: { index: number; isShallow: boolean; frames: Frames };
  /** The grid that was passed in, as it was left. */
  given?: number[][] | null;
  /** What `get_overflow_list` makes of the starting grid and of each frame. */
  lists?: Reply[];
  /** For each of the student's functions, the most calls of it that were open at once. */
  nesting?: Record<string, number>;
  recording?: Recording;
  /** The runner ended the call, as the queue or the recording was full. */
  cut?: boolean;
  problem?: Problem;
  /** The process has ended. */
  last?: boolean;
}

/** Why a call did not return. Its place has a path from the solution's folder. */
export type Problem = { place?: Place } & (
  { kind: 'exception' | 'syntax'; name: string; text: string } | { kind: 'time' | 'died' }
);

export interface Recording {
  calls: RecordedCall[];
  moments: RecordedMoment[];
  /** By file. A compound statement's lines are those of its heading. */
  statements: Record<string, Statement[]>;
}

export interface RecordedCall {
  name: string;
  file: string;
  arguments: string[];
  caller: number | null;
  queuedBefore: number;
  /** Whether it is given a grid, but not the one that was passed in. */
  onCopy: boolean;
  returned?: string;
  /** What it returned, if that is a number. */
  value?: number | null;
  /** The moment at which it returned. */
  ended?: number;
}

/** A stretch of work on one line, and what came of it. */
export interface RecordedMoment {
  call: number;
  line: number;
  queued: number;
  /** Whether something is out of the queue. */
  taken?: boolean;
  printed?: string;
  /** To anything of the grid's shape. Grid 0 was passed in; a new one has every cell written. */
  writes?: [grid: number, index: number, value: number][];
  compared?: { line: number; value: number; other: number | null; result: boolean }[];
}

export interface Statement {
  line: number;
  last: number;
  roles: Role[];
}

export type Role =
  | 'driver' // In a function that leads to an `enqueue`.
  | 'exit' // A driver's test that can end the run.
  | 'listing' // Uses what `get_overflow_list` returned.
  | 'sides' // A test of something else too, which in an exit is taken to be the sides.
  | 'loop'
  | 'rounds' // A loop that leads to an `enqueue`.
  | 'return'
  | 'write' // Assigns to an element.
  | 'append';
