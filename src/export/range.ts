// Reads step numbers and ranges of steps that a user has typed.
import type { StepRange } from './clip';

/** A range of steps as people type it: `0-20`, `0–20`, `0..20`, `0:20`, `0 to 20`, or just `20`. */
export function readRange(text: string): StepRange | undefined {
  const ends = text.split(/[-–—:]|\.\.|to/i).map(readCount);
  const [from, to] = [ends[0], ends.at(-1)];
  if (ends.length > 2 || from === undefined || to === undefined) return undefined;
  return from <= to ? { from, to } : undefined;
}

/** A number of steps: `5000`, `5,000`, `5_000` or `5e3`. */
export function readCount(text: string): number | undefined {
  const isCount = /^(\d+(e\d+)?|\d{1,3}([,_]\d{3})+)$/.test(text.trim());
  const count = Number(text.replace(/[,_]/g, ''));
  return isCount && Number.isSafeInteger(count) ? count : undefined;
}
