// The settings and the state of the editor that the store needs. They are passed in, so that the
// store can be tested without VS Code.
import { ConfigurationTarget, Uri, workspace } from 'vscode';
import { DEFAULT_STOP, STOP_RULES, type StopRule } from '../../engine/outcome';
import { findOpenDocument } from '../workbench/files';
import { selectedPython } from './interpreter';
import type { EditorFacts } from './tracked-solution';

const SETTINGS = 'overflowGrid.check';

export const editorFacts: EditorFacts = {
  isTrusted: () => workspace.isTrusted,
  isUnsaved: (path) => findOpenDocument(Uri.file(path))?.isDirty ?? false,
  stopRule: readStopRule,
  python: selectedPython,
};

function readStopRule(path: string): StopRule {
  const setting = workspace.getConfiguration(SETTINGS, Uri.file(path)).get('stop');
  return STOP_RULES.find((rule) => rule === setting) ?? DEFAULT_STOP;
}

export async function writeStopRule(solution: Uri, stop: StopRule): Promise<void> {
  const scope = workspace.getWorkspaceFolder(solution)
    ? ConfigurationTarget.WorkspaceFolder
    : ConfigurationTarget.Global;
  await workspace.getConfiguration(SETTINGS, solution).update('stop', stop, scope);
}
