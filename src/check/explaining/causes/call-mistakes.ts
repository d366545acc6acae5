// Mistakes that show in a call as a whole: in what it queues, returns and leaves behind.
import type { Grid } from '../../../engine/grid';
import { getOverflowList } from '../../../engine/rule';
import type { RunAttempt } from '../../judging/fault';
import { countRealSteps } from '../../judging/judge-run';
import { sameRows } from '../../judging/rows';
import type { KnownMistake } from './cause';
import { SEEN } from './seen';

/** Whether a call went as the mistake would have it. */
export type Prediction = (attempt: RunAttempt) => boolean;

/** Predicts the count from the number of grids added, and the number that were there before. */
const returns =
  (value: (added: number, held: number) => number | null): Prediction =>
  (attempt) => {
    const { count, frames } = attempt.report;
    const added = [frames.length, countRealSteps(attempt)];
    return !count || added.some((steps) => count.value === value(steps, attempt.trial.held));
  };

const leavesGridAt =
  (step: number): Prediction =>
  ({ report: { count, frames, given }, trial }) =>
    !count || sameRows(frames[Math.min(step, frames.length) - 1] ?? trial.grid, given);

/** Predicts the frames from the right ones. A run that was cut must begin in that way. */
const queues =
  (frames: (right: Grid[], start: Grid) => Grid[]): Prediction =>
  ({ trial, report }) => {
    const [predicted, theirs] = [frames(trial.frames, trial.grid), report.frames];
    const isWhole = !report.count || theirs.length === predicted.length;
    return isWhole && theirs.every((frame, index) => sameRows(predicted[index] ?? [], frame));
  };

/** Right steps, but queued or passed on wrongly. Such a mistake breaks several checks. */
export const QUEUEING_MISTAKES: KnownMistake<Prediction>[] = [
  {
    cause: 'start-queued',
    yourCode: 'queues the starting grid.',
    theRule: 'queue only the grids that steps make, each after its step.',
    showsAt: 'enqueue',
    models: [
      ({ trial, report: { frames } }) => frames.length === 0 || sameRows(trial.grid, frames[0]),
    ],
  },
  {
    cause: 'queued-for-each-cell',
    yourCode: 'queues one grid for each overflowing cell.',
    theRule:
      'all the overflowing cells overflow together in one step, and each step queues one grid.',
    showsAt: 'enqueue',
    models: [
      ({ trial: { grid, frames }, report }) => {
        const cells = [grid, ...frames]
          .slice(0, -1)
          .flatMap((frame) => getOverflowList(frame) ?? []);
        return report.count
          ? report.frames.length === cells.length
          : report.frames.length < cells.length;
      },
    ],
  },
  {
    cause: 'queued-backwards',
    yourCode: 'queues the grids in reverse order, the last one first.',
    theRule: 'queue each grid before the recursive call makes the next one.',
    showsAt: 'enqueue',
    models: [queues((right) => [...right].reverse())],
  },
  {
    cause: 'only-last-queued',
    yourCode: 'queues only the last grid.',
    theRule: 'every step adds its grid to the queue.',
    showsAt: 'enqueue',
    models: [queues((right) => right.slice(-1))],
  },
  {
    cause: 'same-grid-passed-on',
    yourCode: 'takes the first step again and again.',
    theRule: 'the grid that the recursive call gets must hold the result of this step.',
    showsAt: 'recursive call',
    models: [
      ({ trial, report: { count, frames } }) =>
        trial.frames.length === 0
          ? frames.length === 0
          : !count && frames.every((frame) => sameRows(trial.frames[0], frame)),
    ],
  },
];

export const COUNT_MISTAKES: KnownMistake<Prediction>[] = [
  {
    cause: 'queue-length',
    yourCode: 'returns a number that depends on the length of the queue.',
    theRule: 'return how many grids this call added. The queue may hold other grids already.',
    models: [
      returns((added, held) => added + held),
      returns((added, held) => added && added + held),
      returns((added, held) => added * held + (added * (added + 1)) / 2),
    ],
  },
  {
    ...SEEN.droppedCount,
    models: [returns((added) => Math.min(added, 1)), returns((added) => (added > 0 ? null : 0))],
  },
  {
    cause: 'steps-not-counted',
    yourCode: 'always returns 0.',
    theRule: 'each step adds 1 to the return value.',
    models: [returns(() => 0)],
  },
  {
    cause: 'no-count',
    yourCode: 'returns something that is not a number, such as None.',
    theRule: 'always return how many grids were added, even when that is 0.',
    models: [(attempt) => returns(() => null)(attempt) || returns((added) => added)(attempt)],
  },
  {
    cause: 'one-too-many',
    yourCode: 'returns a count that is 1 too high.',
    theRule: 'count only the grids that were added. The base case adds none.',
    models: [returns((added) => added + 1), returns((added) => added && added + 1)],
  },
  {
    cause: 'last-grid-not-counted',
    yourCode: 'returns a count that leaves out the last step.',
    theRule: 'every step counts, also the one that ends the run.',
    models: [
      returns((added) => added && added - 1),
      (attempt) =>
        returns((added) => added && added - (attempt.positions?.at(-1)?.oneSided ? 1 : 0))(attempt),
    ],
  },
  {
    cause: 'cells-counted',
    yourCode: 'returns the number of cells that overflowed.',
    theRule: 'return the number of grids that were added, which is one for each step.',
    models: [
      (attempt) =>
        !attempt.positions ||
        returns(
          () =>
            attempt.positions?.slice(0, -1).flatMap(({ overflowing }) => overflowing).length ?? 0,
        )(attempt),
    ],
  },
];

export const QUEUE_MISTAKES: KnownMistake<Prediction>[] = [
  {
    cause: 'same-grid-queued',
    yourCode: 'queues the same list that it goes on changing (aliasing).',
    theRule: 'queue a deep copy, which later steps cannot change.',
    models: [({ report }) => report.alteration?.isShallowCopy !== true],
  },
  {
    cause: 'shallow-copy',
    yourCode:
      'queues a shallow copy, which shares its rows with the grid that it goes on changing.',
    theRule: 'queue a deep copy, in which each row is copied too.',
    models: [({ report }) => report.alteration?.isShallowCopy !== false],
  },
];

export const GRID_MISTAKES: KnownMistake<Prediction>[] = [
  {
    cause: 'works-on-a-copy',
    yourCode: 'works on a copy, and leaves the grid that was passed in as it was.',
    theRule: 'change that grid in place: write the result of each step into its own cells.',
    models: [leavesGridAt(0)],
  },
  {
    cause: 'recurses-on-a-copy',
    yourCode: 'changes the grid that was passed in during the first step only.',
    theRule: 'change that grid in place: write the result of every step into its own cells.',
    models: [leavesGridAt(1)],
  },
];

export const RECURSION_MISTAKES: KnownMistake<Prediction>[] = [
  {
    cause: 'steps-in-a-loop',
    yourCode: 'goes from one step to the next without recursion.',
    theRule: 'take one step, and then make a recursive call for the rest of the run.',
    // The check itself has measured that.
    models: [() => true],
  },
];
