// Which files an output must never replace. The command line and the editor share this rule.
import type { Chunk } from './chunks';

/** What students hand in. A slip such as `--csv class/*` would make the first of them the output. */
export const SUBMISSION = /\.(py|py\.txt|ipynb|zip)$/i;
/** How much of a file the rule looks at. No solution is longer. */
export const BYTES_EXAMINED = 1 << 20;
const DEFINITION = /^\uFEFF?def[ \t]+(overflow|get_overflow_list)[ \t]*\(/m;

/**
 * Whether a file is a solution, or something else that a student hands in.
 * @param start The text that the file begins with.
 * @param opening How the output begins. A Python file with that first line is an earlier output.
 */
export function mayBeSomeonesWork(name: string, start: string, opening: Chunk): boolean {
  if (DEFINITION.test(start)) return true;
  const isEarlierOutput = opening.length > 0 && firstLine(start) === firstLine(opening);
  return SUBMISSION.test(name) && start !== '' && !isEarlierOutput;
}

export function firstLine(chunk: Chunk): string {
  const start = chunk.slice(0, 200);
  return (typeof start === 'string' ? start : new TextDecoder().decode(start)).split(/\r?\n/)[0];
}
