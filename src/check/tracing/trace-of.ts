import type { Replay } from './replay';
import type { Trace } from './trace';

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
