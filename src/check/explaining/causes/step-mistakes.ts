// Known mistakes in taking a step. Each model replaces part of the right behaviour.
import type { Cell, Size } from '../../../engine/grid';
import { neighbours } from '../../../engine/rule';
import { RIGHT_STEP, type StepBehaviour } from './behaviour';
import type { KnownMistake } from './cause';
import {
  DIAGONALS,
  DOWN,
  keepOnGrid,
  LEFT,
  moveBy,
  NARROW_BOUNDS,
  RIGHT,
  SIDES,
  sidesExcept,
  SOME_SIDES,
  UP,
} from './directions';

const wrapping = (wrap: (cell: Cell, size: Size) => Cell) => ({
  targets: (size: Size, cell: Cell) =>
    keepOnGrid(
      size,
      moveBy(cell, SIDES).map((target) => wrap(target, size)),
    ),
});
const fromEnd = (index: number, length: number) => (index < 0 ? length - 1 : index);

/** Many solutions give positive and negative items on separate lines, and get only one wrong. */
const gifts = (...ways: StepBehaviour['given'][]): Partial<StepBehaviour>[] =>
  [0, 1, -1].flatMap((spared) =>
    ways.map((way) => ({
      given: (...gift) => (gift[1] === spared ? RIGHT_STEP.given : way)(...gift),
    })),
  );

