import type { Cell, Grid, Size } from '../../engine/grid';
import { capacity, neighbours } from '../../engine/rule';
import type { Position } from '../judging/position';
import { cellsWhere, hasCell, mapGrid, sameRows, sizeOf } from '../judging/trial';

// A model of a solution is a set of habits. Each mistake replaces some of the right ones.

export interface ListHabits {
  items: (value: number) => number;
  limit: (size: Size, row: number, column: number) => number;
  overflows: (items: number, limit: number) => boolean;
  report: (cells: Cell[], size: Size) => Cell[];
  /** Whether it returns something other than None for no cells. */
  empty: boolean;
}

export const RIGHT_LIST: ListHabits = {
  items: Math.abs,
  limit: capacity,
  overflows: (items, limit) => items >= limit,
  report: (cells) => cells,
  empty: false,
};

export function modelList(habits: ListHabits, grid: Grid): Cell[] {
  const size = sizeOf(grid);
  const overflows = (value: number, row: number, column: number) =>
    habits.overflows(habits.items(value), habits.limit(size, row, column));
  return habits.report(cellsWhere(grid, overflows), size);
}

export interface StepHabits {
  /** The cells that it lets overflow. */
  chosen: (overflowing: Cell[]) => Cell[];
  targets: (size: Size, cell: Cell) => Cell[];
  /** How many items the nth target is given. */
  share: (items: number, room: number, nth: number) => number;
  /** What an overflowing cell is left with. */
  left: (value: number, room: number) => number;
  /** A cell's value once it is given an item: its nth in this step, when it held `was` before. */
  given: (value: number, sign: number, was: number, nth: number) => number;
  /** Whether a gift is added to the cell as it was before the step. */
  stale: boolean;
  /** When cells are emptied. `scanning` also tests each cell only when its turn comes. */
  order: 'first' | 'in-turn' | 'last' | 'scanning';
  /** What becomes of an overflowing cell that has been given items. */
  refilled: (value: number, was: number) => number;
}

export const RIGHT_STEP: StepHabits = {
  chosen: (cells) => cells,
  targets: neighbours,
  share: () => 1,
  left: () => 0,
  given: (value, sign) => sign * (Math.abs(value) + 1),
  stale: false,
  order: 'first',
  refilled: (value) => value,
};

export function modelStep(habits: StepHabits, { grid, overflowing }: Position): Grid {
  const { order } = habits;
  const size = sizeOf(grid);
  const after = grid.map((row) => [...row]);
  const received: ({ was: number; count: number } | undefined)[] = [];
  const cells = habits.chosen(overflowing);
  const empty = ([r, c]: Cell) => (after[r][c] = habits.left(after[r][c], capacity(size, r, c)));

  if (order === 'first') cells.forEach(empty);
  for (const cell of order === 'scanning' ? cellsWhere(grid, () => true) : cells) {
    const value = (order === 'scanning' ? after : grid)[cell[0]][cell[1]];
    const room = capacity(size, ...cell);
    if (Math.abs(value) < room) continue;
    if (order === 'in-turn' || order === 'scanning') empty(cell);
    habits.targets(size, cell).forEach(([r, c], nth) => {
      if (habits.stale) after[r][c] = hasCell(cells, [r, c]) && order === 'first' ? 0 : grid[r][c];
      for (let gifts = habits.share(Math.abs(value), room, nth); gifts > 0; gifts--) {
        const gift = (received[r * size.columns + c] ??= { was: after[r][c], count: 0 });
        after[r][c] = habits.given(after[r][c], Math.sign(value), gift.was, ++gift.count);
      }
    });
  }
  if (order === 'last') cells.forEach(empty);
  return mapGrid(after, (value, r, c) =>
    value !== 0 && hasCell(cells, [r, c]) ? habits.refilled(value, grid[r][c]) : value,
  );
}

export interface StopHabits {
  /** Its test for one side. */
  won: (position: Position) => boolean;
  /** Its test for nothing to do. */
  settled: (position: Position) => boolean;
  /** The tests that it leaves out for the starting grid. */
  skips: Ending[];
  /** The endings at which it queues the grid once more. */
  repeatsAt: Ending[];
  /** Whether it does so even if it has taken no step. */
  repeatsStart: boolean;
  /** The ending that counts when both hold. */
  testedFirst: Ending;
  mostSteps: number;
}

type Ending = 'won' | 'settled';

export function rightStop(stop: 'stable' | 'takeover'): StopHabits {
  return {
    won: ({ oneSided }) => stop === 'takeover' && oneSided,
    settled: ({ overflowing }) => overflowing.length === 0,
    skips: [],
    repeatsAt: [],
    repeatsStart: true,
    testedFirst: 'won',
    mostSteps: Infinity,
  };
}

/** Whether these habits would have queued the same number of these grids. */
export function stopsAlike(habits: StopHabits, course: Position[], wasCut: boolean): boolean {
  const queued = course.length - 1;
  for (const [step, position] of course.entries()) {
    if (step === habits.mostSteps) return step === queued;
    const endings = (['won', 'settled'] as const).filter(
      (ending) => (step > 0 || !habits.skips.includes(ending)) && habits[ending](position),
    );
    if (endings.length === 0) continue;
    const first = habits.testedFirst === 'settled' ? endings[endings.length - 1] : endings[0];
    const repeats = habits.repeatsAt.includes(first) && (step > 0 || habits.repeatsStart);
    if (!repeats) return step === queued && !wasCut;
    return step + 1 === queued && sameRows(position.grid, course[queued].grid);
  }
  return wasCut;
}
