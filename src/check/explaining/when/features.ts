// The features of the rule by which the answers are sorted. A subject has at most 31.
import type { Size } from '../../../engine/grid';
import type { Attempt, Decision, TakenStep } from '../../judging/fault';
import type { Position } from '../../judging/position';
import type { Feature, Subject } from './patterns';

export interface CellCase {
  size: Size;
  row: number;
  column: number;
  value: number;
  capacity: number;
}

export interface SteppedCell extends CellCase {
  from: Position;
  /** How many items the rule gives it. */
  gifts: number;
}

const surplus = ({ value, capacity }: CellCase) => Math.abs(value) - capacity;

const PLACES: Feature<CellCase>[] = [
  ['is in a corner', ({ capacity }) => capacity === 2],
  ['is on an edge', ({ capacity }) => capacity === 3],
  ['is inside the grid', ({ capacity }) => capacity === 4],
  ['is in the first row', ({ row }) => row === 0],
  ['is in the last row', ({ row, size }) => row === size.rows - 1],
  ['is in the first column', ({ column }) => column === 0],
  ['is in the last column', ({ column, size }) => column === size.columns - 1],
  ['is in row 10 or later', ({ row }) => row >= 10],
  ['is in column 10 or later', ({ column }) => column >= 10],
  ['is in a grid that is not square', ({ size }) => size.rows !== size.columns],
];

const CONTENTS: Feature<CellCase>[] = [
  ['overflows', (cell) => surplus(cell) >= 0],
  ['does not overflow', (cell) => surplus(cell) < 0],
  ['is negative', ({ value }) => value < 0],
  ['is positive', ({ value }) => value > 0],
  ['is empty', ({ value }) => value === 0],
  ['has exactly as many items as neighbours', (cell) => surplus(cell) === 0],
  ['has more items than neighbours', (cell) => surplus(cell) > 0],
  ['has 10 items or more', ({ value }) => Math.abs(value) >= 10],
];

export const LISTED_CELL: Subject<CellCase> = {
  noun: 'cell',
  opening: 'a cell ',
  features: [
    ...CONTENTS,
    ['has one item fewer than it has neighbours', (cell) => surplus(cell) === -1],
    ...PLACES,
    ['is not in the first row', ({ row }) => row > 0],
  ],
};

const getsItemFrom =
  (down: number, right: number) =>
  ({ from, row, column }: SteppedCell) =>
    from.overflows(row + down, column + right);

export const STEPPED_CELL: Subject<SteppedCell> = {
  noun: 'cell',
  opening: 'a cell ',
  features: [
    ...CONTENTS,
    ['should get an item', ({ gifts }) => gifts > 0],
    ['should get no item', ({ gifts }) => gifts === 0],
    ['should get two items or more', ({ gifts }) => gifts > 1],
    ['should get a negative item', ({ gifts, from }) => gifts > 0 && from.sign < 0],
    ['should get a positive item', ({ gifts, from }) => gifts > 0 && from.sign > 0],
    ['should change its sign', ({ gifts, from, value }) => gifts > 0 && value * from.sign < 0],
    ['is below an overflowing cell', getsItemFrom(-1, 0)],
    ['is above an overflowing cell', getsItemFrom(1, 0)],
    ['is to the right of an overflowing cell', getsItemFrom(0, -1)],
    ['is to the left of an overflowing cell', getsItemFrom(0, 1)],
    ...PLACES,
  ],
};

const touches = ({ from }: TakenStep, down: number, right: number) =>
  from.overflowing.some(([row, column]) => from.overflows(row + down, column + right));
const hasChain = ({ from }: TakenStep) =>
  from.overflowing.some((cell) => from.givers(cell).length > 1);

export const TOUCHING_STEP: Subject<TakenStep> = {
  noun: 'step',
  opening: '',
  features: [
    ['the overflowing cells are negative', ({ from }) => from.sign < 0],
    ['the overflowing cells are positive', ({ from }) => from.sign > 0],
    ['one overflowing cell is above another', (step) => touches(step, 1, 0)],
    ['two overflowing cells are side by side', (step) => touches(step, 0, 1)],
    ['the overflowing cells touch only side by side', (step) => !touches(step, 1, 0)],
    ['the overflowing cells touch only one above the other', (step) => !touches(step, 0, 1)],
    ['an overflowing cell touches two others or more', hasChain],
    ['the overflowing cells touch only in pairs', (step) => !hasChain(step)],
    [
      'the grid has over 10 rows or columns',
      ({ from }) => Math.max(from.size.rows, from.size.columns) > 10,
    ],
  ],
};

const hasEmptyCell = ({ from }: Decision) => from.grid.some((row) => row.includes(0));

export const REACHED_GRID: Subject<Decision> = {
  noun: 'grid',
  opening: '',
  features: [
    ['it is at the starting grid', ({ isStart }) => isStart],
    ['it is past the starting grid', ({ isStart }) => !isStart],
    ['no cell overflows', ({ from }) => from.overflowing.length === 0],
    ['a cell overflows', ({ from }) => from.overflowing.length > 0],
    ['only one side is left', ({ from }) => from.oneSided],
    ['only negative cells are left', ({ from }) => from.holds(-1) && !from.holds(1)],
    ['only positive cells are left', ({ from }) => from.holds(1) && !from.holds(-1)],
    ['both sides are left', ({ from }) => !from.oneSided],
    ['some cell is empty', hasEmptyCell],
    ['no cell is empty', (decision) => !hasEmptyCell(decision)],
    ['the overflowing cells are negative', ({ from }) => from.sign < 0],
    ['the overflowing cells are positive', ({ from }) => from.sign > 0],
  ],
};

export const LIST_CALL: Subject<Attempt> = {
  noun: 'grid',
  opening: '',
  features: [
    ['no cell overflows', ({ trial }) => trial.list.length === 0],
    ['a cell overflows', ({ trial }) => trial.list.length > 0],
    ['several cells overflow', ({ trial }) => trial.list.length > 1],
  ],
};

const countQueued = ({ report }: Attempt) =>
  report.kind === 'overflow' ? report.frames.length : 0;

export const OVERFLOW_CALL: Subject<Attempt> = {
  noun: 'call',
  opening: '',
  features: [
    ['the queue already holds grids', ({ trial }) => trial.held > 0],
    ['the queue is empty at the start', ({ trial }) => trial.held === 0],
    ['it adds no grid', (attempt) => countQueued(attempt) === 0],
    ['it adds a grid', (attempt) => countQueued(attempt) > 0],
    ['it adds exactly one grid', (attempt) => countQueued(attempt) === 1],
    ['it adds two grids or more', (attempt) => countQueued(attempt) > 1],
    ['the run has a step', ({ trial }) => trial.frames.length > 0],
  ],
};
