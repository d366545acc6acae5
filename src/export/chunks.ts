/** A part of an exported file. Files are made in parts, so that none is held in memory whole. */
export type Chunk = string | Uint8Array;

const CHUNK_LENGTH = 1 << 16;

/** Many small pieces of text as a few large ones, which are far cheaper to hold and to write. */
export function* inChunks(...sources: Iterable<string>[]): Generator<string> {
  let held: string[] = [];
  let length = 0;
  for (const pieces of sources) {
    for (const piece of pieces) {
      held.push(piece);
      length += piece.length;
      if (length < CHUNK_LENGTH) continue;
      yield held.join('');
      held = [];
      length = 0;
    }
  }
  yield held.join('');
}
