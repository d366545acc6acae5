// Moving along the timeline: seeking, stepping and playing.
import { clamp } from '../clamp';
import type { Frame, State } from './state';

const AUTO_SECONDS = 15;
const SLOWEST_AUTO = 1.5;
const LINES_A_SECOND = 4;
/** After a stall, playing goes on from where it was. */
const LONGEST_TICK_MS = 100;

/** A compared solution may have more frames than the run has. A trace has a step for each moment. */
export function lastStep({ run, comparison }: State): number {
  if (comparison?.trace) return comparison.trace.moments.length - 1;
  return Math.max(run?.reached ?? 0, comparison?.frames.length ?? 0);
}

/** The frame of the run that should be on show. */
export function wantedStep({ step, run, comparison }: State): number {
  return comparison?.trace ? 0 : Math.min(step, run?.reached ?? 0);
}

export function isPlaying({ due }: State): boolean {
  return due !== undefined;
}

export function stepsPerSecond(state: State): number {
  if (state.speed !== 'auto') return state.speed;
  if (state.comparison?.trace) return LINES_A_SECOND;
  const steps = lastStep(state);
  // Up to a few thousand steps are all worth seeing, even if that takes longer.
  return clamp(steps / AUTO_SECONDS, SLOWEST_AUTO, Math.max(60, steps / 60));
}

export function seek(state: State, step: number): State {
  const sought = { ...pause(state), step: clamp(step, 0, lastStep(state)) };
  return wantedStep(sought) === 0 ? rewind(sought) : sought;
}

export function stepBy(state: State, steps: number): State {
  return seek(state, Math.min(state.step, lastStep(state)) + steps);
}

/** Shows frame 0, until the wanted one is ready. */
export function rewind(state: State): State {
  return { ...state, frame: state.first, stepped: false };
}

export function showFrame(state: State, frame: Frame): State {
  return { ...state, frame, stepped: isPlaying(state) || frame.step === state.frame.step + 1 };
}

/** @param due How many steps are due at once. */
export function play(state: State, due: number): State {
  return { ...state, due };
}

export function pause(state: State): State {
  return { ...state, due: undefined };
}

export function togglePlay(state: State): State {
  if (isPlaying(state)) return pause(state);
  const ended = state.step >= lastStep(state) && loopStart(state) === undefined;
  return ended ? play(seek(state, 0), 0) : play(state, 1);
}

/** Advances playback by the steps that have come due. It waits while a frame is being made. */
export function tick(state: State, elapsedMs: number): State {
  if (state.due === undefined || state.frame.step !== wantedStep(state)) return state;
  const last = lastStep(state);
  const start = loopStart(state);
  const growing = state.run && !state.run.outcome && !state.run.paused;
  if (state.step >= last && start === undefined && !growing) return pause(state);

  const due = state.due + (clamp(elapsedMs, 0, LONGEST_TICK_MS) / 1000) * stepsPerSecond(state);
  const steps = Math.floor(due);
  if (steps === 0 || state.step < last || start === undefined) {
    return { ...state, step: Math.min(state.step + steps, last), due: due % 1 };
  }
  // A cycle's last frame equals its first, so playing wraps round. Whole laps are skipped.
  const frame = { ...state.frame, step: start };
  return { ...state, frame, step: start + 1 + ((steps - 1) % (last - start)), due: due % 1 };
}

function loopStart({ run }: State): number | undefined {
  return run?.outcome?.outcome === 'cycle' ? run.outcome.start : undefined;
}
