import type { Board } from './board';
import type { FlatGrid } from './grid';
import type { Census } from './packing';
import { forEachOverflow } from './rule';

export interface Sample extends Census {
  step: number;
}

/** Counts over a run for a chart: of every frame at first, then of every second, fourth, and so on. */
export class History {
  samples: Sample[];
  private stride = 1;
  private readonly room: number;

  constructor(start: FlatGrid) {
    this.samples = [{ step: 0, ...censusOfStart(start) }];
    // Counting a large board costs far more than a step along a thin front.
    this.room = start.values.length > 256 * 256 ? 128 : 1024;
  }

  readonly observe = (step: number, board: Board): number => {
    if (step % this.stride !== 0) return 0;
    this.samples.push({ step, ...board.census() });
    if (this.samples.length > this.room) {
      this.samples = this.samples.filter((_, i) => i % 2 === 0);
      this.stride *= 2;
    }
    return board.layout.words; // Counting a word costs about as much as stepping a line.
  };

  /** Makes the samples end on the run's last frame. */
  close(steps: number, last: Board): void {
    if (steps === 0) this.samples.length = 1;
    else {
      this.samples = [
        ...this.samples.filter(({ step }) => step < steps),
        { step: steps, ...last.census() },
      ];
    }
  }
}

/** A board counts only up to seven items a cell, and the starting grid may hold more. */
export function censusOfStart(grid: FlatGrid): Census {
  const { columns, values } = grid;
  const census = { overflowing: 0, positiveItems: 0, negativeItems: 0 };
  for (let first = 0; first < values.length; first += columns) {
    addItems(census, values, first, first + columns);
  }
  forEachOverflow(grid, () => census.overflowing++);
  return census;
}

function addItems(census: Census, values: FlatGrid['values'], first: number, end: number): void {
  let all = 0;
  let balance = 0;
  for (let index = first; index < end; index++) {
    // Signs are too random to branch on.
    all += Math.abs(values[index]);
    balance += values[index];
  }
  census.positiveItems += (all + balance) / 2;
  census.negativeItems += (all - balance) / 2;
}
