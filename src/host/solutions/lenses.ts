import {
  CodeLens,
  type Command,
  Disposable,
  EventEmitter,
  languages,
  Range,
  workspace,
} from 'vscode';
import { findDefinitions } from '../../check';
import { tally } from './report';
import type { Solution } from './solution';
import type { Solutions } from './solutions';

/** Over `def overflow`: the way to check it, and how the last check came out. */
export function registerLenses(solutions: Solutions): Disposable {
  const changed = new EventEmitter<void>();
  return Disposable.from(
    changed,
    solutions.onDidChange(() => changed.fire()),
    languages.registerCodeLensProvider(
      { language: 'python', scheme: 'file' },
      {
        onDidChangeCodeLenses: changed.event,
        provideCodeLenses(document) {
          const definition = findDefinitions(document.getText()).at(-1);
          if (!definition || !workspace.isTrusted) return [];
          const range = new Range(definition.line - 1, 0, definition.line - 1, 0);
          return offers(solutions.find(document.uri)).map(
            (offer) => new CodeLens(range, { ...offer, arguments: [document.uri] }),
          );
        },
      },
    ),
  );
}

function offers(solution: Solution | undefined): Command[] {
  const check = { title: 'Check Solution', command: 'overflowGrid.checkSolution' };
  if (solution?.isBeingJudged) return [check, { title: 'Checking…', command: '' }];
  if (!solution?.checked || solution.checked.stale) return [check];

  const { verdict } = solution.checked;
  const result = { title: tally(verdict), command: 'overflowGrid.showReport' };
  if (!verdict.otherRule) return [check, result];
  const { stop, message } = verdict.otherRule;
  const offer = {
    title: `Switch to ${stop}`,
    tooltip: message,
    command: 'overflowGrid.switchRule',
  };
  return [check, result, offer];
}
