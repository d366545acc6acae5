// Export Run, whose saving is also used by a report's Save as Test.
import { commands, ProgressLocation, type Uri, window } from 'vscode';
import { type Job, cancellable } from '../../engine/job';
import type { Run } from '../../engine/run';
import { grouped } from '../../engine/humanize';
import type { Chunk } from '../../export/chunks';
import {
  EXPORT_FORMATS,
  type ExportFormat,
  exportRun,
  RangeNeededError,
  type StepRange,
} from '../../export/export';
import { readRange } from '../../export/range';
import { escapeLinks } from '../workbench/errors';
import { baseName, sameUri, suggestSaveUri, writeSafely } from '../workbench/files';
import type { OpenGrid } from '../document/open-grid';
import { inSlices } from '../document/time-slices';

export async function exportGrid(grid: OpenGrid): Promise<void> {
  const choices = Object.entries(EXPORT_FORMATS).map(([format, { label, extension }]) => ({
    label,
    description: `.${extension}`,
    format: format as ExportFormat,
  }));
  const choice = await window.showQuickPick(choices, { title: 'Export Run' });
  if (!choice) return;
  const run = await runToEnd(grid);
  if (!run) return;
  const stem = baseName(grid.document.uri).replace(/\.grid$/i, '');
  await saveRun(run, choice.format, stem, grid.document.uri);
}

/**
 * Asks where to save a run, and for a range of steps if the format cannot hold them all.
 * @param stem The suggested file name, without its extension.
 * @param near The file that the run came from. Its folder is suggested, and it is never replaced.
 * @param module The Python module that a `unittest` file tests.
 */
export async function saveRun(
  run: Run,
  format: ExportFormat,
  stem: string,
  near: Uri,
  module?: string,
): Promise<void> {
  const chunks = await prepareExport(run, format, module);
  if (!chunks) return;
  const { label, extension } = EXPORT_FORMATS[format];
  const name = format === 'unittest' ? `test_${stem.replace(/\W/g, '_')}` : stem;
  const target = await window.showSaveDialog({
    title: `Export as ${label}`,
    defaultUri: suggestSaveUri(near, `${name}.${extension}`),
    filters: { [label]: [extension] },
  });
  if (!target) return;
  if (sameUri(target, near)) {
    throw new Error(`Choose another file than ${baseName(near)}.`);
  }

  const parts = await window.withProgress(
    { location: ProgressLocation.Notification, title: 'Exporting', cancellable: true },
    (_, token) => inSlices(cancellable(() => token.isCancellationRequested, collect(chunks))),
  );
  if (!parts) return;
  await writeSafely(target, parts);
  void window
    .showInformationMessage(escapeLinks(`Saved ${baseName(target)}.`), 'Open')
    .then(async (open) => {
      if (open) await commands.executeCommand('vscode.open', target);
    });
}

/** Undefined if the user cancels. */
async function runToEnd(grid: OpenGrid): Promise<Run | undefined> {
  const { finished } = await grid.simulate();
  const { scheduler, syntax } = grid;
  const { simulation } = scheduler;
  const title = `Running the ${syntax.grid.rows}×${syntax.grid.columns} grid`;
  await window.withProgress(
    { location: ProgressLocation.Notification, title, cancellable: true },
    (_, token) => {
      token.onCancellationRequested(() => scheduler.pause());
      return finished;
    },
  );
  return simulation?.outcome ? simulation.run : undefined;
}

async function prepareExport(
  run: Run,
  format: ExportFormat,
  module?: string,
): Promise<Iterable<Chunk> | undefined> {
  try {
    return exportRun(run, format, { module });
  } catch (error) {
    if (!(error instanceof RangeNeededError)) throw error;
    const range = await askForRange(run.reached, error);
    return range ? exportRun(run, format, { range, module }) : undefined;
  }
}

async function askForRange(
  last: number,
  { message, mostFrames }: RangeNeededError,
): Promise<StepRange | undefined> {
  const parse = (text = ''): StepRange | undefined => {
    const range = readRange(text);
    if (!range) return undefined;
    const fits = range.to <= last && range.to - range.from < mostFrames;
    return fits ? range : undefined;
  };
  const advice = `Give a range of at most ${grouped(mostFrames)} frames within 0-${last}.`;
  return parse(
    await window.showInputBox({
      title: 'Steps to Export',
      prompt: `${message}.`,
      value: `0-${mostFrames - 1}`,
      validateInput: (text) => (parse(text) ? undefined : advice),
    }),
  );
}

function* collect(chunks: Iterable<Chunk>): Job<Chunk[]> {
  const parts: Chunk[] = [];
  for (const chunk of chunks) {
    parts.push(chunk);
    yield;
  }
  return parts;
}
