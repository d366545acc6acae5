import { existsSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { promisify } from 'node:util';
import { type Entry, type Options, walk } from '@nodelib/fs.walk';

export const COURSE_FILE = 'a1_partd.py';

const MADE_BY_TOOLS = new Set(['__pycache__', '__MACOSX', 'node_modules', 'site-packages', 'venv']);

/** What a Python environment holds, whatever its folder is called. */
const MARKS_OF_AN_ENVIRONMENT = ['pyvenv.cfg', 'conda-meta'];

export function isClutter(folder: string): boolean {
  const name = basename(folder);
  if (name.startsWith('.') || MADE_BY_TOOLS.has(name)) return true;
  // `python -m venv .` puts the environment in with the student's own files.
  const holds = (entry: string) => existsSync(join(folder, entry));
  return MARKS_OF_AN_ENVIRONMENT.some(holds) && !holds(COURSE_FILE);
}

function isPython(name: string): boolean {
  return name.endsWith('.py') && !name.startsWith('.');
}

/** The Python files under a folder, by their paths from it. Links to folders are not followed. */
export async function pythonFilesIn(folder: string, depth = Infinity): Promise<string[]> {
  const entries = await promisify<string, Options, Entry[]>(walk)(folder, {
    basePath: '',
    deepFilter: ({ path }) => !isClutter(join(folder, path)) && path.split(sep).length <= depth,
    entryFilter: ({ name, dirent }) => isPython(name) && !dirent.isDirectory(),
    errorFilter: () => true,
  });
  return entries.map(({ path }) => path).sort();
}
