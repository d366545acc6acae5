// The one array in which every board is stepped. V8 compiles the address and length of a constant
// array into its code, and so steps it about a third faster than an array passed as an argument.
//
// The rule: the buffer holds the words of the board that was used last, and that board's own array
// is out of date until another board is loaded. So every `Board` method calls
// `loadIntoSharedBuffer` before it reads or writes a word, and nothing keeps a view of the buffer
// across a `yield` or a call to another board. A frame leaves the engine only as a copy
// (`snapshot`, `toGrid`).
//
// Switching boards copies both, so step one board for a while before turning to another. ESLint
// allows only board.ts and the three files that work for it to import this one.
import { MAX_CELLS } from './grid';
import { BitLayout } from './layout';

/** Sized for the grid with the most padding. Memory that is never touched costs nothing. */
export const sharedBuffer = new Int32Array(new BitLayout({ rows: 1, columns: MAX_CELLS }).words);

/** The own array of the board that is in the buffer. */
let owner: Int32Array = new Int32Array(0);

/** Saves the previous board's words to its own array, and copies these in. */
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
