// What every export format is given (a `Clip`), and what it must provide (an `Exporter`).
import { contestedCells } from '../engine/explain';
import type { Cell, FlatGrid, Size } from '../engine/grid';
import type { Run } from '../engine/run';
import { grouped } from '../engine/humanize';
import type { Chunk } from './chunks';

/** Both ends are included. Step 0 is the starting grid. */
export interface StepRange {
  from: number;
  to: number;
}

/** The part of a run that is exported. */
export interface Clip extends StepRange {
  run: Run;
}

export interface Exporter {
  /** The most frames, and cells in all of them, that make a file of a sensible size. */
  limits: (size: Size) => { frames: number; cells: number };
  /** Throws an `ExportError` if the format cannot show this run at all. */
  check?: (run: Run) => void;
  write: (clip: Clip) => Iterable<Chunk>;
}

export function* framesOf({ run, from, to }: Clip): Generator<[step: number, grid: FlatGrid]> {
  for (let step = from; step <= to; step++) yield [step, run.frame(step)];
}

/** Only a run's last frame can have contested cells. */
export function contestedAt({ outcome }: Run, step: number, frame: FlatGrid): Cell[] {
  return outcome?.outcome === 'contested' && outcome.steps === step ? contestedCells(frame) : [];
}

export function stepTitle(step: number): string {
  return step === 0 ? 'Start' : `Step ${grouped(step)}`;
}
