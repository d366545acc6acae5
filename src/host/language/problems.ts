import { Disposable, languages, type Uri, workspace } from 'vscode';
import type { Outcome } from '../../engine/outcome';
import type { OpenGrid } from '../document/open-grid';
import type { OpenGrids } from '../document/open-grids';
import type { Reading } from '../document/reading';
import { LANGUAGE } from '../workbench/text-edits';
import { exists, isUnder } from '../workbench/files';
import { diagnose } from './diagnostics';

/** Keeps the Problems view up to date with the open grids. */
export function reportProblems(grids: OpenGrids): Disposable {
  const collection = languages.createDiagnosticCollection(LANGUAGE);
  /** What each grid's diagnostics were made from. */
  const published = new Map<OpenGrid, [Reading, Outcome | undefined]>();

  function publish(grid: OpenGrid): void {
    const { document, reading, scheduler } = grid;
    const outcome = scheduler.stale ? undefined : scheduler.simulation?.outcome;
    const [lastReading, lastOutcome] = published.get(grid) ?? [];
    if (reading === lastReading && outcome === lastOutcome) return;
    published.set(grid, [reading, outcome]);
    collection.set(document.uri, diagnose(document, reading, outcome));
  }

  function withdraw(grid: OpenGrid): void {
    published.delete(grid);
    collection.delete(grid.document.uri);
  }

  function findGridsUnder(path: Uri): OpenGrid[] {
    return grids.all.filter(({ document }) => isUnder(document.uri, path));
  }

  const files = workspace.createFileSystemWatcher('**', false, true);
  return Disposable.from(
    collection,
    files,
    grids.onDidChange(publish),
    grids.onDidClose(withdraw),
    files.onDidCreate((path) => findGridsUnder(path).forEach((grid) => void grid.review())),
    files.onDidDelete(async (path) => {
      // Some programs save by deleting a file and making it again.
      for (const grid of findGridsUnder(path)) {
        if (!(await exists(grid.document.uri))) withdraw(grid);
      }
    }),
  );
}
