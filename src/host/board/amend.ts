import { valueAt } from '../../engine/explain';
import { differingCells, sameSize } from '../../engine/grid';
import type { Amended, Readable, Unreadable } from '../../protocol';

const MOST_CELLS = 1000;

/** The shortest way to tell a page that shows `before` of `content`. */
export function amend(
  before: Readable | Unreadable | undefined,
  content: Readable | Unreadable,
): Readable | Amended | Unreadable {
  if (!before || !('grid' in before) || !('grid' in content)) return content;
  const { grid, stop } = content;
  const fits =
    sameSize(grid, before.grid) && grid.values.constructor === before.grid.values.constructor;
  const changed = fits ? differingCells(grid, before.grid, MOST_CELLS) : undefined;
  if (!changed || changed.length === MOST_CELLS) return content;
  return { cells: changed.map((cell) => [cell, valueAt(grid, cell)]), stop };
}
