import { type FlatGrid, isByte, sameGrid } from '../../src/engine/grid';
import { unpack } from '../../src/engine/packing';
import type { GridPatch, GridContent, Snapshot } from '../../src/protocol';
import { lastStep, rewind, seek } from './playback';
import { singleCell } from './selection';
import { firstFrame, type State } from './state';
import { dropOverruledTyping } from './typing';

/** Replaces the page's copy of the document and its run with what the host has sent. */
export function applySnapshot(before: State, snapshot: Snapshot): State {
  const { content: news = before.content, comparison = before.comparison } = snapshot;
  const content = news && 'cells' in news ? applyAmendment(before.first.grid, news) : news;
  const { readOnly, run, report, answered } = snapshot;
  const unanswered = before.unanswered.slice(answered - before.answered);
  let state: State = {
    ...before,
    content,
    comparison,
    report,
    readOnly,
    run,
    answered,
    unanswered,
  };

  if (content !== before.content && content && 'grid' in content) {
    if (!sameGrid(content.grid, before.first.grid)) {
      state = rewind({ ...state, first: firstFrame(content.grid) });
      // An edit brings frame 0 into view, since that is where it shows.
      if (before.content) state = seek(state, 0);
    }
  }
  if (run?.id !== before.run?.id) state = rewind(state);
  if (comparison && comparison.id !== state.comparisonId) {
    const { id, step, cell = [0, 0] } = comparison;
    const selection = singleCell(cell);
    state = { ...state, comparisonId: id, step, selection, due: undefined, viewpoint: undefined };
  }
  if (run?.outcome) state = { ...state, step: Math.min(state.step, lastStep(state)) };
  return dropOverruledTyping(state);
}

/** After a small edit the host sends only the changed cells. This makes the whole grid again. */
function applyAmendment(shown: FlatGrid, { base, cells, stop }: GridPatch): GridContent {
  const grid = base ? unpack(base) : shown;
  const fits = cells.every(([, value]) => isByte(value));
  const values = fits ? grid.values.slice() : new Float64Array(grid.values);
  for (const [[row, column], value] of cells) values[row * grid.columns + column] = value;
  return { grid: { ...grid, values }, stop };
}
