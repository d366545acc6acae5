import { env, window } from 'vscode';
import { type FlatGrid, sameSize } from '../../engine/grid';
import { editsFor } from '../../format/edit';
import { writeGrid } from '../../format/write';
import { gridAt } from '../frames';
import type { OpenGrid } from '../open-grid';
import { pickForm } from './forms';

export async function startFromStep(grid: OpenGrid, step: number): Promise<void> {
  const block = await shownFrame(grid, step);
  await grid.edit(({ source }) => {
    if (!sameSize(block, source.grid)) {
      throw new Error('The grid has changed size since this run. Simulate it again first.');
    }
    return editsFor(source, { kind: 'set', row: 0, column: 0, block });
  });
  await grid.simulate('automatic');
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
  const run = grid.simulation?.run;
  return step > 0 && run ? gridAt(run, step) : grid.source.grid;
}
