import type { RunState } from '../../protocol';
import type { Scheduler } from '../document/scheduler';

/** What a page is told of the scheduler's run. */
export function runState({ simulation, stale, running }: Scheduler): RunState | undefined {
  if (!simulation) return undefined;
  const { id, run, outcome, samples } = simulation;
  const { reached = 0, stepCost = 0, summary = '' } = run ?? {};
  return { id, reached, stepCost, outcome, summary, paused: !outcome && !running, stale, samples };
}
