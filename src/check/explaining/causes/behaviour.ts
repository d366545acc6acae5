// Models of how a solution behaves. Each known mistake replaces some parts of the right behaviour.
import type { Cell, Grid, Size } from '../../../engine/grid';
import { capacity, neighbours } from '../../../engine/rule';
import type { Position } from '../../judging/position';
import { cellsWhere, hasCell, mapGrid, sameRows, sizeOf } from '../../judging/rows';

export interface ListBehaviour {
  items: (value: number) => number;
  limit: (size: Size, row: number, column: number) => number;
  overflows: (items: number, limit: number) => boolean;
  report: (cells: Cell[], size: Size) => Cell[];
  /** Whether it returns something other than None for no cells. */
  empty: boolean;
}

export const RIGHT_LIST: ListBehaviour = {
  items: Math.abs,
  limit: capacity,
  overflows: (items, limit) => items >= limit,
  report: (cells) => cells,
  empty: false,
};

export function modelList(behaviour: ListBehaviour, grid: Grid): Cell[] {
  const size = sizeOf(grid);
  const overflows = (value: number, row: number, column: number) =>
    behaviour.overflows(behaviour.items(value), behaviour.limit(size, row, column));
  return behaviour.report(cellsWhere(grid, overflows), size);
}

export interface StepBehaviour {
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

export const RIGHT_STEP: StepBehaviour = {
  chosen: (cells) => cells,
  targets: neighbours,
  share: () => 1,
  left: () => 0,
  given: (value, sign) => sign * (Math.abs(value) + 1),
  stale: false,
  order: 'first',
  refilled: (value) => value,
};

export function modelStep(behaviour: StepBehaviour, { grid, overflowing }: Position): Grid {
  const { order } = behaviour;
  const size = sizeOf(grid);
  const after = grid.map((row) => [...row]);
  const received: ({ was: number; count: number } | undefined)[] = [];
  const cells = behaviour.chosen(overflowing);
  const empty = ([r, c]: Cell) => (after[r][c] = behaviour.left(after[r][c], capacity(size, r, c)));

  if (order === 'first') cells.forEach(empty);
  for (const cell of order === 'scanning' ? cellsWhere(grid, () => true) : cells) {
    const value = (order === 'scanning' ? after : grid)[cell[0]][cell[1]];
    const room = capacity(size, ...cell);
    if (Math.abs(value) < room) continue;
    if (order === 'in-turn' || order === 'scanning') empty(cell);
    behaviour.targets(size, cell).forEach(([r, c], nth) => {
      if (behaviour.stale) {
        after[r][c] = hasCell(cells, [r, c]) && order === 'first' ? 0 : grid[r][c];
      }
      for (let gifts = behaviour.share(Math.abs(value), room, nth); gifts > 0; gifts--) {
        const gift = (received[r * size.columns + c] ??= { was: after[r][c], count: 0 });
        after[r][c] = behaviour.given(after[r][c], Math.sign(value), gift.was, ++gift.count);
      }
    });
  }
  if (order === 'last') cells.forEach(empty);
  return mapGrid(after, (value, r, c) =>
    value !== 0 && hasCell(cells, [r, c]) ? behaviour.refilled(value, grid[r][c]) : value,
  );
}

export interface StopBehaviour {
  /** Its test for one side. */
  won: (position: Position) => boolean;
  /** Its test for nothing to do. */
  settled: (position: Position) => boolean;
  /** The tests that it leaves out for the starting grid. */
  skips: RunEnd[];
  /** The endings at which it queues the grid once more. */
  repeatsAt: RunEnd[];
  /** Whether it does so even if it has taken no step. */
  repeatsStart: boolean;
  /** The ending that counts when both hold. */
  testedFirst: RunEnd;
  mostSteps: number;
}

type RunEnd = 'won' | 'settled';

export function rightStop(stop: 'stable' | 'takeover'): StopBehaviour {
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

/** Whether this behaviour would have queued the same number of these grids. */
export function predictsStop(
  behaviour: StopBehaviour,
  positions: Position[],
  wasCut: boolean,
): boolean {
  const queued = positions.length - 1;
  for (const [step, position] of positions.entries()) {
    if (step === behaviour.mostSteps) return step === queued;
    const endings = (['won', 'settled'] as const).filter(
      (ending) => (step > 0 || !behaviour.skips.includes(ending)) && behaviour[ending](position),
    );
    if (endings.length === 0) continue;
    const first = behaviour.testedFirst === 'settled' ? endings[endings.length - 1] : endings[0];
    const repeats = behaviour.repeatsAt.includes(first) && (step > 0 || behaviour.repeatsStart);
    if (!repeats) return step === queued && !wasCut;
    return step + 1 === queued && sameRows(position.grid, positions[queued].grid);
  }
  return wasCut;
}
