import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { type Entry, entryAt, list } from './tree';

/** U+FFFD is what becomes of a byte that is not UTF-8, in a name that the shell has expanded. */
const WILDCARD = /[*?\uFFFD]/;

/**
 * What a path stands for. Windows's shells leave `*` and `?` to the program. A glob library would
 * lose the names that are not UTF-8.
 */
export async function expandWildcards(path: string, scratch: string): Promise<Entry[]> {
  if (existsSync(path)) return [entryAt(path)];
  if (!WILDCARD.test(path) || dirname(path) === path) return [];
  const source = basename(path)
    .replace(/[$()+.[\\\]^{|}]/g, '\\$&')
    .replace(/\*+/g, '.*')
    .replaceAll('?', '.')
    .replaceAll('\uFFFD', '.{1,3}');
  const pattern = new RegExp(`^${source}$`, 'isu');
  const matches: Entry[] = [];
  for (const folder of await expandWildcards(dirname(path), scratch)) {
    const entries = await list(folder, scratch).catch(() => []);
    matches.push(...entries.filter(({ name }) => pattern.test(name)));
  }
  return matches;
}
