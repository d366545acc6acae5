import {
  CodeLens,
  type Command,
  Disposable,
  EventEmitter,
  languages,
  type Uri,
  workspace,
} from 'vscode';
import { findDefinitions } from '../../check';
import { summariseBriefly } from './report';
import type { SolutionStore } from './solution-store';
import { lineRange } from './source-marks';
import type { TrackedSolution } from './tracked-solution';

/** Shows Check Solution, and the result of the last check, as links above a solution's function. */
export function registerCodeLens(store: SolutionStore): Disposable {
  const changed = new EventEmitter<void>();
  return Disposable.from(
    changed,
    store.onDidChange(() => changed.fire()),
    languages.registerCodeLensProvider(
      { language: 'python', scheme: 'file' },
      {
        onDidChangeCodeLenses: changed.event,
        provideCodeLenses(document) {
          // This is `overflow`, or `get_overflow_list` in a file that has only that.
          const definition = findDefinitions(document.getText()).at(-1);
          if (!definition || !workspace.isTrusted) return [];
          return makeCommands(document.uri, store.find(document.uri.fsPath)).map(
            (command) => new CodeLens(lineRange(definition.line), command),
          );
        },
      },
    ),
  );
}

function makeCommands(file: Uri, solution: TrackedSolution | undefined): Command[] {
  const check = {
    title: 'Check Solution',
    command: 'overflowGrid.checkSolution',
    arguments: [file],
  };
  if (solution?.isChecking) return [check, { title: 'Checking…', command: '' }];
  if (solution?.checked?.freshness !== 'current') return [check];

  const { verdict } = solution.checked;
  const report = {
    title: summariseBriefly(verdict),
    command: 'overflowGrid.showReport',
    arguments: [file],
  };
  if (!verdict.otherRule) return [check, report];
  // The solution's answers fit the stop rule that was not chosen, so the setting may be wrong.
  const { stop, message } = verdict.otherRule;
  const switchRule = {
    title: `Switch to ${stop}`,
    tooltip: message,
    command: 'overflowGrid.switchRule',
    arguments: [file, stop],
  };
  return [check, report, switchRule];
}
