import { type TextDocument, Uri, workspace } from 'vscode';
import { listSourceFiles } from '../../check';
import { findOpenDocument } from '../workbench/files';

/** How long another save may take, formatters included, before ours is taken to have failed. */
const OTHER_SAVE_MS = 10_000;

/** Saves a solution and what it imports. A file that is saved may turn out to import another. */
export async function saveSolution(solution: string): Promise<void> {
  const seen = new Set<string>();
  for (let unseen = [solution]; unseen.length > 0;) {
    for (const path of unseen) {
      seen.add(path);
      const document = findOpenDocument(Uri.file(path));
      if (document?.isDirty && !(await save(document))) {
        throw new Error(`${workspace.asRelativePath(path)} could not be saved to be checked.`);
      }
    }
    unseen = (await listSourceFiles(solution)).filter((path) => !seen.has(path));
  }
}

/**
 * VS Code refuses a save while it prepares another of the same document, as it does when the user
 * runs a test. Either save will do.
 */
function save(document: TextDocument): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(() => finish(false), OTHER_SAVE_MS);
    const listener = workspace.onDidSaveTextDocument((saved) => {
      if (saved === document) finish(true);
    });
    function finish(isSaved: boolean): void {
      clearTimeout(timer);
      listener.dispose();
      resolve(isSaved);
    }
    document.save().then(
      (isSaved) => {
        if (isSaved) finish(true);
      },
      () => finish(false),
    );
  });
}
