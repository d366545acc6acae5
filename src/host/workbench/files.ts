import { nanoid } from 'nanoid';
import { type TextDocument, Uri, workspace } from 'vscode';

/** Writes a file so that a failure leaves what was there as it was. */
export async function writeSafely(target: Uri, parts: (string | Uint8Array)[]): Promise<void> {
  const bytes = new Uint8Array(await new Blob(parts).arrayBuffer());
  const oldSize = await workspace.fs.stat(target).then(
    ({ size }) => size,
    () => 0,
  );
  if (oldSize === 0) return workspace.fs.writeFile(target, bytes);

  const draft = target.with({ path: `${target.path}.${nanoid()}.tmp` });
  try {
    await workspace.fs.writeFile(draft, bytes);
    await workspace.fs.rename(draft, target, { overwrite: true });
  } catch (error) {
    await workspace.fs.delete(draft).then(undefined, () => undefined);
    throw error;
  }
}

export async function exists(uri: Uri): Promise<boolean> {
  return workspace.fs.stat(uri).then(Boolean, () => false);
}

export function documentIfOpen(file: Uri): TextDocument | undefined {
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
export function folderNear(other: Uri | undefined): Uri | undefined {
  if (other && workspace.getWorkspaceFolder(other)) return Uri.joinPath(other, '..');
  return workspace.workspaceFolders?.at(0)?.uri;
}

/** What a save dialog should suggest. */
export function suggestion(near: Uri, name: string): Uri | undefined {
  const folder = folderNear(near) ?? (near.scheme === 'file' && Uri.joinPath(near, '..'));
  return folder ? Uri.joinPath(folder, name) : undefined;
}
