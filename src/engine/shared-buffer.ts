import { MAX_CELLS } from './grid';
import { BitLayout } from './layout';

/**
 * The words of whichever board was used last. V8 builds the address and length of a constant array
 * into its code, and so steps it about a third faster than an array that it is handed.
 *
 * It fits the grid with the most padding. Pages that are never touched take no memory.
 */
export const sharedBuffer = new Int32Array(new BitLayout({ rows: 1, columns: MAX_CELLS }).words);

let owner: Int32Array = new Int32Array(0);

/** Puts a board's words on the worktop, once those that are there have gone back to their own. */
export function loadIntoSharedBuffer(words: Int32Array): void {
  if (words === owner) return;
  copySharedBufferTo(owner);
  sharedBuffer.set(words);
  owner = words;
}

export function copySharedBufferTo(words: Int32Array): Int32Array {
  words.set(sharedBuffer.subarray(0, words.length));
  return words;
}
