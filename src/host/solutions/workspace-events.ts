// Tells the store of every edit, save, rename, deletion and change on disk.
import { dirname } from 'node:path';
import {
  Disposable,
  type FileSystemWatcher,
  type GlobPattern,
  RelativePattern,
  type TextDocument,
  Uri,
  workspace,
} from 'vscode';
import { findDefinitions } from '../../check';
import { isMadeByTools } from '../../check/finding/names';
import type { SolutionStore } from './solution-store';

export function followWorkspace(store: SolutionStore): Disposable {
  function scan({ scheme, fsPath }: Uri): void {
    if (scheme === 'file') void store.scan(fsPath);
  }

  function scanIfSolution(document: TextDocument): void {
    if (isPython(document) && findDefinitions(document.getText()).length > 0) scan(document.uri);
  }

  /** A document with no unsaved changes has been saved, reverted, or read again from disk. */
  function documentChanged(document: TextDocument): void {
    if (!isPython(document)) return;
    if (document.isDirty && !document.isClosed) void store.fileEdited(document.uri.fsPath);
    else scan(document.uri);
  }

  function watch(pattern: GlobPattern): FileSystemWatcher {
    const watcher = workspace.createFileSystemWatcher(pattern);
    const changed = (uri: Uri): void => {
      if (!isInToolFolder(uri)) scan(uri);
    };
    watcher.onDidCreate(changed);
    watcher.onDidDelete(changed);
    // Some systems also report the folder of a file that changes, which would all be read again.
    watcher.onDidChange((uri) => {
      if (/\.py$/i.test(uri.path)) changed(uri);
    });
    return watcher;
  }

  /** By folder, for the solutions that lie outside the workspace. */
  const outsideWatchers = new Map<string, FileSystemWatcher>();
  function watchIfOutside(solution: string): void {
    const folder = dirname(solution);
    if (outsideWatchers.has(folder) || workspace.getWorkspaceFolder(Uri.file(solution))) return;
    outsideWatchers.set(folder, watch(new RelativePattern(folder, '*.py')));
  }

  for (const document of workspace.textDocuments) scanIfSolution(document);
  void workspace.findFiles('**/a1_partd.py').then((files) => {
    for (const file of files) if (!isInToolFolder(file)) scan(file);
  });

  return Disposable.from(
    watch('**'),
    store.onDidChange(({ solution }) => watchIfOutside(solution.path)),
    new Disposable(() => void Disposable.from(...outsideWatchers.values()).dispose()),
    workspace.onDidOpenTextDocument(scanIfSolution),
    workspace.onDidCloseTextDocument(documentChanged),
    workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      documentChanged(document);
      if (contentChanges.length > 0) store.boardEdited(document.uri.toString());
    }),
    workspace.onDidSaveTextDocument((document) => {
      if (isPython(document)) scan(document.uri);
    }),
    workspace.onDidRenameFiles(({ files }) => {
      for (const { oldUri, newUri } of files) {
        store.forget(oldUri.fsPath);
        scan(newUri);
      }
    }),
    workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      for (const { uri } of removed) store.forget(uri.fsPath);
      for (const { uri } of added) scan(uri);
    }),
    workspace.onDidChangeConfiguration((change) => {
      if (!change.affectsConfiguration('overflowGrid.check')) return;
      for (const { path } of store.all) void store.scan(path);
    }),
  );
}

function isPython({ languageId, uri }: TextDocument): boolean {
  return languageId === 'python' && uri.scheme === 'file';
}

/** Such as `.git` or `venv`, in which thousands of files can change at once. */
function isInToolFolder(uri: Uri): boolean {
  if (!workspace.getWorkspaceFolder(uri)) return false;
  return workspace.asRelativePath(uri, false).split('/').some(isMadeByTools);
}
