import { sep } from 'node:path';
import { promisify } from 'node:util';
import { type Entry, type Options, walk } from '@nodelib/fs.walk';

const MADE_BY_TOOLS = new Set(['__pycache__', '__MACOSX', 'node_modules', 'site-packages', 'venv']);

export function isClutter(name: string): boolean {
  return name.startsWith('.') || MADE_BY_TOOLS.has(name);
}

/** The Python files under a folder, by their paths from it. Links to folders are not followed. */
export async function pythonFilesIn(folder: string, depth = Infinity): Promise<string[]> {
  const entries = await promisify<string, Options, Entry[]>(walk)(folder, {
    basePath: '',
    deepFilter: ({ name, path }) => !isClutter(name) && path.split(sep).length <= depth,
    entryFilter: ({ name, dirent }) =>
      name.endsWith('.py') && !isClutter(name) && !dirent.isDirectory(),
    errorFilter: () => true,
  });
  return entries.map(({ path }) => path).sort();
}
