import { type TextDocument, Uri, window, workspace } from 'vscode';
import { applyTextEdits } from './text-edits';
import { baseName, exists, chooseFolder, writeSafely } from './files';
import { activeUri, findTabs } from './tabs';

/** "name.grid", "name-2.grid", and so on. */
export function* candidateNames(folder: Uri, stem: string): Generator<Uri, never> {
  yield Uri.joinPath(folder, `${stem}.grid`);
  for (let copy = 2; ; copy++) yield Uri.joinPath(folder, `${stem}-${copy}.grid`);
}

/** Makes a file in the workspace under a free name, or asks where. Undefined if the user cancels. */
export async function createGridFile(stem: string, text: string): Promise<Uri | undefined> {
  const folder = chooseFolder(activeUri());
  const target =
    folder && workspace.fs.isWritableFileSystem(folder.scheme)
      ? await findFreeName(folder, stem)
      : await askWhereToSaveGrid();
  if (target) await writeSafely(target, [text]);
  return target;
}

export async function askWhereToSaveGrid(defaultUri?: Uri): Promise<Uri | undefined> {
  const filters = { 'Overflow Grid': ['grid'] };
  return window.showSaveDialog({ title: 'Save Grid', defaultUri, filters });
}

/**
 * Puts a file in the place of untitled text, which VS Code would empty as a board opened on it.
 * Undefined if the user cancels.
 */
export async function saveUntitled(untitled: TextDocument): Promise<Uri | undefined> {
  const { uri, version } = untitled;
  // An untitled document may already have a path, as after `code new.grid`.
  if (uri.path.startsWith('/')) return workspace.save(uri);

  const text = untitled.getText();
  const file = await createGridFile(baseName(uri).replace(/\.grid$|-\d+$/, ''), text);
  if (!file) return undefined;
  const { viewColumn, selection } =
    window.visibleTextEditors.find(({ document }) => document === untitled) ?? {};
  await window.showTextDocument(file, { viewColumn, selection, preview: false });
  // Once it is empty it closes without a question. If it has been typed in since, it stays.
  const emptying = [{ start: 0, end: text.length, text: '' }];
  if (untitled.version === version && (await applyTextEdits(untitled, emptying))) {
    await window.tabGroups.close(findTabs(uri), true);
  }
  return file;
}

async function findFreeName(folder: Uri, stem: string): Promise<Uri> {
  const names = candidateNames(folder, stem);
  for (;;) {
    const { value: uri } = names.next();
    if (!(await exists(uri)) && findTabs(uri).length === 0) return uri;
  }
}
