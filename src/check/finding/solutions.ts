// The editor's questions: which solutions a workspace has, and which one the open file is part of.
import { dirname } from 'node:path';
import { isSolution, readContents } from './contents';
import { findHelpers, findSolutions } from './helpers';
import { isCourseFile, isPython } from './names';
import { type Entry, entryAt, readTree } from './tree';

/** The path of every Python file under a folder that is a solution, even an unfinished one. */
export async function searchForSolutions(folder: string, depth?: number): Promise<string[]> {
  const tree = await readContents(await readTree(entryAt(folder), { depth }), isPython);
  return pathsOf(findSolutions(tree));
}

/**
 * The solutions that someone means who has this file open: the file itself, or those beside it
 * that import it, or else any beside it.
 */
export async function findSolutionsUsing(path: string): Promise<string[]> {
  const file = await readContents(entryAt(path), () => true);
  if (isCourseFile(file.name) || file.defines === 'overflow' || file.problem) return [path];
  const folder = await readContents(await readTree(entryAt(dirname(path)), { depth: 0 }), isPython);
  const importers = [...findHelpers(folder.entries ?? [])]
    .filter(([, helpers]) => helpers.some(({ name }) => name === file.name))
    .map(([solution]) => solution);
  if (importers.length > 0) return pathsOf(importers);
  return isSolution(file) ? [path] : pathsOf(findSolutions(folder));
}

function pathsOf(files: Entry[]): string[] {
  return files.map(({ path }) => path);
}
