/** The lines that a solution ran on one grid. It is plain JSON, of a bounded size. */
export interface Trace {
  /** The working grid before the first moment. */
  grid: number[][];
  /** The paths that moments refer to. */
  files: string[];
  calls: Call[];
  moments: Moment[];
  /** The moment at the blamed line; 0 if nothing is blamed. */
  blamed: number;
  /** Whether lines are missing: from the start of a long run, or from its end. */
  cutShort: boolean;
}

/** A moment's stack is its call, that call's caller, and so on. */
export interface Call {
  name: string;
  /** As text. A long one is only named, as in "a list". */
  arguments: string[];
  caller: number | null;
  /** What it returned, as text, and at which moment. Absent if it never did. */
  returned?: { value: string; moment: number };
}

/** A line that has just run. It comes again after each call that it makes. */
export interface Moment {
  file: number;
  line: number;
  call: number;
  /** How many grids it has queued so far. */
  queued: number;
  /** How the working grid differs from the moment before, by row-order index. */
  changes?: [index: number, value: number][];
  printed?: string;
}
