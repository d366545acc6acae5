// The scene of Step Through the Code, where the timeline moves through a solution's lines.
import { cellName } from '../../src/engine/grid';
import { counted, grouped } from '../../src/engine/humanize';
import { Memory } from '../../src/trace/memory';
import type { Trace } from '../../src/trace/trace';
import { isPlaying } from '../state/playback';
import type { State } from '../state/state';
import type { PaneScene } from './boards';
import { memoizeLast } from './memoize';
import { type StackScene, stackScene } from './stack';
import type { TimelineScene } from './timeline';
import { variableBoards } from './variable-boards';

/** The parts of the workbench that a trace takes over. */
export interface TraceScene {
  panes: PaneScene[];
  stack: StackScene;
  explanation: string;
  timeline: TimelineScene;
}

const NO_SAMPLES = [] as const;

const readMemory = memoizeLast(({ moments, size }: Trace) => new Memory(moments, size));

const showMoment = memoizeLast((trace: Trace, moment: number) => {
  const memory = readMemory(trace);
  const { panes, changes } = variableBoards(trace, memory, moment);
  return { panes, changes, stack: stackScene(trace, memory, moment) };
});

export function traceScene(state: State, trace: Trace): TraceScene {
  const { moments, blamed, cutShort, wrongCell } = trace;
  const step = Math.min(state.step, moments.length - 1);
  const { panes, changes, stack } = showMoment(trace, step);
  const words = [
    describeMoment(trace, step),
    `${counted(moments[step].queued, 'grid')} queued so far.`,
  ];
  if (cutShort) words.push('Only part of this long run was kept.');
  const hasWrites = wrongCell && wrongCell.writes.length > 0;
  const key = hasWrites
    ? [`The dots on the slider are the writes to ${cellName(wrongCell.cell)}.`]
    : [];
  return {
    panes,
    stack,
    explanation: [...changes, ...key].join(' '),
    timeline: {
      chart: {
        samples: NO_SAMPLES,
        blamed: state.report?.chosen ? blamed : undefined,
        writes: wrongCell?.writes,
      },
      status: { icon: 'debug-stackframe', words: words.join(' ') },
      legend: [],
      step,
      last: moments.length - 1,
      position: `${grouped(step + 1)} of ${grouped(moments.length)}`,
      playing: isPlaying(state),
      speed: state.speed,
      readOnly: true,
    },
  };
}

/** What the line at a moment did, such as "Line 25 has run." */
export function describeMoment(trace: Trace, index: number): string {
  const { calls, moments } = trace;
  const { call, line, kind, result = 'None', exception, testResult } = moments[index];
  const { name, file } = calls[call];
  const hasSeveralFiles = calls.some((other) => other.file !== file);
  const place = hasSeveralFiles ? `${file.replace(/.*[\\/]/, '')}, line ${line}` : `Line ${line}`;
  const value = readMemory(trace).textAt(result, index);
  switch (kind) {
    case 'starts':
      return `${place}: ${name} starts.`;
    case 'resumes':
      return `${place}: the generator ${name} goes on.`;
    case 'calls': {
      const callee = moments.at(index + 1);
      return `${place} calls ${callee ? calls[callee.call].name : 'a function'}.`;
    }
    case 'returns':
      return `${place}: ${name} returns ${value}.`;
    case 'yields':
      return `${place} yields ${value}.`;
    case 'raises':
      return `${place} raised ${exception ?? 'an error'}.`;
    case 'runs':
      return testResult === undefined
        ? `${place} has run.`
        : `${place} has run, and its test was ${testResult}.`;
  }
}
