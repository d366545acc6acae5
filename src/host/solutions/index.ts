import { Disposable, type Memento, ProgressLocation, type TestItem, Uri, window } from 'vscode';
import { whyNotComparable } from '../../check';
import { toRows } from '../../engine/grid';
import { DEFAULT_STOP, type StopRule } from '../../engine/outcome';
import { changeGrid } from '../../format/edit';
import { registerCommand, findTargetGrid } from '../commands';
import type { Editor } from '../editor';
import { chooseSolution } from './choose';
import { registerCodeLens } from './code-lens';
import { editorFacts, writeStopRule } from './editor-facts';
import { Reports } from './reports';
import { saveSolution } from './saving';
import { toAbortSignal } from './abort-signal';
import { SolutionStore } from './solution-store';
import { getCheckId } from './test-tree';
import { Testing } from './testing';
import type { TrackedSolution } from './tracked-solution';
import { followWorkspace } from './workspace-events';

/** Registers the commands and views for checking solutions. They run Python, so not in a browser. */
export function registerSolutionChecking({ grids, boards }: Editor, memory: Memento): Disposable {
  const store = new SolutionStore(editorFacts);
  const reports = new Reports(store, boards.assets);
  // The Testing view appears only once there is a solution, so other Python projects never get it.
  let testing: Testing | undefined;
  const startTesting = (): Testing => (testing ??= new Testing(store, reports, memory));

  /** The solution that a command was given, or else one that the user chooses, saved. */
  async function targetSolution(argument: unknown): Promise<TrackedSolution | undefined> {
    const file = argument instanceof Uri ? argument : await chooseSolution();
    if (!file) return undefined;
    if (file.scheme !== 'file') throw new Error('Save the solution as a file first.');
    await saveSolution(file.fsPath);
    return store.track(file.fsPath);
  }

  async function check(argument: unknown): Promise<void> {
    const solution = await targetSolution(argument);
    if (solution) await startTesting().check(solution);
  }

  async function compare(argument: unknown, file: unknown): Promise<void> {
    const board = await findTargetGrid(grids, argument);
    await board.edits.settled();
    const { grid, stop = DEFAULT_STOP } = board.syntax;
    const obstacle = whyNotComparable(grid, stop);
    if (obstacle) throw new Error(obstacle);
    const boardGrid = { uri: board.document.uri.toString(), grid: toRows(grid), stop };
    const solution = await targetSolution(file);
    if (!solution) return;
    const result = await window.withProgress(
      { location: ProgressLocation.Notification, title: 'Comparing', cancellable: true },
      (_, token) => solution.judge(boardGrid, toAbortSignal(token)),
    );
    if (result) reports.show(solution, result);
  }

  async function showReport(target: Uri | TestItem): Promise<void> {
    const file = target instanceof Uri ? target : target.uri;
    const solution = file ? store.find(file.fsPath) : undefined;
    if (!solution) return;
    if (!solution.checked) await check(file);
    const checkId = target instanceof Uri ? undefined : getCheckId(target);
    if (solution.checked) reports.show(solution, solution.checked, checkId);
  }

  async function switchRule(file: Uri, stop: StopRule): Promise<void> {
    await writeStopRule(file, stop);
    await check(file);
  }

  async function switchBoardRule(boardFile: Uri, file: Uri, stop: StopRule): Promise<void> {
    const board = await findTargetGrid(grids, boardFile);
    await board.edits.edit(() => changeGrid(board.syntax, { kind: 'stop', stop }));
    await compare(boardFile, file);
  }

  return Disposable.from(
    store,
    reports,
    store.onDidChange(startTesting),
    new Disposable(() => testing?.dispose()),
    followWorkspace(store),
    registerCodeLens(store),
    registerCommand('overflowGrid.checkSolution', check),
    registerCommand('overflowGrid.compareWithSolution', compare),
    registerCommand('overflowGrid.showReport', showReport),
    registerCommand('overflowGrid.switchRule', switchRule),
    registerCommand('overflowGrid.switchBoardRule', switchBoardRule),
  );
}
