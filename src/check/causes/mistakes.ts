import type { Cell, Grid, Size } from '../../engine/grid';
import { capacity, getOverflowList, neighbours } from '../../engine/rule';
import type { Attempt } from '../judging/fault';
import type { Position } from '../judging/position';
import { sameRows } from '../judging/trial';
import { type ListHabits, RIGHT_STEP, type StepHabits, type StopHabits } from './habits';

/** A known mistake. To add one, give it a row in `MISTAKES`. */
export interface Mistake<Model> {
  /** Stable: people count and filter by it. */
  cause: string;
  /** In the rule's words, and never as code. */
  says: string;
  /** The ways in which solutions make it. */
  models: Model[];
}

/** Whether a call went as the mistake would have it. */
export type Prediction = (attempt: Attempt) => boolean;

/** The statement to blame, where the wrong cells would lead astray. */
export type Culprit = 'enqueue' | 'recursive call';

interface Mistakes {
  /** Right steps, but queued or passed on wrongly. Such a mistake breaks several checks. */
  run: (Mistake<Prediction> & { blames: Culprit })[];
  list: Mistake<Partial<ListHabits>>[];
  step: Mistake<Partial<StepHabits>>[];
  touching: Mistake<Partial<StepHabits>>[];
  stop: Mistake<Partial<StopHabits>>[];
  count: Mistake<Prediction>[];
  queue: Mistake<Prediction>[];
  grid: Mistake<Prediction>[];
  recursion: Mistake<Prediction>[];
}

const { abs, sign: signOf, floor, min } = Math;
const LIMITS = [1, 2, 3, 4, 5];
// prettier-ignore
const [UP, LEFT, RIGHT, DOWN, ...CORNERS]: Cell[] = [
  [-1, 0], [0, -1], [0, 1], [1, 0], [-1, -1], [-1, 1], [1, -1], [1, 1],
];
const SIDES = [UP, LEFT, RIGHT, DOWN];
const SOME_SIDES = [...SIDES.map((side) => [side]), [UP, LEFT], [DOWN, RIGHT], SIDES];

const without = (sides: Cell[]) => SIDES.filter((side) => !sides.includes(side));
const moved = ([row, column]: Cell, by: Cell[]) => by.map(([r, c]): Cell => [row + r, column + c]);
const within = ({ rows, columns }: Size, cells: Cell[]) =>
  cells.filter(([r, c]) => r >= 0 && r < rows && c >= 0 && c < columns);

/** Whether a cell is off the first row, first column, last row or last column. */
const INSIDE: ((cell: Cell, size: Size) => boolean)[] = [
  ([r]) => r > 0,
  ([, c]) => c > 0,
  ([r, c]) => r > 0 && c > 0,
  ([r], { rows }) => r < rows - 1,
  ([, c], { columns }) => c < columns - 1,
  ([r, c], { rows, columns }) => r < rows - 1 && c < columns - 1,
];

const wrapping = (wrap: (cell: Cell, size: Size) => Cell) => ({
  targets: (size: Size, cell: Cell) =>
    within(
      size,
      moved(cell, SIDES).map((target) => wrap(target, size)),
    ),
});
const fromEnd = (index: number, length: number) => (index < 0 ? length - 1 : index);

/** Many solutions give positive and negative items on separate lines, and get only one wrong. */
const gifts = (...ways: StepHabits['given'][]): Partial<StepHabits>[] =>
  [0, 1, -1].flatMap((spared) =>
    ways.map((way) => ({
      given: (...gift) => (gift[1] === spared ? RIGHT_STEP.given : way)(...gift),
    })),
  );

const won = (test: (values: number[], grid: Grid) => boolean) => ({
  won: ({ grid }: Position) => test(grid.flat(), grid),
});
const oneSign = (values: readonly number[]) =>
  values.every((v) => v >= 0) || values.every((v) => v <= 0);

/** Of the number of grids added, and the number that were there before. */
const returns =
  (value: (added: number, held: number) => number | null): Prediction =>
  ({ reply: { count, frames = [] }, trial }) =>
    !count || count.value === value(frames.length, trial.held);

const leavesGridAt =
  (step: number): Prediction =>
  ({ reply: { count, frames = [], given }, trial }) =>
    !count || sameRows(frames[min(step, frames.length) - 1] ?? trial.grid, given);

