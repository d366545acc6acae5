import { grouped } from '../engine/words';
import { MAX_QUEUED, MEGABYTES, SECONDS } from './limits';
import type { Crash, Frames } from './verdict';

/** The first line from runner.py: how importing the solution went. */
export interface Loaded {
  missing?: string[];
  /** The import ended early, but after both functions were defined. */
  cutShort?: Problem;
  problem?: Problem;
}

/** Each later line: what the solution did with one grid. A problem leaves the rest incomplete. */
export interface Reply {
  list?: { type: string; cellTypes: string[]; cells: number[][] | null; shown: string };
  count?: { value: number | null; shown: string };
  /** Whether the queue's earlier entries are still in front, unchanged. */
  kept?: boolean;
  /** How many entries it added. `frames` may hold fewer. */
  queued?: number;
  frames?: Frames;
  /** For each frame, whether it changed after it was queued. */
  altered?: boolean[];
  /** For each of the student's functions, the most calls of it that were open at once. */
  nesting?: Record<string, number>;
  problem?: Problem;
}

/** Why a call did not return. It is the last thing that its process reports. */
export type Problem = { during?: string | null; place?: Crash } & (
  | { kind: 'exception' | 'syntax'; name: string; text: string }
  | { kind: 'time' | 'flood' | 'slow' | 'died' }
);

export const TOO_SLOW = `The solution is too slow to check: it used ${SECONDS.total} seconds of processor time.`;

/** What the code did, to follow its name: "raised KeyError on line 3: 'a'". */
export function describeProblem(problem: Problem, where: (place: Crash) => string): string {
  const at = problem.place ? ` on ${where(problem.place)}` : '';
  switch (problem.kind) {
    case 'time':
    case 'slow':
      return 'did not finish in time, so it may loop forever';
    case 'flood':
      return `queued over ${grouped(MAX_QUEUED)} grids without stopping`;
    case 'died':
      return 'made Python end without an answer';
    case 'syntax':
      return `ran into a syntax error${at}: ${oneLine(problem.text)}`;
    case 'exception':
      if (problem.name === 'SystemExit') return `called exit()${at}`;
      if (problem.name === 'EOFError') return `asked for input${at}`;
      if (problem.name === 'MemoryError') return `used over ${grouped(MEGABYTES)} MB of memory`;
      return `raised ${problem.name}${at}${problem.text && `: ${oneLine(problem.text)}`}`;
  }
}

/** Addresses differ from run to run, and a verdict must not. */
function oneLine(text: string): string {
  return text
    .replace(/ at 0x[\da-f]+/gi, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/^ |[. ]+$/g, '');
}
