import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';
import { isPython } from '../finding/names';
import { entryAt, leavesOf, readTree } from '../finding/tree';
import { MAX_SOURCE_BYTES } from '../limits';
import { CannotCheck } from '../verdict';
import { notPythonByContents, systemCause } from '../finding/messages';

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
  const own = await readSource(file);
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
        const module = await readSource(join(folder, path)).catch(() => undefined);
        if (module) sources.set(path, module);
      }
    }
  }
  return sources;
}

export async function readSource(file: string): Promise<Buffer> {
  let cause: string;
  try {
    const stats = await stat(file);
    if (stats.isFile() && stats.size <= MAX_SOURCE_BYTES) return await readFile(file);
    cause = stats.isFile() ? 'it is over 1 MiB' : 'it is not a file';
  } catch (error) {
    cause = systemCause(error);
  }
  throw new CannotCheck(`The solution cannot be read: ${cause}.`);
}

async function packageFiles(folder: string, name: string): Promise<string[]> {
  const tree = await readTree(entryAt(join(folder, name)), { depth: PACKAGE_DEPTH });
  const modules = leavesOf(tree).filter((file) => isPython(file.name));
  return modules.map(({ path }) => relative(folder, path));
}

/** The paths of a solution and of the modules that a check would run with it. */
export async function filesOf(solution: string): Promise<string[]> {
  const sources = await readSources(solution).catch(() => undefined);
  return sources ? [...sources.keys()].map((path) => join(dirname(solution), path)) : [solution];
}
