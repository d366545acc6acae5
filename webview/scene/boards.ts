// Works out the boards to show: the document's, or the right answer beside a solution's.
import { isOnGrid } from '../../src/engine/area';
import { contestedCells, givers } from '../../src/engine/explain';
import { type Cell, cellName, differingCells } from '../../src/engine/grid';
import { overflowingCells } from '../../src/engine/rule';
import { grouped } from '../../src/engine/humanize';
import type { SolutionView } from '../../src/protocol';
import type { BoardScene } from '../board/scene';
import { isPlaying, stepsPerSecond } from '../state/playback';
import { selectionArea, clampCell, currentSelection } from '../state/selection';
import type { State } from '../state/state';
import { memoizeLast } from './memoize';

/** One board under its heading, or a sentence in its place where there is no grid to show. */
export interface PaneScene {
  heading?: string;
  /** A remark under the heading, such as that two of its rows are the same list. */
  remark?: string;
  board: BoardScene | string;
}

const ANIMATION_MS = 380;
/** Faster than this, moving items are only a flicker, and nobody reads an explanation. */
const MAX_READABLE_SPEED = 6;

const contests = memoizeLast(contestedCells);
const differences = memoizeLast(differingCells);

export function paneScenes(state: State, reducedMotion: boolean): PaneScene[] {
  const { frame, comparison, run, first } = state;
  const selection = currentSelection(state);
  const to = explainedCell(state);
  const board: BoardScene = {
    grid: frame.grid,
    selection: { area: selectionArea(selection), active: selection.active },
    donors:
      frame.before && !isPlaying(state) ? { to, from: givers(frame.before(), to) } : undefined,
    contested: contestedCellsOnShow(state),
  };
  if (!comparison) {
    return [{ board: { ...board, arrival: reducedMotion ? undefined : arrivalAnimation(state) } }];
  }

  if (comparison.list) return listComparisonPanes(board, comparison.solution, comparison.list);

  const ended = isPastTheEnd(state);
  const step = ended ? state.step : frame.step;
  const theirs = step === 0 ? first.grid : comparison.frames.at(step - 1);
  const differing = theirs && !ended ? differences(theirs, frame.grid) : [];
  const absence =
    theirs === null ? 'What it queued here is not a grid.' : `It queued no grid for step ${step}.`;
  const ending = `The run ends at step ${grouped(run?.reached ?? 0)}.`;
  return [
    { heading: 'Right answer', board: ended ? ending : { ...board, differing } },
    { heading: comparison.solution, board: theirs ? { grid: theirs, differing } : absence },
  ];
}

/** The solution's board shows as overflowing the cells that it said were. */
function listComparisonPanes(
  board: BoardScene,
  solution: string,
  { returned, wrong: differing }: NonNullable<SolutionView['list']>,
): [PaneScene, PaneScene] {
  const { grid } = board;
  const named = (cells: Cell[]): string => cells.map(cellName).join(', ') || 'no cells';
  const right = [...overflowingCells(grid)];
  const onGrid = returned?.filter((cell) => isOnGrid(grid, cell));
  const shownAsOverflowing = new Set(onGrid?.map(([row, column]) => row * grid.columns + column));
  return [
    { heading: `Right answer: ${named(right)}`, board: { ...board, differing } },
    returned
      ? {
          heading: `${solution}: ${named(returned)}`,
          board: { grid, differing, shownAsOverflowing },
        }
      : { heading: solution, board: 'It returned no list of cells.' },
  ];
}

/** The cell that is explained: the one under the pointer, or else the active one. */
export function explainedCell({ frame, hovered, selection }: State): Cell {
  return clampCell(frame.grid, hovered ?? selection.active);
}

export function contestedCellsOnShow({ run, frame }: State): Cell[] {
  // After an edit, frame 0 is the new grid, while a stale run is still about the old one.
  if (!run || (run.stale && frame.step === 0)) return [];
  if (run.outcome?.outcome !== 'contested' || run.reached !== frame.step) return [];
  return contests(frame.grid);
}

export function isPlayingFast(state: State): boolean {
  return isPlaying(state) && stepsPerSecond(state) > MAX_READABLE_SPEED;
}

/** Whether only a compared solution has a frame at this step. */
export function isPastTheEnd({ comparison, run, step }: State): boolean {
  return !!comparison && !!run?.outcome && step > run.reached;
}

function arrivalAnimation(state: State): BoardScene['arrival'] {
  const { frame, stepped } = state;
  if (!stepped || !frame.before || isPlayingFast(state)) return undefined;
  const stepMs = isPlaying(state) ? 1000 / stepsPerSecond(state) : Infinity;
  return { before: frame.before(), durationMs: Math.min(ANIMATION_MS, 0.6 * stepMs) };
}
