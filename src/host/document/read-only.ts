import { FilePermission, languages, RelativePattern, type TextDocument, workspace } from 'vscode';

/** The API has no flag for this, so it is worked out from what VS Code itself goes by. */
export async function isReadOnly(document: TextDocument): Promise<boolean> {
  if (document.isUntitled) return false;
  if (!workspace.fs.isWritableFileSystem(document.uri.scheme)) return true;
  if (matches(document, 'readonlyInclude')) return !matches(document, 'readonlyExclude');
  return workspace.fs.stat(document.uri).then(
    ({ permissions }) => permissions === FilePermission.Readonly,
    () => false, // A deleted file can still be edited, and saved again.
  );
}

function matches(document: TextDocument, setting: string): boolean {
  const globs = workspace.getConfiguration('files', document).get<Record<string, boolean>>(setting);
  const folder = workspace.getWorkspaceFolder(document.uri);
  return Object.entries(globs ?? {})
    .filter(([, enabled]) => enabled)
    .flatMap(([glob]) => (folder ? [glob, new RelativePattern(folder, glob)] : [glob]))
    .some((pattern) => languages.match({ pattern }, document) > 0);
}
