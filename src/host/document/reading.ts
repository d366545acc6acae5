import type { Job } from '../../engine/job';
import { GridSyntaxError } from '../../format/error';
import { readGridAsJob } from '../../format/read';
import type { GridSyntax } from '../../format/syntax';

/** What a text says: its grid, or why it has none. */
export type Reading = GridSyntax | GridSyntaxError;

export interface ReadText {
  text: string;
  reading: Reading;
}

export function* tryToRead(text: string): Job<Reading> {
  try {
    return yield* readGridAsJob(text);
  } catch (error) {
    if (error instanceof GridSyntaxError) return error;
    throw error;
  }
}

/** @throws {GridSyntaxError} */
export function requireGrid(reading: Reading): GridSyntax {
  if (reading instanceof GridSyntaxError) throw reading;
  return reading;
}
