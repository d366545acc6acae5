import { basename } from 'node:path';
import { commands, Range, Uri, ViewColumn, window } from 'vscode';
import type { Crash, Frames, Verdict } from '../../check/verdict';
import { type FlatGrid, flatten, type Grid } from '../../engine/grid';
import { Run } from '../../engine/run';
import { writeNewFile } from '../../format/write';
import type { Comparison, ComparisonAction } from '../../protocol';
import type { Boards } from '../board/boards';
import { saveRun } from '../commands/export';
import { suggestion, writeSafely } from '../workbench/files';
import { ComparisonPanel } from './comparison-panel';

/** Opens a board on which the right frames and the solution's stand side by side. */
export function showComparison(
  boards: Boards,
  verdict: Verdict & { frames?: Frames },
  rows: Grid,
): void {
  const { file, stop } = verdict;
  const solution = Uri.file(file);
  const grid = flatten(rows);
  const text = writeNewFile(grid, stop);
  const stem = `${basename(file, '.py')}-${grid.rows}x${grid.columns}`;
  const failure = verdict.verdict === 'fail' ? verdict : undefined;

  const view: Comparison = {
    id: Date.now(),
    solution: basename(file),
    message: verdict.message,
    agrees: !failure,
    frames: (verdict.frames ?? []).map((frame) => frame && asDrawn(frame)),
    step: failure?.step ?? 0,
    listed: failure?.misListed ?? [],
    crashLine: failure?.crash?.line,
  };
  const actions: Record<ComparisonAction, () => Promise<void> | undefined> = {
    showCrash: () => failure?.crash && showLine(failure.crash),
    saveTest: () => saveRun(new Run(grid, { stop }), 'unittest', stem, solution),
    async saveGrid() {
      const target = await window.showSaveDialog({
        title: 'Save Grid',
        defaultUri: suggestion(solution, `${stem}.grid`),
        filters: { 'Overflow Grid': ['grid'] },
      });
      if (!target) return;
      await writeSafely(target, [text]);
      await commands.executeCommand('vscode.open', target);
    },
  };

  const act = (action: ComparisonAction): unknown => actions[action]();
  new ComparisonPanel(`${stem}.grid`, boards.assets, { grid, stop, comparison: view, act });
}

export async function showLine({ file, line }: Crash): Promise<void> {
  const open = window.visibleTextEditors.find(({ document }) => document.uri.fsPath === file);
  await window.showTextDocument(Uri.file(file), {
    viewColumn: open?.viewColumn ?? ViewColumn.One,
    selection: new Range(line - 1, 0, line - 1, 0),
  });
}

/** A wrong frame may hold fractions, which are worth seeing, but only a rectangle can be drawn. */
function asDrawn(frame: number[][]): FlatGrid | null {
  const columns = frame.at(0)?.length ?? 0;
  if (columns === 0 || frame.some((cells) => cells.length !== columns)) return null;
  return { rows: frame.length, columns, values: new Float64Array(frame.flat()) };
}
