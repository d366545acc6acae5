// Reads a solution, and the helper modules that it needs.
import { readdir } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';
import { readSourceFile } from '../finding/contents';
import { isPython } from '../finding/names';
import { entryAt, listLeaves, readTree } from '../finding/tree';
import { CannotCheck } from '../verdict';
import { notPythonByContents } from '../finding/messages';

const MAX_FILES = 200;
const PACKAGE_DEPTH = 2;

/** The contents of files, by their paths from the solution's folder. */
export type Sources = Map<string, Buffer>;

/**
 * A solution, with the modules and packages beside it that it names, directly or through each
 * other. The rest of the folder may be the rest of the class.
 */
export async function readSources(file: string): Promise<Sources> {
  const folder = dirname(file);
  const own = await readSolution(file);
  const refusal = notPythonByContents(own);
  if (refusal) throw new CannotCheck(refusal);
  const sources: Sources = new Map([[basename(file), own]]);
  const unread = new Set(await readdir(folder).catch(() => []));
  unread.delete(basename(file));
  // A map's iterator also visits what is added on the way.
  for (const source of sources.values()) {
    for (const word of new Set(source.toString().match(/[\p{L}\p{N}_]+/gu))) {
      const paths = unread.delete(`${word}.py`) ? [`${word}.py`] : [];
      if (unread.delete(word)) paths.push(...(await packageFiles(folder, word)));
      for (const path of paths.slice(0, MAX_FILES - sources.size)) {
        // One that cannot be read is reported as a missing import, if it matters.
        const module = await readSourceFile(join(folder, path));
        if (typeof module !== 'string') sources.set(path, module);
      }
    }
  }
  return sources;
}

async function readSolution(file: string): Promise<Buffer> {
  const source = await readSourceFile(file);
  if (typeof source === 'string') throw new CannotCheck(`The solution cannot be read: ${source}.`);
  return source;
}

async function packageFiles(folder: string, name: string): Promise<string[]> {
  const tree = await readTree(entryAt(join(folder, name)), { depth: PACKAGE_DEPTH });
  const modules = listLeaves(tree).filter((file) => isPython(file.name));
  return modules.map(({ path }) => relative(folder, path));
}

/** The paths of a solution and of the modules that a check would run with it. */
export async function listSourceFiles(solution: string): Promise<string[]> {
  const sources = await readSources(solution).catch(() => undefined);
  return sources ? [...sources.keys()].map((path) => join(dirname(solution), path)) : [solution];
}
