import { valueAt } from '../../engine/explain';
import { type Cell, differingCells, sameSize } from '../../engine/grid';
import { overfullCells, pack } from '../../engine/packing';
import type { GridPatch, GridContent, UnreadableContent } from '../../protocol';

const MOST_CELLS = 1000;

/** The quickest way to tell a page that shows `before` of `content`. */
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
  const overfull = overfullCells(grid, MOST_CELLS);
  if (overfull.length === MOST_CELLS) return content;
  return { base: pack(grid), cells: withValues(overfull), stop };
}
