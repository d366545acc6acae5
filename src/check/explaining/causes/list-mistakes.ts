// Known mistakes in `get_overflow_list`. Each model replaces part of the right behaviour.
import type { Size } from '../../../engine/grid';
import { capacity } from '../../../engine/rule';
import type { ListBehaviour } from './behaviour';
import type { KnownMistake } from './cause';
import {
  DIAGONALS,
  keepOnGrid,
  moveBy,
  NARROW_BOUNDS,
  SIDES,
  sidesExcept,
  SOME_SIDES,
} from './directions';

const LIMITS = [1, 2, 3, 4, 5];

/** The likelier mistakes come first. */
export const LIST_MISTAKES: KnownMistake<Partial<ListBehaviour>>[] = [
  {
    cause: 'negatives-ignored',
    yourCode: 'never lists a negative cell.',
    theRule: 'the number of items is the absolute value, so −2 and 2 both hold two items.',
    models: [{ items: (value) => value }],
  },
  {
    cause: 'more-than-capacity',
    yourCode: 'lists a cell only when it has more items than neighbours.',
    theRule: 'a cell also overflows when it has exactly as many items as neighbours.',
    models: [{ overflows: (items, limit) => items > limit }],
  },
  {
    cause: 'empty-list',
    yourCode: 'returns an empty list when no cell overflows.',
    theRule: 'the return value must then be None.',
    models: [{ empty: true }],
  },
  {
    cause: 'exactly-capacity',
    yourCode: 'lists a cell only when it has exactly as many items as neighbours.',
    theRule: 'a cell with more items than neighbours overflows too.',
    models: [{ overflows: (items, limit) => items === limit }],
  },
  {
    cause: 'wrong-capacity',
    yourCode: 'uses the wrong limit for some cells.',
    theRule: 'a corner overflows from 2 items, an edge cell from 3, and an inner cell from 4.',
    models: [
      ...LIMITS.flatMap((corner) =>
        LIMITS.flatMap((edge) => LIMITS.map((inner) => [corner, edge, inner])),
      ).map((limits) => ({
        limit: (size: Size, r: number, c: number) => limits[capacity(size, r, c) - 2],
      })),
      // The border is overlooked on some sides.
      ...SOME_SIDES.map((sides) => ({
        limit: (size: Size, r: number, c: number) =>
          sides.length + keepOnGrid(size, moveBy([r, c], sidesExcept(sides))).length,
      })),
      { limit: (size, r, c) => keepOnGrid(size, moveBy([r, c], [...SIDES, ...DIAGONALS])).length },
    ],
  },
  {
    cause: 'row-and-column-swapped',
    yourCode: 'gives each cell as (column, row).',
    theRule: 'give each cell as (row, column).',
    models: [{ report: (cells) => cells.map(([r, c]) => [c, r]) }],
  },
  {
    cause: 'first-cell-only',
    yourCode: 'lists only the first overflowing cell.',
    theRule: 'list every overflowing cell.',
    models: [{ report: (cells) => cells.slice(0, 1) }],
  },
  {
    cause: 'first-row-only',
    yourCode: 'lists the overflowing cells of one row only.',
    theRule: 'list the overflowing cells of every row.',
    models: [
      { report: (cells) => cells.filter(([r]) => r === 0) },
      { report: (cells) => cells.filter(([r]) => r === cells[0][0]) },
    ],
  },
  {
    cause: 'border-not-searched',
    yourCode: 'never lists the cells of an outer row or column (an off-by-one error).',
    theRule: 'test every cell, from the first row and column to the last.',
    models: NARROW_BOUNDS.map((inside) => ({
      report: (cells, size) => cells.filter((cell) => inside(cell, size)),
    })),
  },
];
