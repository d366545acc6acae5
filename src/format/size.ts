import { MAX_CELLS, type Size } from '../engine/grid';
import { grouped } from '../engine/humanize';

/**
 * Reads `5x6`, `5 by 6`, or `5` for a square. For any other text, returns a message for the user.
 */
export function readSize(text: string): Size | string {
  const match = /^\s*([1-9]\d*)(?:\s*(?:[x×*,\s]|by)\s*([1-9]\d*))?\s*$/i.exec(text);
  if (!match) return 'Give rows and columns from 1 up, such as 5x6.';
  const size = { rows: Number(match[1]), columns: Number(match.at(2) ?? match[1]) };
  const fits = size.rows * size.columns <= MAX_CELLS;
  return fits ? size : `A grid has at most ${grouped(MAX_CELLS)} cells.`;
}
