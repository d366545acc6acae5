import { Disposable, ProgressLocation, type TestItem, Uri, window, workspace } from 'vscode';
import { whyNotComparable } from '../../check';
import { toRows } from '../../engine/grid';
import { DEFAULT_STOP } from '../../engine/outcome';
import { command, targetGrid } from '../commands';
import type { Editor } from '../editor';
import { chooseSolution } from './choose';
import { registerLenses } from './lenses';
import { Reports } from './reports';
import { signalOf } from './signal';
import { Solutions } from './solutions';
import { checkOf, isSolution } from './test-tree';
import { Testing } from './testing';

/** Checking runs Python, so this is the one part that a browser does without. */
export function registerSolutionChecking({ grids, boards }: Editor): Disposable {
  const solutions = new Solutions();
  const reports = new Reports(boards.assets);
  // The Testing view stays out of the way of those whose Python is about something else.
  let testing: Testing | undefined;
  const startTesting = (): Testing => (testing ??= new Testing(solutions, reports));
  if (workspace.textDocuments.some(isSolution)) startTesting();

  async function check(argument: unknown): Promise<void> {
    const file = argument instanceof Uri ? argument : await chooseSolution();
    if (file) await startTesting().check(solutions.of(file).uri);
  }

  async function compare(argument: unknown, chosen: unknown): Promise<void> {
    const board = await targetGrid(grids, argument);
    await board.edits.settled();
    const { grid, stop = DEFAULT_STOP } = board.syntax;
    const obstacle = whyNotComparable(grid, stop);
    if (obstacle) throw new Error(obstacle);
    const on = { board: board.document.uri, grid: toRows(grid), stop };
    const file = chosen instanceof Uri ? chosen : await chooseSolution();
    if (!file) return;
    const solution = solutions.of(file);
    const verdict = await window.withProgress(
      { location: ProgressLocation.Notification, title: 'Comparing', cancellable: true },
      (_, token) => solution.judge(on, signalOf(token)),
    );
    if (verdict) reports.show(solution, solution.latest);
  }

  async function showReport(target: Uri | TestItem): Promise<void> {
    const file = target instanceof Uri ? target : target.uri;
    if (!file) return;
    const solution = solutions.of(file);
    if (!solution.checked) await check(file);
    reports.show(solution, solution.checked, target instanceof Uri ? undefined : checkOf(target));
  }

  async function switchRule(file: Uri): Promise<void> {
    await solutions.of(file).adoptOtherRule();
    await check(file);
  }

  return Disposable.from(
    solutions,
    reports,
    solutions.onDidGo((solution) => reports.close(solution)),
    new Disposable(() => testing?.dispose()),
    registerLenses(solutions),
    command('overflowGrid.checkSolution', check),
    command('overflowGrid.compareWithSolution', compare),
    command('overflowGrid.showReport', showReport),
    command('overflowGrid.switchRule', switchRule),
    workspace.onDidOpenTextDocument((document) => isSolution(document) && startTesting()),
    workspace.onDidSaveTextDocument((document) => isSolution(document) && startTesting()),
  );
}
