import type { Cell, Grid, Size } from '../../engine/grid';
import { capacity, neighbours } from '../../engine/rule';
import type { Attempt } from '../judging/fault';
import type { Position } from '../judging/position';
import { sameRows } from '../judging/trial';
import type { ListHabits, StepHabits, StopHabits } from './habits';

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

interface Mistakes {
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
const [SIDES, CORNERS]: Cell[][] = [
  [[-1, 0], [0, -1], [0, 1], [1, 0]],
  [[-1, -1], [-1, 1], [1, -1], [1, 1]],
];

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

const shares =
  (part: string): Prediction =>
  ({ reply: { altered } }) =>
    !altered || altered.shares === part;

/** Within a check, the likelier mistakes come first. */
export const MISTAKES: Mistakes = {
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
        // As if the grid went on past its last row or column.
        ...[
          [1, 0],
          [0, 1],
          [1, 1],
        ].map(([down, right]) => ({
          limit: ({ rows, columns }: Size, r: number, c: number) =>
            capacity({ rows: rows + down, columns: columns + right }, r, c),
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
      models: [
        { given: (value, sign) => value + sign },
        { given: (value, sign) => value + (signOf(value) || sign) },
        ...[1, -1].flatMap((side) => [
          { given: (value: number) => value + (signOf(value) || side) },
          { given: (value: number) => side * (abs(value) + 1) },
          { given: (value: number) => value + side },
        ]),
        { given: (value, sign) => -sign * (abs(value) + 1) },
      ],
    },
    {
      cause: 'surplus-kept',
      says: 'An overflowing cell keeps the items beyond its capacity, but they are lost: it empties.',
      models: [
        { left: (value, room) => value - signOf(value) * room },
        { left: (value, room) => value - signOf(value) * room, order: 'in-turn' },
        { left: (value, room) => value % room },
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
      models: [
        { given: (value, sign) => sign * (value + 1) },
        { given: (value, sign) => sign * abs(value + sign) },
        { given: (value, sign) => sign * abs(value + 1) },
      ],
    },
    {
      cause: 'neighbour-missed',
      says: 'Some neighbours get no item, but all of them do: above, below, left and right.',
      models: [
        ...INSIDE.map((inside) => ({
          targets: (size: Size, cell: Cell) =>
            neighbours(size, cell).filter((one) => inside(one, size)),
        })),
        ...SIDES.flatMap((side, index) => {
          const others = SIDES.toSpliced(index, 1);
          // The side is left out, or left out only where it leads to the border.
          const further = (size: Size, cell: Cell) =>
            within(size, moved(cell, [[2 * side[0], 2 * side[1]]])).length > 0;
          return [
            { targets: (size: Size, cell: Cell) => within(size, moved(cell, others)) },
            {
              targets: (size: Size, cell: Cell) =>
                within(size, moved(cell, further(size, cell) ? SIDES : others)),
            },
          ];
        }),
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
      models: [{ order: 'in-turn' }, { order: 'in-turn', stale: true }],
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
      cause: 'other-rule',
      says: 'It follows the other stop rule.',
      models: [{ won: ({ oneSided }) => oneSided }, { won: () => false }],
    },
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
  ],

  count: [
    {
      cause: 'queue-length',
      says: "It returns the queue's length, but grids that were already there do not count.",
      models: [
        returns((added, held) => added + held),
        returns((added, held) => added && added + held),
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
      models: [returns(() => null), returns((added) => added || null)],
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
          const repeats = attempt.faults.some((fault) => fault.kind === 'late' && fault.repeats);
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
      models: [shares('grid')],
    },
    {
      cause: 'shallow-copy',
      says: 'The copy that it queues shares its rows with the grid that it goes on changing.',
      models: [shares('rows')],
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

  recursion: [],
};

/** Mistakes that show in more than one check. */
export const START_QUEUED = {
  cause: 'start-queued',
  says: 'It queues each grid before its step, but only the grids that steps make belong in the queue.',
};

export const KEPT_BETWEEN_CALLS = {
  cause: 'kept-between-calls',
  says: 'Something is kept from one call to the next, such as a global or a default argument.',
};
