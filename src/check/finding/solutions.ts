import { dirname, resolve } from 'node:path';
import { filesOf } from '../running/sources';
import { claimsIn, isRunnable, readClaim } from './claims';
import { isPython } from './names';
import { entryAt, leavesOf, readTree } from './tree';

/** The path of every Python file under a folder that is a solution, or an attempt at one. */
export async function solutionsIn(folder: string, depth?: number): Promise<string[]> {
  const tree = await readTree(entryAt(folder), { depth });
  const claims = await claimsIn(tree, isPython);
  return leavesOf(tree)
    .filter((file) => isRunnable(claims.get(file)))
    .map(({ path }) => path);
}

/**
 * The solutions that someone means who has this file in front: the file itself, or those beside it
 * that it is a helper of, or else any beside it.
 */
export async function solutionsFor(file: string): Promise<string[]> {
  const { claim } = await readClaim(entryAt(file));
  if (claim === 'solution') return [file];
  const beside = await solutionsIn(dirname(file), 0);
  const users: string[] = [];
  for (const path of beside) {
    if ((await filesOf(path)).some((used) => resolve(used) === resolve(file))) users.push(path);
  }
  return users.length > 0 ? users : claim ? [file] : beside;
}
