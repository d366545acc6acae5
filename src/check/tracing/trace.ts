import type { Replay } from './replay';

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

export function traceOf(replay: Replay, blamed = 0): Trace {
  const { beats, attempt } = replay;
  const files = [...new Set(beats.map(({ file }) => file))];
  const numbers = new Map(replay.calls.map((call, number) => [call, number]));
  const changes = workingGridChanges(replay);
  return {
    grid: attempt.trial.grid,
    files: files.map(replay.solution.pathOf),
    calls: replay.calls.map(({ name, arguments: given, caller, returned = '', ended }) => ({
      name,
      arguments: given,
      caller,
      ...(ended !== undefined && { returned: { value: returned, moment: ended } }),
    })),
    moments: beats.map(({ file, line, call, queued, printed }, index) => ({
      file: files.indexOf(file),
      line,
      call: numbers.get(call) ?? 0,
      queued,
      ...(changes[index].length > 0 && { changes: changes[index] }),
      ...(printed && { printed }),
    })),
    blamed,
    cutShort: !!attempt.reply.cut || !!attempt.reply.last || beats[0]?.step !== 1,
  };
}

/** The working grid is the one that becomes the step's frame, or else whichever changes. */
function workingGridChanges(replay: Replay): [number, number][][] {
  const grids = new Map<number, number[]>();
  let shown = replay.attempt.trial.grid.flat();
  return replay.beats.map(({ writes = [], step, queued }) => {
    const origin = replay.originOf(step);
    const edited = writes.findLast(([number]) => grids.has(number))?.[0];
    for (const [number, index, value] of writes) {
      const values = grids.get(number) ?? [];
      values[index] = value;
      grids.set(number, values);
    }
    const frame = queued >= step ? replay.frame(queued)?.flat() : undefined;
    const now =
      frame?.length === shown.length ? frame : (grids.get(origin ?? edited ?? -1) ?? shown);
    const changes = [...now.entries()].filter(([index, value]) => value !== shown[index]);
    shown = [...now];
    return changes;
  });
}
