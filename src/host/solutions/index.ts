import { basename } from 'node:path';
import {
  commands,
  ConfigurationTarget,
  Disposable,
  languages,
  ProgressLocation,
  Uri,
  window,
  workspace,
} from 'vscode';
import { type CheckOptions, checkSolution, compareSolution } from '../../check/check';
import type { Errored, Verdict } from '../../check/verdict';
import { toRows } from '../../engine/grid';
import { DEFAULT_STOP, type StopRule, withDefaults } from '../../engine/outcome';
import { command, targetGrid } from '../commands';
import type { Editor } from '../editor';
import { plain } from '../workbench/errors';
import { sameUri } from '../workbench/files';
import { showComparison, showLine } from './comparison';
import { checkLens, chooseSolution } from './find';
import { selectedPython } from './interpreter';

/** Checking runs Python, so this is the one part that a browser does without. */
export function registerSolutionChecking({ grids, boards }: Editor): Disposable {
  const ending = new AbortController();

  async function check(argument: unknown): Promise<void> {
    requireTrust();
    const file = argument instanceof Uri ? argument : await chooseSolution();
    const verdict = file && (await judge(file, stopSetting(file), ending.signal, checkSolution));
    if (!verdict) return;
    if (verdict.verdict === 'error') return void showError(verdict);
    if (verdict.verdict === 'pass') return void window.showInformationMessage(told(verdict));
    showComparison(boards, verdict, verdict.grid);
    if (verdict.passesUnder) void offerToSwitch(file, verdict.stop, verdict.passesUnder);
  }

  async function compare(argument: unknown): Promise<void> {
    requireTrust();
    const { syntax: source } = await targetGrid(grids, argument);
    const file = await chooseSolution();
    if (!file) return;
    const grid = toRows(source.grid);
    const verdict = await judge(
      file,
      source.stop ?? stopSetting(file),
      ending.signal,
      (path, options) => compareSolution(path, grid, options),
    );
    if (verdict?.verdict === 'error') void showError(verdict);
    else if (verdict) showComparison(boards, verdict, grid);
  }

  return Disposable.from(
    command('overflowGrid.checkSolution', check),
    command('overflowGrid.compareWithSolution', compare),
    languages.registerCodeLensProvider({ language: 'python', scheme: 'file' }, checkLens),
    new Disposable(() => ending.abort()),
  );
}

function requireTrust(): void {
  if (!workspace.isTrusted) {
    throw new Error('Checking a solution runs its code, so it needs a trusted workspace.');
  }
}

function stopSetting(file: Uri): StopRule {
  const stop = workspace
    .getConfiguration('overflowGrid.check', file)
    .get<StopRule>('stop', DEFAULT_STOP);
  return withDefaults({ stop }).stop;
}

/** Runs the solution as the user sees it, so it is saved first. Undefined if they cancel. */
async function judge<Result extends Verdict>(
  file: Uri,
  stop: StopRule,
  ending: AbortSignal,
  method: (path: string, options: CheckOptions) => Promise<Result>,
): Promise<Result | undefined> {
  if (file.scheme !== 'file') throw new Error('Save the solution as a file first.');
  const document = workspace.textDocuments.find(({ uri }) => sameUri(uri, file));
  if (document?.isDirty && !(await document.save())) return undefined;

  const title = plain(`Checking ${basename(file.fsPath)}`);
  return window.withProgress(
    { location: ProgressLocation.Notification, title, cancellable: true },
    async (_, token) => {
      const cancelling = new AbortController();
      token.onCancellationRequested(() => cancelling.abort());
      const signal = AbortSignal.any([ending, cancelling.signal]);
      try {
        return await method(file.fsPath, { stop, python: await selectedPython(file), signal });
      } catch (error) {
        if (signal.aborted) return undefined;
        throw error;
      }
    },
  );
}

function told({ file, message, notes }: Verdict): string {
  return plain([`${basename(file)}:`, message, ...notes].join(' '));
}

async function showError(verdict: Errored): Promise<void> {
  const { crash } = verdict;
  const chosen = await window.showErrorMessage(
    told(verdict),
    ...(crash ? [`Go to Line ${crash.line}`] : []),
  );
  if (chosen && crash) await showLine(crash);
}

async function offerToSwitch(file: Uri, failed: StopRule, passed: StopRule): Promise<void> {
  const message = `${basename(file.fsPath)} fails under the stop rule ${failed}, but passes under ${passed}.`;
  if (!(await window.showWarningMessage(plain(message), `Switch to ${passed}`))) return;
  const scope = workspace.getWorkspaceFolder(file)
    ? ConfigurationTarget.WorkspaceFolder
    : ConfigurationTarget.Global;
  await workspace.getConfiguration('overflowGrid.check', file).update('stop', passed, scope);
  await commands.executeCommand('overflowGrid.checkSolution', file);
}