/** Of the right frames and the starting grid. A run that was cut must begin in that way. */
const queues =
  (frames: (right: Grid[], start: Grid) => Grid[]): Prediction =>
  ({ trial, reply }) => {
    const [predicted, theirs = []] = [frames(trial.frames, trial.grid), reply.frames];
    const isWhole = !reply.count || theirs.length === predicted.length;
    return isWhole && theirs.every((frame, index) => sameRows(predicted[index] ?? [], frame));
  };

/** Within a check, the likelier mistakes come first. */
export const MISTAKES: Mistakes = {
  run: [
    {
      cause: 'start-queued',
      says: 'It queues each grid before its step, but only the grids that steps make belong in the queue.',
      blames: 'enqueue',
      models: [
        ({ trial, reply: { frames = [] } }) =>
          frames.length === 0 || sameRows(trial.grid, frames[0]),
      ],
    },
    {
      cause: 'queued-for-each-cell',
      says: 'It queues a grid for each overflowing cell, but a step is all of them at once.',
      blames: 'enqueue',
      models: [
        ({ trial: { grid, frames }, reply }) => {
          const cells = [grid, ...frames]
            .slice(0, -1)
            .flatMap((frame) => getOverflowList(frame) ?? []);
          return reply.count
            ? reply.frames?.length === cells.length
            : (reply.frames?.length ?? 0) < cells.length;
        },
      ],
    },
    {
      cause: 'queued-backwards',
      says: 'It queues each grid after the later ones, but the queue must have them in order.',
      blames: 'enqueue',
      models: [queues((right) => [...right].reverse())],
    },
    {
      cause: 'only-last-queued',
      says: 'It queues only the last grid, but every step makes a grid for the queue.',
      blames: 'enqueue',
      models: [queues((right) => right.slice(-1))],
    },
    {
      cause: 'same-grid-passed-on',
      says: 'Each call starts from the same grid again, but the next step follows from the new one.',
      blames: 'recursive call',
      models: [
        ({ trial, reply: { count, frames = [] } }) =>
          trial.frames.length === 0
            ? frames.length === 0
            : !count && frames.every((frame) => sameRows(trial.frames[0], frame)),
      ],
    },
  ],

  list: [
    {
      cause: 'negatives-ignored',
      says: 'Negative cells are ignored, but a cell holds its items whatever their sign.',
      models: [{ items: (value) => value }],
    },
    {
      cause: 'more-than-capacity',
      says: 'A cell is listed only with more items than neighbours, but as many is enough.',
      models: [{ overflows: (items, limit) => items > limit }],
    },
    {
      cause: 'empty-list',
      says: 'When no cell overflows the answer is None, and an empty list is not None.',
      models: [{ empty: true }],
    },
    {
      cause: 'exactly-capacity',
      says: 'A cell is listed only with exactly as many items as neighbours, but more overflow too.',
      models: [{ overflows: (items, limit) => items === limit }],
    },
    {
      cause: 'wrong-capacity',
      says: 'Neighbours are miscounted: a corner has 2, an edge cell 3 and an inner cell 4.',
      models: [
        ...LIMITS.flatMap((corner) =>
          LIMITS.flatMap((edge) => LIMITS.map((inner) => [corner, edge, inner])),
        ).map((limits) => ({
          limit: (size: Size, r: number, c: number) => limits[capacity(size, r, c) - 2],
        })),
        // The border is overlooked on some sides.
        ...SOME_SIDES.map((sides) => ({
          limit: (size: Size, r: number, c: number) =>
            sides.length + within(size, moved([r, c], without(sides))).length,
        })),
        { limit: (size, r, c) => within(size, moved([r, c], [...SIDES, ...CORNERS])).length },
      ],
    },
    {
      cause: 'row-and-column-swapped',
      says: 'Each cell is given as (column, row), but the row comes first.',
      models: [{ report: (cells) => cells.map(([r, c]) => [c, r]) }],
    },
    {
      cause: 'first-cell-only',
      says: 'The search ends at the first overflowing cell, but all of them belong in the list.',
      models: [{ report: (cells) => cells.slice(0, 1) }],
    },
    {
      cause: 'first-row-only',
      says: 'The search ends after one row, but every row may have cells that overflow.',
      models: [
        { report: (cells) => cells.filter(([r]) => r === 0) },
        { report: (cells) => cells.filter(([r]) => r === cells[0][0]) },
      ],
    },
    {
      cause: 'border-not-searched',
      says: 'An outer row or column is never searched.',
      models: INSIDE.map((inside) => ({
        report: (cells, size) => cells.filter((cell) => inside(cell, size)),
      })),
    },
  ],

  step: [
    {
      cause: 'sign-not-taken',
      says: 'A neighbour does not take the sign of the cell that overflows into it.',
      models: gifts(
        (value, sign) => value + sign,
        (value, sign) => value + (signOf(value) || sign),
        (value, sign) => -sign * (abs(value) + 1),
        ...[1, -1].flatMap((side) => [
          (value: number) => value + (signOf(value) || side),
          (value: number) => side * (abs(value) + 1),
          (value: number) => value + side,
        ]),
      ),
    },
    {
      cause: 'surplus-kept',
      says: 'An overflowing cell keeps the items beyond its capacity, but they are lost: it empties.',
      models: [
        { left: (value, room) => value - signOf(value) * room },
        { left: (value, room) => value - signOf(value) * room, order: 'in-turn' },
        { left: (value) => signOf(value) * Math.max(0, abs(value) - 4) },
        { left: (value, room) => value % room },
        { left: (value, room) => value % room, order: 'in-turn' },
      ],
    },
    {
      cause: 'surplus-spread',
      says: 'The items beyond the capacity are shared out, but each neighbour gets exactly one.',
      models: [
        { share: (items, room) => floor(items / room) },
        { share: (items, room, nth) => floor(items / room) + +(nth < items % room) },
        { share: (items, room) => items - room + 1 },
      ],
    },
    {
      cause: 'wraps-round',
      says: 'Items cross the border and arrive at the far edge, as index −1 is the last one in Python.',
      models: [
        wrapping(([r, c], { rows, columns }) => [fromEnd(r, rows), fromEnd(c, columns)]),
        wrapping(([r, c], { rows }) => [fromEnd(r, rows), c]),
        wrapping(([r, c], { columns }) => [r, fromEnd(c, columns)]),
        wrapping(([r, c], { rows, columns }) => [(r + rows) % rows, (c + columns) % columns]),
      ],
    },
    {
      cause: 'negative-items-miscounted',
      says: 'A negative neighbour is counted by its value, but −2 is two items just as 2 is.',
      models: gifts(
        (value, sign) => sign * (value + 1),
        (_, sign, was, nth) => sign * (was + nth),
        (value, sign) => sign * abs(value + sign),
        (value, sign) => sign * abs(value + 1),
      ),
    },
    {
      cause: 'neighbour-missed',
      says: 'Some neighbours get no item, but all of them do: above, below, left and right.',
      models: [
        ...INSIDE.map((inside) => ({
          targets: (size: Size, cell: Cell) =>
            neighbours(size, cell).filter((one) => inside(one, size)),
        })),
        // Some sides are left out: everywhere, or only where they lead onto the border.
        ...SOME_SIDES.flatMap((sides) =>
          [false, true].map((atBorder) => ({
            targets: (size: Size, cell: Cell) => {
              const isSkipped = ([r, c]: Cell) =>
                !atBorder || within(size, moved(cell, [[2 * r, 2 * c]])).length === 0;
              return within(size, moved(cell, without(sides.filter(isSkipped))));
            },
          })),
        ),
        // Once one side is given an item, others are not tried.
        ...[
          [
            [UP, DOWN],
            [LEFT, RIGHT],
          ],
          [[UP, DOWN, LEFT, RIGHT]],
        ].map((chains) => ({
          targets: (size: Size, cell: Cell) =>
            chains.flatMap((sides) => within(size, moved(cell, sides)).slice(0, 1)),
        })),
        { given: (value, sign) => value && sign * (abs(value) + 1) },
      ],
    },
    {
      cause: 'one-gift-only',
      says: 'A cell beside several overflowing cells gains one item, but it gains one from each.',
      models: [{ stale: true }],
    },
    {
      cause: 'items-replaced',
      says: 'A neighbour loses the items that it had, but the new item is added to them.',
      models: [
        { given: (_, sign) => sign },
        { given: (value, sign) => (value * sign < 0 ? sign : value + sign) },
      ],
    },
    {
      cause: 'captured-without-item',
      says: 'A neighbour of the other side changes sign, but it must gain an item as well.',
      models: [{ given: (value, sign) => (value * sign < 0 ? -value : value + sign) }],
    },
    {
      cause: 'not-emptied',
      says: 'An overflowing cell is not emptied.',
      models: [{ left: (value) => value }, { left: signOf }],
    },
    {
      cause: 'one-cell-a-step',
      says: 'Only one cell overflows in a step, but all that are full overflow at once.',
      models: [{ chosen: (cells) => cells.slice(0, 1) }, { chosen: (cells) => cells.slice(-1) }],
    },
    {
      cause: 'overflows-too-soon',
      says: 'A cell that fills during a step overflows in that step, but it must wait for the next.',
      models: [{ order: 'scanning' }],
    },
    {
      cause: 'diagonals',
      says: 'Diagonal cells get items, but only those above, below, left and right are neighbours.',
      models: [{ targets: (size, cell) => within(size, moved(cell, [...SIDES, ...CORNERS])) }],
    },
  ],

  touching: [
    {
      cause: 'emptied-in-turn',
      says: 'Cells are emptied one at a time, but all empty at once, before any item is given.',
      models: [
        { order: 'in-turn' },
        { order: 'in-turn', chosen: (cells) => [...cells].reverse() },
        { order: 'in-turn', stale: true },
      ],
    },
    {
      cause: 'not-refilled',
      says: 'Overflowing neighbours end up empty, but each ends with the item that the other gave it.',
      models: [{ order: 'last' }],
    },
    {
      cause: 'refilled-sign',
      says: 'A cell that empties and is refilled gets the wrong sign: it takes that of its giver.',
      models: [
        { refilled: abs },
        { refilled: (value) => -abs(value) },
        { refilled: (value) => -value },
      ],
    },
    {
      cause: 'refilled-once',
      says: 'An overflowing cell ends with one item at most, but gains one from each overflowing neighbour.',
      models: [{ refilled: signOf }],
    },
    {
      cause: 'refilled-not-emptied',
      says: 'An overflowing cell that is given an item keeps its old ones, but it empties first.',
      models: [{ refilled: (value, was) => value + was }],
    },
  ],

  stop: [
    {
      cause: 'empty-is-positive',
      says: 'The test for one side counts an empty cell as positive, but it belongs to neither side.',
      models: [won((values) => new Set(values.map((v) => v >= 0)).size === 1)],
    },
    {
      cause: 'empty-is-negative',
      says: 'The test for one side counts an empty cell as negative, but it belongs to neither side.',
      models: [won((values) => new Set(values.map((v) => v > 0)).size === 1)],
    },
    {
      cause: 'empty-is-a-side',
      says: 'An empty cell makes the test for one side fail, but only cells with items count.',
      models: [won((values) => new Set(values.map(signOf)).size === 1)],
    },
    {
      cause: 'start-not-tested',
      says: 'The starting grid is not tested, but a run can be over before its first step.',
      models: [{ skips: ['won'] }, { skips: ['won', 'settled'] }, { skips: ['settled'] }],
    },
    {
      cause: 'last-grid-again',
      says: 'When the run is over its last grid is queued again, but only a step makes a new grid.',
      models: [true, false].flatMap((repeatsStart): Partial<StopHabits>[] => [
        { repeatsStart, repeatsAt: ['won', 'settled'] },
        ...(['won', 'settled'] as const).flatMap((ending) =>
          (['won', 'settled'] as const).map((testedFirst) => ({
            repeatsStart,
            repeatsAt: [ending],
            testedFirst,
          })),
        ),
      ]),
    },
    {
      cause: 'only-positive-wins',
      says: 'Only an all-positive grid counts as one side, but an all-negative one does too.',
      models: [
        won((values) => values.every((v) => v >= 0)),
        won((values) => values.every((v) => v > 0)),
      ],
    },
    {
      cause: 'only-negative-wins',
      says: 'Only an all-negative grid counts as one side, but an all-positive one does too.',
      models: [
        won((values) => values.every((v) => v <= 0)),
        won((values) => values.every((v) => v < 0)),
      ],
    },
    {
      cause: 'rows-tested-alone',
      says: 'The test for one side takes a row by itself, but the whole grid must share one sign.',
      models: [
        won((_, grid) => grid.every(oneSign)),
        won((_, grid) => grid.some(oneSign)),
        won((_, grid) => oneSign(grid[0])),
        won((_, grid) => oneSign(grid[grid.length - 1])),
      ],
    },
    {
      cause: 'sign-of-first-cell',
      says: 'The test for one side compares with the first cell, even when that is empty and has no side.',
      models: [
        ...[1, -1, 0].map((side) =>
          won((values) => values.every((v) => !v || signOf(v) === (signOf(values[0]) || side))),
        ),
        won((values) => values.every((v) => v * values[0] >= 0)),
      ],
    },
    {
      cause: 'both-endings-needed',
      says: 'It ends only when nothing overflows and one side is left, but either is enough.',
      models: [
        {
          won: () => false,
          settled: ({ overflowing, oneSided }) => overflowing.length === 0 && oneSided,
        },
      ],
    },
    {
      cause: 'one-step-only',
      says: 'It takes one step and stops, but the new grid may overflow in its turn.',
      models: [{ mostSteps: 1 }],
    },
    {
      cause: 'step-limit',
      says: 'It gives up after a fixed number of steps, but a run has no such limit.',
      models: Array.from({ length: 148 }, (_, index) => ({ mostSteps: index + 2 })),
    },
    // Last, so that in a pair the real slip is the one that gives its code.
    {
      cause: 'no-side-test',
      says: 'No test for one side ever ends the run, as if the stop rule were stable.',
      models: [{ won: () => false }],
    },
    {
      cause: 'other-rule',
      says: 'It stops when one side holds every item, as if the stop rule were takeover.',
      models: [{ won: ({ oneSided }) => oneSided }],
    },
  ],

  count: [
    {
      cause: 'queue-length',
      says: "It returns the queue's length, but grids that were already there do not count.",
      models: [
        returns((added, held) => added + held),
        returns((added, held) => added && added + held),
        returns((added, held) => added * held + (added * (added + 1)) / 2),
      ],
    },
    {
      cause: 'recursive-count-dropped',
      says: 'What the recursive call counts is dropped, so later steps are missing from the total.',
      models: [returns((added) => min(added, 1)), returns((added) => (added > 0 ? null : 0))],
    },
    {
      cause: 'steps-not-counted',
      says: 'It always returns 0: no step adds to the count that is returned.',
      models: [returns(() => 0)],
    },
    {
      cause: 'no-count',
      says: 'It returns no number, but must return how many grids it added, even if that is 0.',
      models: [(attempt) => returns(() => null)(attempt) || returns((added) => added)(attempt)],
    },
    {
      cause: 'one-too-many',
      says: 'The count is one too high: a call that adds no grid counts for nothing.',
      models: [returns((added) => added + 1), returns((added) => added && added + 1)],
    },
    {
      cause: 'last-grid-not-counted',
      says: 'The last grid that it queues is not counted.',
      models: [
        returns((added) => added && added - 1),
        (attempt) => {
          const grids = [attempt.trial.grid, ...(attempt.reply.frames ?? [])];
          const repeats = sameRows(grids.at(-2) ?? [], grids.at(-1));
          return returns((added) => added - +repeats)(attempt);
        },
        (attempt) =>
          returns((added) => added && added - +!!attempt.course?.at(-1)?.oneSided)(attempt),
      ],
    },
    {
      cause: 'cells-counted',
      says: 'It counts the cells that overflow, but should count the grids that it adds.',
      models: [
        (attempt) =>
          !attempt.course ||
          returns(
            () =>
              attempt.course?.slice(0, -1).flatMap(({ overflowing }) => overflowing).length ?? 0,
          )(attempt),
      ],
    },
  ],

  queue: [
    {
      cause: 'same-grid-queued',
      says: 'It queues the very grid that it goes on changing, but the queue needs a copy.',
      models: [({ reply }) => reply.altered?.isShallow !== true],
    },
    {
      cause: 'shallow-copy',
      says: 'The copy that it queues shares its rows with the grid that it goes on changing.',
      models: [({ reply }) => reply.altered?.isShallow !== false],
    },
  ],

  grid: [
    {
      cause: 'works-on-a-copy',
      says: "It works on a copy, and never writes the result back into the caller's grid.",
      models: [leavesGridAt(0)],
    },
    {
      cause: 'recurses-on-a-copy',
      says: "Only the first step reaches the caller's grid: the later ones work on a copy.",
      models: [leavesGridAt(1)],
    },
  ],

  recursion: [
    {
      cause: 'steps-in-a-loop',
      says: 'A loop takes the steps, but each step must lead to the next through a call.',
      // The check itself has measured that, and several steps need one or the other.
      models: [() => true],
    },
  ],
};

/** Shown by making a call twice, so it needs no model. */
export const KEPT_BETWEEN_CALLS = {
  cause: 'kept-between-calls',
  says: 'Something is kept from one call to the next, such as a global or a default argument.',
};
