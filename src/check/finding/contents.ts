// What a file is, going by its text as well as its name.
import { readFile, stat } from 'node:fs/promises';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { MAX_SOURCE_BYTES } from '../limits';
import { findDefinitions } from './definitions';
import { systemCause, unreadableFile } from './messages';
import { ARCHIVE, DOCUMENT, hasCourseName, isPython, NOTEBOOK } from './names';
import { type Entry, listLeaves } from './tree';

const IMPORT = /(?:^|[:;])[ \t]*(?:from[ \t]+([^\s#]+)|import[ \t]+([^#;\r\n]+))/gm;

/** The same tree, with `defines` and `imports` filled in for the files that are worth reading. */
export async function readContents(
  entry: Entry,
  isWorthReading: (name: string) => boolean,
): Promise<Entry> {
  if (entry.entries) {
    const entries: Entry[] = [];
    for (const inner of entry.entries) entries.push(await readContents(inner, isWorthReading));
    return { ...entry, entries };
  }
  if (entry.problem || !isWorthReading(entry.name)) return entry;
  const source = await readSourceFile(entry.path);
  if (typeof source !== 'string') return { ...entry, ...scan(legacyHookDecode(source, 'utf-8')) };
  return isPython(entry.name) ? { ...entry, problem: unreadableFile(entry.name, source) } : entry;
}

/** A source file's bytes, or else why it cannot be read, such as "it is over 1 MiB". */
export async function readSourceFile(path: string): Promise<Buffer | string> {
  try {
    const stats = await stat(path);
    if (!stats.isFile()) return 'it is not a file';
    return stats.size > MAX_SOURCE_BYTES ? 'it is over 1 MiB' : await readFile(path);
  } catch (error) {
    return systemCause(error);
  }
}

function scan(text: string): Pick<Entry, 'defines' | 'imports'> {
  const imports = [...text.matchAll(IMPORT)].flatMap(
    ([, from, names]: (string | undefined)[]) => (from ?? names)?.split(/[\s,.]+/) ?? [],
  );
  const definitions = findDefinitions(text);
  if (definitions.length === 0) return { imports };
  const hasOverflow = definitions.some(({ spelt }) => spelt === 'overflow');
  return { imports, defines: hasOverflow ? 'overflow' : 'part' };
}

/** Whether a file is meant as a solution, even an empty or unfinished one. */
export function isSolution({ name, entries, defines }: Entry): boolean {
  return defines !== undefined || (!entries && isPython(name) && hasCourseName(name));
}

/** Whether a file is a solution, or may have one inside that cannot be got at. */
export function couldBeSolution(file: Entry): boolean {
  const { name, problem } = file;
  if (isSolution(file) || NOTEBOOK.test(name) || ARCHIVE.test(name)) return true;
  return hasCourseName(name) || (problem !== undefined && !DOCUMENT.test(name));
}

export function couldHoldSolution(entry: Entry): boolean {
  return listLeaves(entry).some(couldBeSolution);
}
