import { env, window } from 'vscode';
import { type FlatGrid, sameSize } from '../../engine/grid';
import { changeGrid } from '../../format/edit';
import { writeGrid } from '../../format/write';
import type { OpenGrid } from '../document/open-grid';
import type { Simulation } from '../document/simulation';
import { inSlices } from '../document/slices';
import { pickForm } from './forms';

export async function startFromStep(grid: OpenGrid, step: number): Promise<void> {
  const block = await frameOf(grid.scheduler.simulation, grid.syntax.grid, step);
  await grid.edits.edit(() => {
    if (!sameSize(block, grid.syntax.grid)) {
      throw new Error('The grid has changed size since this run. Simulate it again first.');
    }
    return changeGrid(grid.syntax, { kind: 'set', row: 0, column: 0, block });
  });
  await grid.simulate();
}

export async function copyFrame(
  simulation: Simulation | undefined,
  start: FlatGrid,
  step: number,
): Promise<void> {
  const frame = await frameOf(simulation, start, step);
  const form = await pickForm(`Copy Frame ${step} As`);
  if (!form) return;
  await env.clipboard.writeText(writeGrid(frame, form));
  window.setStatusBarMessage(`Copied frame ${step}`, 3000);
}

/** Frame 0 is always the text as it is now, even when the later ones are out of date. */
async function frameOf(
  simulation: Simulation | undefined,
  start: FlatGrid,
  step: number,
): Promise<FlatGrid> {
  const board =
    step > 0 && simulation?.run && (await inSlices(simulation.run.cursor().moveTo(step)));
  return board ? board.toGrid() : start;
}
