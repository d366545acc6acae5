import { MAX_CELLS } from './grid';
import { Layout } from './layout';

/**
 * The words of whichever board was used last. V8 builds the address and length of a constant array
 * into its code, and so steps it about a third faster than an array that it is handed.
 *
 * It fits the grid with the most padding. Pages that are never touched take no memory.
 */
export const worktop = new Int32Array(new Layout({ rows: 1, columns: MAX_CELLS }).words);

let home: Int32Array = new Int32Array(0);

/** Puts a board's words on the worktop, once those that are there have gone back to their own. */
export function layOut(words: Int32Array): void {
  if (words === home) return;
  copyWorktopTo(home);
  worktop.set(words);
  home = words;
}

export function copyWorktopTo(words: Int32Array): Int32Array {
  words.set(worktop.subarray(0, words.length));
  return words;
}
