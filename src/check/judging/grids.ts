import { uniformInt } from 'pure-rand/distribution/uniformInt';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import type { Cell, Size } from '../../engine/grid';
import type { StopRule } from '../../engine/outcome';
import { capacity, neighbours } from '../../engine/rule';
import { situationsIn } from './situations';
import { bySize, HELD, makeGrid, type Trial, trialsOf } from './trial';

const SEED = 20_480;
const RANDOM_BOARDS = 1500;
const LONG_CASCADES = 12;

// prettier-ignore
const WORKED_EXAMPLES = [
  [[2, 0, 0, 0, 0], [0, -3, 0, 0, 0], [0, 0, -2, 0, 0], [-1, 0, 0, 0, 3]],
  [[-2, 0, 2, 0, 0], [0, -4, 0, -5, 0], [0, 0, -2, 0, 1], [-2, 0, 0, 0, 1]],
  [[-2, 2, -3, 0, 0], [0, -4, 0, 0, 0], [0, 0, 3, 0, 1], [-1, 0, 0, 0, 1]],
  [[-1, 0, -1, -1, 0], [-1, 4, 4, 0, 0], [0, -1, 3, 0, 1], [-1, 0, 0, 0, 1]],
];

/** Runs for 150 steps under either stop rule. Random boards of this size seldom pass 50. */
const LONGEST_CASCADE = [
  [1, 2, 3, 1, 1, 2, 2, 1],
  [2, 1, 3, 2, 3, 1, 3, 2],
  [2, 3, 0, 1, 1, 3, 2, 1],
  [2, 3, 3, 3, 2, 2, 2, 2],
  [1, 0, 2, 2, 3, 2, 3, 1],
  [3, 3, 3, 4, 2, 2, 3, 0],
  [2, 1, 2, 0, 1, 1, 0, -1],
];

/** A whole number from `low` to `high`. */
type Pick = (low: number, high: number) => number;

const suites = new Map<StopRule, Trial[]>();

/** The same trials every time. The smallest come first, so most failures need no shrinking. */
export function suite(stop: StopRule): Trial[] {
  let trials = suites.get(stop);
  if (!trials) {
    const { random, cascades } = seeded(SEED, stop);
    const grids = [...everyTwoByTwo(), ...WORKED_EXAMPLES, ...localPatterns(), ...random];
    const distinct = [...new Map(grids.map((grid) => [grid.join(';'), grid])).values()];
    trials = [...trialsOf(distinct, stop), ...cascades].map((trial, index) => ({
      ...trial,
      held: index % 3 === 2 ? HELD : 0,
    }));
    suites.set(stop, trials);
  }
  return trials;
}

/** Few enough grids for a test file, smallest first. Between them they meet every situation. */
export function sample(stop: StopRule, seed: number): number[][][] {
  const { random, cascades } = seeded(seed, stop);
  const met = new Set<string>();
  const isNews = (trial: Trial) => {
    const before = met.size;
    for (const situation of situationsIn(trial)) met.add(situation);
    return met.size > before;
  };
  // The seed's own grids have the first turn, and the fixed ones fill the gaps.
  const trials = trialsOf([...random, ...everyTwoByTwo(), ...localPatterns()], stop);
  const chosen = [...trials.filter(isNews), ...cascades.slice(-2)];
  return chosen.map(({ grid }) => grid).sort(bySize);
}

function seeded(seed: number, stop: StopRule) {
  const generator = xoroshiro128plus(seed);
  const pick: Pick = (low, high) => uniformInt(generator, low, high);
  const random = Array.from({ length: RANDOM_BOARDS }, () => randomBoard(pick)).sort(bySize);
  return { random, cascades: longCascades(pick, stop) };
}

function range(low: number, high: number): number[] {
  return Array.from({ length: high - low + 1 }, (_, index) => low + index);
}

function everyTwoByTwo(): number[][][] {
  const values = range(-4, 4);
  const rows = values.flatMap((left) => values.map((right) => [left, right]));
  return rows.flatMap((top) => rows.map((bottom) => [top, bottom])).sort(bySize);
}

/** Each corner, each edge and an inner cell, at each value, with each set of neighbours overflowing. */
export function* localPatterns(): Generator<number[][]> {
  const size = { rows: 5, columns: 6 };
  const cells = [0, 2, 4].flatMap((row) => [0, 2, 5].map((column): Cell => [row, column]));
  for (const [row, column] of cells) {
    const room = capacity(size, row, column);
    for (const givers of subsets(neighbours(size, [row, column]))) {
      for (const value of range(1 - room, room + 1)) {
        const grid = makeGrid(size.rows, size.columns, () => 0);
        grid[row][column] = value;
        for (const giver of givers) grid[giver[0]][giver[1]] = capacity(size, ...giver);
        grid[row < 2 ? 4 : 0][column < 3 ? 5 : 0] = -1; // Out of reach, so no takeover ends the run.
        yield grid;
        yield makeGrid(size.rows, size.columns, (r, c) => -grid[r][c]);
      }
    }
  }
}

function subsets<Item>(items: Item[]): Item[][] {
  return range(0, 2 ** items.length - 1).map((mask) => items.filter((_, i) => mask & (1 << i)));
}

/** From sparse to crowded, and from one-sided to even, with overflowing cells that often touch. */
function randomBoard(pick: Pick): number[][] {
  const size = { rows: pick(2, 7), columns: pick(2, 8) };
  const grid = quietBoard(pick, size, pick(0, 1) * pick(0, 50), [0, 5, 30, 50, 50][pick(0, 4)]);
  let cell: Cell = [pick(0, size.rows - 1), pick(0, size.columns - 1)];
  for (let count = pick(0, 7); count > 0; count--) {
    grid[cell[0]][cell[1]] = capacity(size, ...cell) + (pick(0, 2) === 0 ? pick(1, 5) : 0);
    const around = neighbours(size, cell);
    const anywhere: Cell = [pick(0, size.rows - 1), pick(0, size.columns - 1)];
    cell = pick(0, 2) === 0 ? anywhere : around[pick(0, around.length - 1)];
  }
  const sign = pick(0, 1) * 2 - 1;
  const least = pick(0, 5) === 0 ? 1 : 0; // Some faults need a board with no empty cell.
  return makeGrid(size.rows, size.columns, (row, column) => sign * (grid[row][column] || least));
}

/** A board on which nothing overflows. The shares of full and of negative cells are percentages. */
function quietBoard(pick: Pick, size: Size, full: number, negative: number): number[][] {
  return makeGrid(size.rows, size.columns, (row, column) => {
    const most = capacity(size, row, column) - 1;
    const items = pick(1, 100) <= full ? most : pick(0, most);
    return pick(1, 100) <= negative ? -items : items;
  });
}

/** The longest runs among many crowded boards, each set off in one corner, and a far longer one. */
function longCascades(pick: Pick, stop: StopRule): Trial[] {
  const boards = range(1, 20 * LONG_CASCADES).map((index) => {
    const grid = quietBoard(pick, { rows: 7, columns: 8 }, pick(30, 60), 50);
    grid[0][0] = index % 2 === 0 ? 2 : -2;
    return grid;
  });
  return trialsOf([...boards, LONGEST_CASCADE], stop)
    .sort((a, b) => a.frames.length - b.frames.length)
    .slice(-LONG_CASCADES);
}
