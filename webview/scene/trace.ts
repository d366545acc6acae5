import { areaOf } from '../../src/engine/area';
import { valueAt } from '../../src/engine/explain';
import { type Cell, cellName, differingCells, type FlatGrid } from '../../src/engine/grid';
import { counted, grouped, listed, signed } from '../../src/engine/words';
import type { Trace } from '../../src/protocol';
import { isPlaying } from '../state/playback';
import type { State } from '../state/state';
import { remembering } from './remembering';
import type { WorkbenchScene } from './scene';

export interface StackScene {
  /** The innermost first. One that has just returned to the current call stands before it. */
  calls: { signature: string; progress: string; current: boolean }[];
  /** How many more calls lie under those. */
  deeper: number;
  printed: string;
}

const MAX_CALLS = 40;
const MAX_PRINTED = 4000;
const MAX_NAMED_CHANGES = 3;
const NO_SAMPLES = [] as const;

/** The working grid before and after a moment. */
const gridsAt = remembering(({ grid, moments }: Trace, index: number): [FlatGrid, FlatGrid] => {
  const size = { rows: grid.length, columns: grid[0].length };
  const values = Float64Array.from(grid.flat());
  let before = values;
  moments.slice(0, index + 1).forEach(({ changes = [] }, at) => {
    if (at === index) before = values.slice();
    for (const [cell, value] of changes) values[cell] = value;
  });
  return [
    { ...size, values: before },
    { ...size, values },
  ];
});

/** The parts of the workbench that a trace takes over. */
export function traceScene(state: State, trace: Trace): Partial<WorkbenchScene> {
  const { moments, blamed, cutShort, files } = trace;
  const step = Math.min(state.step, moments.length - 1);
  const { line, queued, file } = moments[step];
  const [before, grid] = gridsAt(trace, step);
  const changed = differingCells(before, grid);
  const active = changed.at(0);
  const place = files.length > 1 ? `${files[file].replace(/.*[\\/]/, '')}, line` : 'Line';
  const words = `${place} ${line} has run, with ${counted(queued, 'grid')} queued`;
  return {
    panes: [
      {
        heading: 'Working grid',
        board: { grid, selection: active && { area: areaOf(active), active } },
      },
    ],
    stack: stackAt(trace, step),
    explanation: describeChanges(changed, before, grid),
    timeline: {
      chart: { samples: NO_SAMPLES, blamed: state.report?.chosen && blamed },
      status: {
        icon: 'debug-stackframe',
        words: cutShort ? `${words} (only part of this long run was kept)` : words,
      },
      legend: [],
      step,
      last: moments.length - 1,
      position: `${grouped(step + 1)} of ${counted(moments.length, 'line')} run`,
      playing: isPlaying(state),
      speed: state.speed,
      readOnly: true,
    },
  };
}

function describeChanges(changed: Cell[], before: FlatGrid, after: FlatGrid): string {
  if (changed.length > MAX_NAMED_CHANGES) return `It changed ${counted(changed.length, 'cell')}.`;
  const changes = changed.map(
    (cell) =>
      `${cellName(cell)} from ${signed(valueAt(before, cell))} to ${signed(valueAt(after, cell))}`,
  );
  return changed.length > 0 ? `It set ${listed(changes)}.` : '';
}

function stackAt({ calls, moments, cutShort }: Trace, step: number): StackScene {
  const soFar = moments.slice(0, step + 1);
  const current = moments[step].call;
  const previous = soFar.at(-2)?.call;
  const justBack = previous !== undefined && calls[previous].caller === current;
  const stack: number[] = [];
  for (let call: number | null = justBack ? previous : current; call !== null;) {
    stack.push(call);
    call = calls[call].caller;
  }

  const tense = (moment: number): string =>
    moment > step ? 'will return' : moment === step ? 'returns' : 'returned';
  const describe = (call: number): StackScene['calls'][number] => {
    const { name, arguments: given, returned } = calls[call];
    const unfinished = cutShort ? 'has not returned' : 'never returns';
    const progress = returned ? `${tense(returned.moment)} ${returned.value}` : unfinished;
    return { signature: `${name}(${given.join(', ')})`, progress, current: call === current };
  };
  return {
    calls: stack.slice(0, MAX_CALLS).map(describe),
    deeper: Math.max(0, stack.length - MAX_CALLS),
    printed: soFar
      .map(({ printed = '' }) => printed)
      .join('')
      .slice(-MAX_PRINTED),
  };
}
