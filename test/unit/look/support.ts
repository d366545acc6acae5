import { flatten } from '../../../src/engine/grid';
import { capacity } from '../../../src/engine/rule';

export const filled = (
  rows: number,
  columns: number,
  value: (row: number, column: number) => number,
) =>
  Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => value(row, column)),
  );

/** Every cell one item short, and one overflowing in the middle. */
export const nearlyFull = (side: number) =>
  filled(side, side, (row, column) => {
    const middle = row === side >> 1 && column === side >> 1;
    return capacity({ rows: side, columns: side }, row, column) - (middle ? 0 : 1);
  });

export const gridOf = (...size: Parameters<typeof filled>) => flatten(filled(...size));

/** The most flashes in any one second: pairs of opposing changes of a tenth in luminance. */
export function flashRate(samples: [time: number, luminance: number][]): number {
  const turns: number[] = [];
  let [peak, direction] = [samples[0][1], 0];
  for (const [time, level] of samples) {
    if (Math.abs(level - peak) >= 0.1 && Math.sign(level - peak) !== direction) {
      direction = Math.sign(level - peak);
      turns.push(time);
    }
    if (Math.sign(level - peak) === direction) peak = level;
  }
  const within = (start: number) => turns.filter((time) => time >= start && time < start + 1000);
  return Math.max(0, ...turns.map((start) => within(start).length)) / 2;
}