/** The likelier mistakes come first. */
export const STEP_MISTAKES: KnownMistake<Partial<StepBehaviour>>[] = [
  {
    cause: 'sign-not-taken',
    yourCode: 'does not always give a neighbour the sign of the overflowing cell.',
    theRule: 'a neighbour gets one more item, and takes the sign of the cell that overflowed.',
    models: gifts(
      (value, sign) => value + sign,
      (value, sign) => value + (Math.sign(value) || sign),
      (value, sign) => -sign * (Math.abs(value) + 1),
      ...[1, -1].flatMap((side) => [
        (value: number) => value + (Math.sign(value) || side),
        (value: number) => side * (Math.abs(value) + 1),
        (value: number) => value + side,
      ]),
    ),
  },
  {
    cause: 'surplus-kept',
    yourCode: 'leaves the extra items in an overflowing cell.',
    theRule: 'an overflowing cell becomes 0. Its extra items are lost.',
    models: [
      { left: (value, room) => value - Math.sign(value) * room },
      { left: (value, room) => value - Math.sign(value) * room, order: 'in-turn' },
      { left: (value) => Math.sign(value) * Math.max(0, Math.abs(value) - 4) },
      { left: (value, room) => value % room },
      { left: (value, room) => value % room, order: 'in-turn' },
    ],
  },
  {
    cause: 'surplus-spread',
    yourCode: 'shares the extra items of an overflowing cell among its neighbours.',
    theRule: 'each neighbour gets exactly one item. The extra items are lost.',
    models: [
      { share: (items, room) => Math.floor(items / room) },
      { share: (items, room, nth) => Math.floor(items / room) + +(nth < items % room) },
      { share: (items, room) => items - room + 1 },
    ],
  },
  {
    cause: 'wraps-round',
    yourCode:
      'gives items to cells on the far side of the grid. In Python, a negative index counts from the end.',
    theRule: 'a cell at the border has no neighbour outside the grid.',
    models: [
      wrapping(([r, c], { rows, columns }) => [fromEnd(r, rows), fromEnd(c, columns)]),
      wrapping(([r, c], { rows }) => [fromEnd(r, rows), c]),
      wrapping(([r, c], { columns }) => [r, fromEnd(c, columns)]),
      wrapping(([r, c], { rows, columns }) => [(r + rows) % rows, (c + columns) % columns]),
    ],
  },
  {
    cause: 'negative-items-miscounted',
    yourCode: 'counts the items of a neighbour wrongly when a negative sign is involved.',
    theRule: 'the number of items is the absolute value. Add one to that, and then set the sign.',
    models: gifts(
      (value, sign) => sign * (value + 1),
      (_, sign, was, nth) => sign * (was + nth),
      (value, sign) => sign * Math.abs(value + sign),
      (value, sign) => sign * Math.abs(value + 1),
    ),
  },
  {
    cause: 'neighbour-missed',
    yourCode: 'gives no item to some neighbours of an overflowing cell.',
    theRule: 'every neighbour gets one item: above, below, left and right.',
    models: [
      ...NARROW_BOUNDS.map((inside) => ({
        targets: (size: Size, cell: Cell) =>
          neighbours(size, cell).filter((one) => inside(one, size)),
      })),
      // Some sides are left out: everywhere, or only where they lead onto the border.
      ...SOME_SIDES.flatMap((sides) =>
        [false, true].map((atBorder) => ({
          targets: (size: Size, cell: Cell) => {
            const isSkipped = ([r, c]: Cell) =>
              !atBorder || keepOnGrid(size, moveBy(cell, [[2 * r, 2 * c]])).length === 0;
            return keepOnGrid(size, moveBy(cell, sidesExcept(sides.filter(isSkipped))));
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
          chains.flatMap((sides) => keepOnGrid(size, moveBy(cell, sides)).slice(0, 1)),
      })),
      { given: (value, sign) => value && sign * (Math.abs(value) + 1) },
    ],
  },
  {
    cause: 'one-gift-only',
    yourCode: 'gives only one item to a cell that is next to several overflowing cells.',
    theRule: 'a cell gets one item from each overflowing neighbour.',
    models: [{ stale: true }],
  },
  {
    cause: 'items-replaced',
    yourCode: 'replaces the items of a neighbour with the new item.',
    theRule: 'a neighbour keeps its items, and gets one more.',
    models: [
      { given: (_, sign) => sign },
      { given: (value, sign) => (value * sign < 0 ? sign : value + sign) },
    ],
  },
  {
    cause: 'captured-without-item',
    yourCode: 'changes the sign of a neighbour of the other side, and gives it no item.',
    theRule: 'that neighbour changes its sign and also gets one item.',
    models: [{ given: (value, sign) => (value * sign < 0 ? -value : value + sign) }],
  },
  {
    cause: 'not-emptied',
    yourCode: 'does not empty an overflowing cell.',
    theRule: 'an overflowing cell becomes 0 before any item is given out.',
    models: [{ left: (value) => value }, { left: Math.sign }],
  },
  {
    cause: 'one-cell-a-step',
    yourCode: 'lets only one cell overflow in each step.',
    theRule: 'all the overflowing cells overflow in the same step.',
    models: [{ chosen: (cells) => cells.slice(0, 1) }, { chosen: (cells) => cells.slice(-1) }],
  },
  {
    cause: 'overflows-too-soon',
    yourCode: 'lets a cell overflow in the same step in which it becomes full.',
    theRule: 'only the cells that are full at the start of a step overflow in that step.',
    models: [{ order: 'scanning' }],
  },
  {
    cause: 'diagonals',
    yourCode: 'gives items to diagonal cells.',
    theRule: 'only the cells above, below, left and right are neighbours.',
    models: [{ targets: (size, cell) => keepOnGrid(size, moveBy(cell, [...SIDES, ...DIAGONALS])) }],
  },
];

/** Mistakes that show only where overflowing cells are neighbours. */
export const TOUCHING_MISTAKES: KnownMistake<Partial<StepBehaviour>>[] = [
  {
    cause: 'emptied-in-turn',
    yourCode: 'empties the overflowing cells one at a time.',
    theRule: 'empty all of them first, then give out the items.',
    models: [
      { order: 'in-turn' },
      { order: 'in-turn', chosen: (cells) => [...cells].reverse() },
      { order: 'in-turn', stale: true },
    ],
  },
  {
    cause: 'not-refilled',
    yourCode: 'leaves two overflowing neighbours empty.',
    theRule: 'each of them ends with the item that the other gave it.',
    models: [{ order: 'last' }],
  },
  {
    cause: 'refilled-sign',
    yourCode: 'gives the wrong sign to a cell that overflows and also gets an item.',
    theRule: 'that cell takes the sign of the neighbour that gave it the item.',
    models: [
      { refilled: Math.abs },
      { refilled: (value) => -Math.abs(value) },
      { refilled: (value) => -value },
    ],
  },
  {
    cause: 'refilled-once',
    yourCode: 'leaves at most one item in a cell that overflows.',
    theRule: 'that cell gets one item from each overflowing neighbour.',
    models: [{ refilled: Math.sign }],
  },
  {
    cause: 'refilled-not-emptied',
    yourCode: 'keeps the old items of a cell that overflows and also gets an item.',
    theRule: 'that cell becomes 0 first, and ends with only the items that it gets.',
    models: [{ refilled: (value, was) => value + was }],
  },
];
