import { basename } from 'node:path';
import { commands, Range, type TextDocumentContentProvider, Uri, ViewColumn, window } from 'vscode';
import type { Crash, Frames, Verdict } from '../../check/verdict';
import { type FlatGrid, flatten, type Grid } from '../../engine/grid';
import { Run } from '../../engine/run';
import { writeNewFile } from '../../format/write';
import type { Comparison, ComparisonAction } from '../../protocol';
import type { Boards } from '../boards';
import { saveRun } from '../commands/export';
import { beside, writeSafely } from '../files';

export const COMPARISON_SCHEME = 'overflow-grid-check';

/** A compared grid is a read-only document whose text is its address, so it opens after a reload too. */
export const comparedGrids: TextDocumentContentProvider = {
  provideTextDocumentContent: ({ query }) => query,
};

/** Opens a board on which the right frames and the solution's stand side by side. */
export async function showComparison(
  boards: Boards,
  verdict: Verdict & { frames?: Frames },
  rows: Grid,
): Promise<void> {
  const { file, stop } = verdict;
  const solution = Uri.file(file);
  const grid = flatten(rows);
  const text = writeNewFile(grid, stop);
  const stem = `${basename(file, '.py')}-${grid.rows}x${grid.columns}`;
  const failure = verdict.verdict === 'fail' ? verdict : undefined;

  const view: Comparison = {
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
        defaultUri: beside(solution, `${stem}.grid`),
        filters: { 'Overflow Grid': ['grid'] },
      });
      if (!target) return;
      await writeSafely(target, [text]);
      await commands.executeCommand('vscode.open', target);
    },
  };

  const uri = Uri.from({ scheme: COMPARISON_SCHEME, path: `/${stem}.grid`, query: text });
  const panel = await boards.show(uri, {
    beside: window.activeTextEditor !== undefined,
    focus: true,
  });
  panel.grid.compare({ view, act: async (action) => actions[action]() });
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
