import {
  CodeLens,
  type CodeLensProvider,
  Range,
  type TextDocument,
  type Uri,
  window,
  workspace,
} from 'vscode';
import { DEFINES_OVERFLOW } from '../../check/submissions';

const MAX_CANDIDATES = 500;

export const checkLens: CodeLensProvider = {
  provideCodeLenses(document) {
    const definition = DEFINES_OVERFLOW.exec(document.getText());
    if (!definition || !workspace.isTrusted) return [];
    const at = document.positionAt(definition.index);
    const command = {
      title: 'Check Solution',
      command: 'overflowGrid.checkSolution',
      arguments: [document.uri],
    };
    return [new CodeLens(new Range(at, at), command)];
  },
};

/** The Python file in front, or else one that the user picks from the workspace's solutions. */
export async function chooseSolution(): Promise<Uri | undefined> {
  const inFront = window.activeTextEditor?.document;
  if (inFront && isPython(inFront)) return inFront.uri;

  const files = await workspace.findFiles(
    '**/*.py',
    '**/{.*,venv,site-packages,node_modules}/**',
    MAX_CANDIDATES,
  );
  const texts = await Promise.all(
    files.map((file) => workspace.fs.readFile(file).then(decode, () => '')),
  );
  const choices = files
    .filter((_, i) => DEFINES_OVERFLOW.test(texts[i]))
    .map((uri) => ({ label: workspace.asRelativePath(uri), uri: uri }))
    .sort((a, b) => a.label.localeCompare(b.label));
  const choice = await window.showQuickPick([...choices, { label: 'Browse…', uri: undefined }], {
    title: 'Choose a Solution',
  });
  if (!choice || choice.uri) return choice?.uri;
  return (
    await window.showOpenDialog({ title: 'Choose a Solution', filters: { Python: ['py'] } })
  )?.at(0);
}

function isPython({ languageId }: TextDocument): boolean {
  return languageId === 'python';
}

function decode(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes);
}
