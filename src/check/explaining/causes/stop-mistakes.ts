// Known mistakes in ending a run. Each model replaces part of the right behaviour.
import type { Grid } from '../../../engine/grid';
import type { Position } from '../../judging/position';
import type { StopBehaviour } from './behaviour';
import type { KnownMistake } from './cause';

/** A model whose test for one side is this one. */
const won = (test: (values: number[], grid: Grid) => boolean) => ({
  won: ({ grid }: Position) => test(grid.flat(), grid),
});
const oneSign = (values: readonly number[]) =>
  values.every((v) => v >= 0) || values.every((v) => v <= 0);

/** The likelier mistakes come first. */
export const STOP_MISTAKES: KnownMistake<Partial<StopBehaviour>>[] = [
  {
    cause: 'empty-is-positive',
    yourCode: 'counts an empty cell as positive when it tests whether one side is left.',
    theRule: 'a cell with 0 items belongs to neither side.',
    models: [won((values) => new Set(values.map((v) => v >= 0)).size === 1)],
  },
  {
    cause: 'empty-is-negative',
    yourCode: 'counts an empty cell as negative when it tests whether one side is left.',
    theRule: 'a cell with 0 items belongs to neither side.',
    models: [won((values) => new Set(values.map((v) => v > 0)).size === 1)],
  },
  {
    cause: 'empty-is-a-side',
    yourCode: 'does not see that one side is left when the grid has an empty cell.',
    theRule: 'only the cells that hold items must have the same sign.',
    models: [won((values) => new Set(values.map(Math.sign)).size === 1)],
  },
  {
    cause: 'start-not-tested',
    yourCode: 'takes the first step without one of the tests for the end of the run.',
    theRule: 'the base case also applies to the starting grid. A run can have 0 steps.',
    models: [{ skips: ['won'] }, { skips: ['won', 'settled'] }, { skips: ['settled'] }],
  },
  {
    cause: 'last-grid-again',
    yourCode: 'queues one more grid when the run is already over.',
    theRule: 'only a step makes a new grid. The base case queues nothing.',
    models: [true, false].flatMap((repeatsStart): Partial<StopBehaviour>[] => [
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
    yourCode: 'stops when only positive cells are left, but not when only negative cells are left.',
    theRule: 'the run ends when one side is left, positive or negative.',
    models: [
      won((values) => values.every((v) => v >= 0)),
      won((values) => values.every((v) => v > 0)),
    ],
  },
  {
    cause: 'only-negative-wins',
    yourCode: 'stops when only negative cells are left, but not when only positive cells are left.',
    theRule: 'the run ends when one side is left, positive or negative.',
    models: [
      won((values) => values.every((v) => v <= 0)),
      won((values) => values.every((v) => v < 0)),
    ],
  },
  {
    cause: 'rows-tested-alone',
    yourCode: 'looks at a row by itself when it tests whether one side is left.',
    theRule: 'all the non-empty cells of the whole grid must have the same sign.',
    models: [
      won((_, grid) => grid.every(oneSign)),
      won((_, grid) => grid.some(oneSign)),
      won((_, grid) => oneSign(grid[0])),
      won((_, grid) => oneSign(grid[grid.length - 1])),
    ],
  },
  {
    cause: 'sign-of-first-cell',
    yourCode: 'compares the signs with cell (0, 0), even when that cell is empty.',
    theRule: 'a cell with 0 items belongs to neither side.',
    models: [
      ...[1, -1, 0].map((side) =>
        won((values) => values.every((v) => !v || Math.sign(v) === (Math.sign(values[0]) || side))),
      ),
      won((values) => values.every((v) => v * values[0] >= 0)),
    ],
  },
  {
    cause: 'both-endings-needed',
    yourCode: 'stops only when no cell overflows and also one side is left.',
    theRule: 'either of the two is enough to end the run.',
    models: [
      {
        won: () => false,
        settled: ({ overflowing, oneSided }) => overflowing.length === 0 && oneSided,
      },
    ],
  },
  {
    cause: 'one-step-only',
    yourCode: 'takes one step and then stops.',
    theRule: 'the new grid may overflow too, so a recursive call must go on from it.',
    models: [{ mostSteps: 1 }],
  },
  {
    cause: 'step-limit',
    yourCode: 'stops after a fixed number of steps.',
    theRule: 'a run goes on until it is over, however many steps that takes.',
    models: Array.from({ length: 148 }, (_, index) => ({ mostSteps: index + 2 })),
  },
  // Last, so that in a pair the real slip is the one that gives its code.
  {
    cause: 'no-side-test',
    yourCode: 'goes on when only one side is left.',
    theRule: 'the run also ends as soon as all non-empty cells have the same sign.',
    models: [{ won: () => false }],
  },
  {
    cause: 'other-rule',
    yourCode: 'stops when only one side is left, although cells still overflow.',
    theRule: 'the run goes on until no cell overflows.',
    models: [{ won: ({ oneSided }) => oneSided }],
  },
];
