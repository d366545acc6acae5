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
  const { values } = grid;
  let [positiveItems, negativeItems] = [0, 0];
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    const items = Math.abs(value);
    // Signs are too random to branch on.
    positiveItems += (items + value) / 2;
    negativeItems += (items - value) / 2;
  }
  let overflowing = 0;
  forEachOverflow(grid, () => overflowing++);
  return { overflowing, positiveItems, negativeItems };
}
