import { valueAt } from '../../engine/explain';
import { type Cell, differingCells, sameSize } from '../../engine/grid';
import { overfullCells, pack } from '../../engine/packing';
import type { GridPatch, GridContent, UnreadableContent } from '../../protocol';

const MOST_CELLS = 1000;

/**
 * Puts `content` in the form that is quickest to send to a page that now shows `before`. That is
 * the changed cells alone, or else a packed grid, or else the grid as it is.
 */
export function encodeContent(
  before: GridContent | UnreadableContent | undefined,
  content: GridContent | UnreadableContent,
): GridContent | GridPatch | UnreadableContent {
  if (!('grid' in content)) return content;
  const { grid, stop } = content;
  const withValues = (cells: Cell[]): GridPatch['cells'] =>
    cells.map((cell) => [cell, valueAt(grid, cell)]);

  if (before && 'grid' in before && sameSize(grid, before.grid)) {
    const changed = differingCells(grid, before.grid, MOST_CELLS);
    if (changed.length < MOST_CELLS) return { cells: withValues(changed), stop };
  }
  // Packing keeps only small values, so the cells with larger ones are listed beside it.
  const overfull = overfullCells(grid, MOST_CELLS);
  if (overfull.length === MOST_CELLS) return content;
  return { base: pack(grid), cells: withValues(overfull), stop };
}
