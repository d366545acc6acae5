// Decides which solution a command is about, when the command was not given one.
import { Uri, window, workspace } from 'vscode';
import { findSolutionsUsing, searchForSolutions } from '../../check';

async function solutionsInWorkspace(): Promise<Uri[]> {
  const folders = (workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file');
  const paths = await Promise.all(folders.map(({ uri }) => searchForSolutions(uri.fsPath)));
  return [...new Set(paths.flat())].map((path) => Uri.file(path));
}

/** The solution that the Python file in front belongs to, or else one that the user picks. */
export async function chooseSolution(): Promise<Uri | undefined> {
  const inFront = window.activeTextEditor?.document;
  if (inFront?.languageId !== 'python') return pick(await solutionsInWorkspace());
  if (inFront.uri.scheme !== 'file') return inFront.uri;
  if (inFront.isDirty) await inFront.save();
  const meant = (await findSolutionsUsing(inFront.uri.fsPath)).map((path) => Uri.file(path));
  if (meant.length === 1) return meant[0];
  return pick(meant.length > 0 ? meant : await solutionsInWorkspace());
}

async function pick(files: Uri[]): Promise<Uri | undefined> {
  const title = 'Choose a Solution';
  const choices = files.map((uri) => ({ label: workspace.asRelativePath(uri), uri }));
  const browse = { label: 'Browse…', uri: undefined };
  const choice = await window.showQuickPick([...choices, browse], { title });
  if (choice !== browse) return choice?.uri;
  return (await window.showOpenDialog({ title, filters: { Python: ['py'] } }))?.at(0);
}
