// The lines of JSON that the checker and the runner exchange. src/python/runner/protocol.py has
// the same types for the other side.
import type { Cell } from '../../engine/grid';
import type { Frames, ListForm, Place } from '../verdict';
import type { Recording } from './recording';

export type RunnerRequest = ImportRequest | ListRequest | OverflowRequest | RecursionRequest;

/** Imports the solution afresh, so that nothing is left of any earlier call. */
export interface ImportRequest {
  kind: 'import';
  /** If given, a right `get_overflow_list` of this form takes the place of the solution's. */
  rightList: ListForm | null;
  /** Rewrite its code for tracing, which a call with a `trace` needs. */
  isTraced: boolean;
}

export interface ListRequest {
  kind: 'list';
  grid: number[][];
  trace: TracePlan | null;
}

export interface OverflowRequest {
  kind: 'overflow';
  grid: number[][];
  /** How many grids the queue holds beforehand. */
  held: number;
  /** How many grids the queue accepts before the call is cut. */
  room: number;
  trace: TracePlan | null;
}

export interface RecursionRequest {
  kind: 'recursion';
  /** Null for the harness's own grid of eight steps. */
  grid: number[][] | null;
}

/** Record up to `room` lines, once `skip` grids are queued, and each use of the cell `mark`. */
export interface TracePlan {
  skip: number;
  room: number;
  mark: Cell | null;
}

export interface Reply<Kind extends CallReport = CallReport> {
  report: Kind;
  /** The processor time used since the last reply. */
  seconds: number;
  /** What the sandbox refused during this call, even if the solution caught the error. */
  refusals: Refusal[];
  recording: Recording | null;
  /** Whether the solution has called the right list that it was given, since the import. */
  calledRightList: boolean;
  /** The process has ended. */
  isLast: boolean;
}

export type CallReport = ImportReport | ListReport | OverflowReport | RecursionReport;

export interface ImportReport {
  kind: 'import';
  ending: Ending;
  /** Which of the two functions it does not define. */
  missing: string[];
}

export interface ListReport {
  kind: 'list';
  ending: Ending;
  /** What it returned, if it did. `cells` is null unless that holds sequences of numbers. */
  answer: { type: string; cellTypes: string[]; cells: number[][] | null; text: string } | null;
  changedGrid: boolean;
}

export interface OverflowReport {
  kind: 'overflow';
  ending: Ending;
  /** What it returned, if it did. `value` is null unless that is a number. */
  count: { value: number | null; text: string } | null;
  /** Each grid as it was when it was queued. */
  frames: Frames;
  /** Whether the queue holds its earlier entries, unchanged, and then all that were added. */
  isQueueIntact: boolean;
  /** The first frame that changed after it was queued, and all the frames as they ended. */
  alteration: { index: number; isShallowCopy: boolean; frames: Frames } | null;
  /** The grid that was passed in, as it was left. */
  given: number[][] | null;
}

export interface RecursionReport {
  kind: 'recursion';
  ending: Ending;
  start: number[][];
  /** Null if the run was too short to tell. */
  isRecursive: boolean | null;
}

/** A call is cut when it has filled the queue, or the trace. */
export type Ending = { kind: 'returned' | 'cut' } | Problem;

/** Why a call did not return. Its place has a path from the solution's folder. */
export type Problem = { place: Place | null } & (
  | { kind: 'timeout' | 'died' | 'exit' | 'input' | 'memory' | 'recursion' }
  | { kind: 'syntax' | 'encoding' | 'refused'; text: string }
  | { kind: 'exception'; name: string; text: string; during: 'queue' | 'addition' | null }
);

export interface Refusal {
  /** What the solution tried to do, such as "open a socket". */
  action: string;
  place: Place | null;
}

export function findProblem({ ending }: CallReport): Problem | undefined {
  return 'place' in ending ? ending : undefined;
}

/** The reply for a request whose process ended before it could answer. */
export function replyWithout(request: RunnerRequest, ending: Problem): Reply {
  const reports: Record<RunnerRequest['kind'], CallReport> = {
    import: { kind: 'import', ending, missing: [] },
    list: { kind: 'list', ending, answer: null, changedGrid: false },
    overflow: {
      kind: 'overflow',
      ending,
      count: null,
      frames: [],
      isQueueIntact: true,
      alteration: null,
      given: null,
    },
    recursion: { kind: 'recursion', ending, start: [], isRecursive: null },
  };
  return {
    report: reports[request.kind],
    seconds: 0,
    refusals: [],
    recording: null,
    calledRightList: false,
    isLast: true,
  };
}
