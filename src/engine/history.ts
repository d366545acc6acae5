import type { Board } from './board';
import type { FlatGrid } from './grid';
import type { FrameCounts } from './packing';
import { forEachOverflow } from './rule';

export interface Sample extends FrameCounts {
  step: number;
}

/** Counts over a run for a chart: of every frame at first, then of every second, fourth, and so on. */
export class History {
  samples: Sample[];
  private stride = 1;
  private readonly maxSamples: number;

  constructor(start: FlatGrid) {
    this.samples = [{ step: 0, ...countStartingGrid(start) }];
    // Counting a large board costs far more than a step along a thin front.
    this.maxSamples = start.values.length > 256 * 256 ? 128 : 1024;
  }

  /** Pass this to a `Run`. It returns the work that it did, in lines stepped. */
  readonly observe = (step: number, board: Board): number => {
    if (step % this.stride !== 0) return 0;
    this.samples.push({ step, ...board.counts() });
    if (this.samples.length > this.maxSamples) {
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
        { step: steps, ...last.counts() },
      ];
    }
  }
}

/** Counts from the grid itself, since a packed board holds at most seven items a cell. */
export function countStartingGrid(grid: FlatGrid): FrameCounts {
  const { columns, values } = grid;
  const counts = { overflowing: 0, positiveItems: 0, negativeItems: 0 };
  for (let first = 0; first < values.length; first += columns) {
    addItems(counts, values, first, first + columns);
  }
  forEachOverflow(grid, () => counts.overflowing++);
  return counts;
}

function addItems(
  counts: FrameCounts,
  values: FlatGrid['values'],
  first: number,
  end: number,
): void {
  let all = 0;
  let balance = 0;
  for (let index = first; index < end; index++) {
    // A branch on the sign would often be mispredicted, so both totals come from two sums.
    all += Math.abs(values[index]);
    balance += values[index];
  }
  counts.positiveItems += (all + balance) / 2;
  counts.negativeItems += (all - balance) / 2;
}
