// The commands that act on the frame that a board shows: Start from This Step, and Copy Frame As.
import { env, window } from 'vscode';
import { type FlatGrid, sameSize } from '../../engine/grid';
import { changeGrid } from '../../format/edit';
import { writeGrid } from '../../format/write';
import type { OpenGrid } from '../document/open-grid';
import { inSlices } from '../document/time-slices';
import { pickForm } from './forms';

export async function startFromStep(grid: OpenGrid, step: number): Promise<void> {
  const block = await shownFrame(grid, step);
  await grid.edits.edit(() => {
    if (!sameSize(block, grid.syntax.grid)) {
      throw new Error('The grid has changed size since this run. Simulate it again first.');
    }
    return changeGrid(grid.syntax, { kind: 'set', row: 0, column: 0, block });
  });
  await grid.simulate();
}

export async function copyFrame(grid: OpenGrid, step: number): Promise<void> {
  const frame = await shownFrame(grid, step);
  const form = await pickForm(`Copy Frame ${step} As`);
  if (!form) return;
  await env.clipboard.writeText(writeGrid(frame, form));
  window.setStatusBarMessage(`Copied frame ${step}`, 3000);
}

/** Frame 0 is always the text as it is now, even when the later ones are out of date. */
async function shownFrame(grid: OpenGrid, step: number): Promise<FlatGrid> {
  const run = grid.scheduler.simulation?.run;
  if (step === 0 || !run) return grid.syntax.grid;
  const board = await inSlices(run.cursor().moveTo(step));
  return board.toGrid();
}
