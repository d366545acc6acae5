import { nanoid } from 'nanoid';
import { Uri, workspace } from 'vscode';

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

export function sameUri(a: Uri | undefined, b: Uri): boolean {
  return a?.toString() === b.toString();
}

export function baseName({ path }: Uri): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** A place for a new file: next to another, or in the workspace if that has no place yet. */
export function beside(other: Uri, name: string): Uri | undefined {
  const folder =
    other.scheme === 'untitled'
      ? workspace.workspaceFolders?.at(0)?.uri
      : Uri.joinPath(other, '..');
  return folder && Uri.joinPath(folder, name);
}
