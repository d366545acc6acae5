import type { Sample } from '../../src/engine/history';
import type { StopRule } from '../../src/engine/outcome';
import { counted, grouped } from '../../src/engine/humanize';
import type { RunState } from '../../src/protocol';
import { isPlaying, lastStep } from '../state/playback';
import type { Speed, State } from '../state/state';

export interface StatusScene {
  icon: string;
  words: string;
  /** The one thing that can be done about it. */
  action?: { label: string; type: 'simulate' | 'pause' };
}

/** `widest` is as long as `text` can get in this run, so that the legend never rewraps. */
export interface LegendEntry {
  text: string;
  widest: string;
}

export interface ChartScene {
  samples: readonly Sample[];
  /** The run is out of date. */
  faded?: boolean;
  cycleStart?: number;
  /** The step that the report is about. */
  blamed?: number;
  /** In a trace, the moments that wrote to the wrong cell. */
  writes?: number[];
}

export interface TimelineScene {
  chart: ChartScene;
  status: StatusScene;
  legend: LegendEntry[];
  step: number;
  last: number;
  position: string;
  playing: boolean;
  speed: Speed;
  /** Undefined where there is no document whose rule could be changed. */
  stop?: StopRule;
  readOnly: boolean;
}

const ICONS = {
  stable: 'pass',
  takeover: 'pass',
  cycle: 'sync',
  contested: 'error',
  limit: 'warning',
};

export function timelineScene(state: State, stop: StopRule): TimelineScene | undefined {
  const { run, speed, readOnly, comparison } = state;
  if (!run) return undefined;
  const { samples, stale, outcome } = run;
  const last = lastStep(state);
  const step = Math.min(state.step, last);
  const cycleStart = outcome?.outcome === 'cycle' ? outcome.start : undefined;
  return {
    chart: { samples, faded: stale, cycleStart },
    status:
      comparison && outcome
        ? { icon: 'info', words: `Right answer: ${run.summary}` }
        : statusScene(run),
    legend: legendEntries(state),
    step,
    last,
    position: `Step ${grouped(step)} of ${grouped(last)}`,
    playing: isPlaying(state),
    speed,
    stop: comparison ? undefined : stop,
    readOnly,
  };
}

function statusScene({ outcome, summary, stale, paused, reached }: RunState): StatusScene {
  const steps = counted(reached, 'step');
  if (stale) {
    const words = 'The timeline is out of date: save or simulate to run the edited grid';
    return { icon: 'history', words, action: { label: 'Simulate', type: 'simulate' } };
  }
  if (outcome) return { icon: ICONS[outcome.outcome], words: summary };
  if (paused) {
    const words = `Paused after ${steps}, with no outcome yet`;
    return { icon: 'debug-pause', words, action: { label: 'Go On', type: 'simulate' } };
  }
  const icon = 'loading codicon-modifier-spin';
  return { icon, words: `Running: ${steps} so far`, action: { label: 'Cancel', type: 'pause' } };
}

function legendEntries({ frame, first }: State): LegendEntry[] {
  const { overflowing, positiveItems, negativeItems } = frame.census;
  const allItems = first.census.positiveItems + first.census.negativeItems;
  const entry = (count: number, most: number, noun: string): LegendEntry => ({
    text: counted(count, noun),
    widest: `${grouped(most)} ${noun}s`,
  });
  return [
    entry(overflowing, first.grid.values.length, 'overflowing cell'),
    entry(positiveItems, allItems, 'positive item'),
    entry(negativeItems, allItems, 'negative item'),
  ];
}
