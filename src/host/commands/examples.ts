import { type ExtensionContext, Uri, window, workspace } from 'vscode';
import { documentIfOpen, exists } from '../workbench/files';
import { namesIn } from '../workbench/new-files';
import { openBoard } from '../workbench/tabs';

/** The files in examples/, listed by the build: in a browser, a folder cannot be read. */
declare const EXAMPLES: string[];

/** Opens a copy in the extension's storage, since an update replaces the original. */
export async function openExample(context: ExtensionContext): Promise<void> {
  const stems = EXAMPLES.map((name) => name.replace(/\.grid$/, ''));
  const stem = await window.showQuickPick(stems, { title: 'Open Example' });
  if (!stem) return;
  const original = Uri.joinPath(context.extensionUri, 'examples', `${stem}.grid`);
  const bytes = await workspace.fs.readFile(original);

  for (const copy of namesIn(Uri.joinPath(context.globalStorageUri, 'examples'), stem)) {
    if (!(await exists(copy))) await workspace.fs.writeFile(copy, bytes);
    else if (await isChanged(copy, bytes)) continue;
    return openBoard(copy);
  }
}

async function isChanged(copy: Uri, original: Uint8Array): Promise<boolean> {
  const unsaved = documentIfOpen(copy)?.isDirty ?? false;
  return unsaved || String(await workspace.fs.readFile(copy)) !== String(original);
}
