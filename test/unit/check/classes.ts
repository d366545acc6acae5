import { join, relative, sep } from 'node:path';
import { expandWildcards, findSubmissions } from '../../../src/check';
import { scratchFolder } from '../cli/scratch';
import { type Files, writeFiles } from './support';

export const empty = (...names: string[]) => Object.fromEntries(names.map((name) => [name, '']));

/** Writes classes to folders of their own, and finds their submissions without checking them. */
export function classFinder() {
  const [scratch, temporary] = [scratchFolder(), scratchFolder()];
  /** Each row's `shown` is the path of its file from the class's folder. */
  async function search(name: string, files: Files, pattern = '') {
    const folder = join(scratch(), name);
    writeFiles(folder, files);
    const roots = await expandWildcards(join(folder, pattern), temporary());
    const rows = await findSubmissions(roots, { scratch: temporary() });
    return rows.map((row) => ({
      ...row,
      shown: relative(folder, row.file.shown).replaceAll(sep, '/'),
    }));
  }
  return { scratch, temporary, search };
}
