import { describeCell, explainStep, findContestingNeighbours } from '../../src/engine/explain';
import { cellName } from '../../src/engine/grid';
import { counted, listed } from '../../src/engine/humanize';
import type { State } from '../state/state';
import { contestedCellsOnShow, isPastTheEnd, isPlayingFast, explainedCell } from './boards';

const MAX_NAMED_CELLS = 3;

/** Why the cell in question has its value and, if it is contested, why it has no next one. */
export function buildExplanation(state: State): string {
  if (isPlayingFast(state) || isPastTheEnd(state)) return '';
  const { grid, before } = state.frame;
  const cell = explainedCell(state);
  const value = before
    ? `Cell ${cellName(cell)} is ${explainStep(before(), cell)}`
    : describeCell(grid, cell);
  if (!findContestingNeighbours(grid, cell)) return value;

  const contest = `${value}. Its next value is ${explainStep(grid, cell)}.`;
  const others = contestedCellsOnShow(state).filter(
    ([row, column]) => row !== cell[0] || column !== cell[1],
  );
  if (others.length === 0) return contest;
  const names =
    others.length > MAX_NAMED_CELLS ? counted(others.length, 'cell') : listed(others.map(cellName));
  return `${contest} Also contested: ${names}.`;
}
