// Generates random grids whose runs take a given number of steps.
import { uniformFloat32 } from 'pure-rand/distribution/uniformFloat32';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import type { FlatGrid, Size } from './grid';
import type { Job } from './job';
import type { StopRule } from './outcome';
import { capacity, overflows } from './rule';
import { Run } from './run';
import { counted } from './humanize';

/** From 0 up to 1. */
type Random = () => number;

export interface GridSpec {
  size: Size;
  /** Without it, any number from 1 up will do. */
  steps?: number;
  stop: StopRule;
  seed: number;
}

/** The search is limited by work done, not by the clock, so that a seed always gives one grid. */
const WORK = 40_000_000;
const WORK_OF_A_TRY = 1500;
const LEAST_TRIES = 8;
const FIRST_FULLNESS = 0.1;

/**
 * Looks for a grid of both signs whose run is defined, ends, and takes `steps` steps. Returns
 * undefined if none turns up soon.
 *
 * The longest runs come from grids that are almost full enough never to end. So the search makes
 * the next grid fuller after a run that ends, and emptier after one that does not. A run that is
 * too long will do: frame 7 of a run of 10 steps is a grid that takes 3.
 */
export function* generateGrid({ size, steps, stop, seed }: GridSpec): Job<FlatGrid | undefined> {
  const random = createRandom(seed);
  const cells = size.rows * size.columns;
  const options = { stop, maxSteps: 4 * (steps ?? 0) + 200 };
  let fullness = FIRST_FULLNESS;
  for (let tries = 0, work = 0; work < WORK || tries < LEAST_TRIES; tries++) {
    const overflowCount = steps === 0 ? 0 : 1 + random() * 3;
    const run = new Run(randomGrid(size, fullness, overflowCount, random), options);
    do yield;
    while (!run.advance() && run.stepCost * run.reached < 4 * WORK);
    work += WORK_OF_A_TRY + cells + (run.stepCost * run.reached) / 4;

    const ends = run.outcome?.outcome === 'stable' || run.outcome?.outcome === 'takeover';
    const spare = run.reached - (steps ?? Math.max(1, run.reached));
    if (ends && spare >= 0) {
      const frame = run.frame(spare);
      // Under `stable`, the signs of cells that do not overflow cannot change the step count.
      const grid = stop === 'stable' ? mixSigns(frame, random) : frame;
      if (hasBothSigns(grid)) return grid;
    }
    // Large grids allow few tries, so the first strides are long.
    const stride = 0.01 + 0.15 / (1 + tries);
    fullness += ends ? stride : -stride;
    if (fullness > 1 || fullness < 0) fullness = FIRST_FULLNESS;
  }
  return undefined;
}

export function anySeed(): number {
  return Math.floor(Math.random() * 1_000_000);
}

/** "4×5 grid of both signs that takes 3 steps (stop rule: stable)" */
export function describeGridSpec({ size, steps, stop }: GridSpec): string {
  const run = steps === undefined ? 'whose run ends' : `that takes ${counted(steps, 'step')}`;
  return `${size.rows}×${size.columns} grid of both signs ${run} (stop rule: ${stop})`;
}

function createRandom(seed: number): Random {
  const generator = xoroshiro128plus(seed);
  generator.jump(); // The first numbers of neighbouring seeds are much alike.
  return () => uniformFloat32(generator);
}

/**
 * A random grid in which at most `overflowCount` cells overflow, all with one sign. `fullness` is
 * the share of cells that are made one item short of overflowing.
 */
function randomGrid(size: Size, fullness: number, overflowCount: number, random: Random): FlatGrid {
  const { rows, columns } = size;
  const values = new Int8Array(rows * columns);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const room = Math.max(1, capacity(size, row, column));
      const items = random() < fullness ? room - 1 : Math.floor(random() * room);
      values[row * columns + column] = random() < 0.5 ? -items : items;
    }
  }
  const sign = random() < 0.5 ? -1 : 1;
  for (let placed = 1; placed <= overflowCount; placed++) {
    const [row, column] = [rows, columns].map((length) => Math.floor(random() * length));
    values[row * columns + column] = sign * capacity(size, row, column);
  }
  return { rows, columns, values };
}

function mixSigns(grid: FlatGrid, random: Random): FlatGrid {
  const { rows, columns } = grid;
  const values = Int8Array.from(grid.values);
  for (let index = 0; index < values.length; index++) {
    const rests = !overflows(grid, Math.floor(index / columns), index % columns);
    if (rests && random() < 0.5) values[index] = -values[index];
  }
  return { rows, columns, values };
}

function hasBothSigns({ values }: FlatGrid): boolean {
  return values.some((value) => value > 0) && values.some((value) => value < 0);
}
