import { nanoid } from 'nanoid';
import { type TextDocument, Uri, workspace } from 'vscode';
import type { Chunk } from '../../export/chunks';
import { BYTES_EXAMINED, mayBeSomeonesWork } from '../../export/overwrite';

/** Writes a file so that nothing is lost if that fails, and never over someone's work. */
export async function writeSafely(target: Uri, parts: Chunk[]): Promise<void> {
  const bytes = new Uint8Array(await new Blob(parts).arrayBuffer());
  const old = (await exists(target)) ? await workspace.fs.readFile(target) : undefined;
  if (!old?.length) return workspace.fs.writeFile(target, bytes);

  const name = baseName(target);
  if (mayBeSomeonesWork(name, new TextDecoder().decode(old.subarray(0, BYTES_EXAMINED)), bytes)) {
    throw new Error(`${name} may be someone's work. Choose another name, or delete it first.`);
  }
  // The target's own name may already be as long as a name can be.
  const draft = Uri.joinPath(target, '..', `unsaved-${nanoid(8)}.tmp`);
  try {
    await workspace.fs.writeFile(draft, bytes);
  } catch (error) {
    await workspace.fs.delete(draft).then(undefined, () => undefined);
    throw error;
  }
  try {
    await workspace.fs.rename(draft, target, { overwrite: true });
  } catch (cause) {
    // VS Code deletes the target before it renames, so the draft may be all that is left.
    const kept = `${name} could not be replaced. The new contents are beside it, in ${baseName(draft)}.`;
    throw new Error(`${kept} ${(cause as Error).message}`, { cause });
  }
}

export async function exists(uri: Uri): Promise<boolean> {
  return workspace.fs.stat(uri).then(Boolean, () => false);
}

export function findOpenDocument(file: Uri): TextDocument | undefined {
  return workspace.textDocuments.find(({ uri }) => sameUri(uri, file));
}

export function sameUri(a: Uri | undefined, b: Uri): boolean {
  return a?.toString() === b.toString();
}

/** Whether a file is this path, or lies in it. */
export function isUnder(file: Uri, path: Uri): boolean {
  return `${file.toString()}/`.startsWith(`${path.toString()}/`);
}

export function baseName({ path }: Uri): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Where a new file belongs: next to another in the workspace, or else at the workspace's top. */
export function chooseFolder(other: Uri | undefined): Uri | undefined {
  if (other && workspace.getWorkspaceFolder(other)) return Uri.joinPath(other, '..');
  return workspace.workspaceFolders?.at(0)?.uri;
}

/** What a save dialog should suggest. */
export function suggestSaveUri(near: Uri, name: string): Uri | undefined {
  const folder = chooseFolder(near);
  if (folder) return Uri.joinPath(folder, name);
  return near.scheme === 'file' ? Uri.joinPath(near, '..', name) : undefined;
}
