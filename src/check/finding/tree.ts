import { isUtf8 } from 'node:buffer';
import { existsSync } from 'node:fs';
import { mkdtemp, readdir, stat, symlink } from 'node:fs/promises';
import { basename, join, resolve, sep } from 'node:path';
import { systemCause, unlisted, UNFOLLOWED_LINK } from './messages';
import { isMadeByTools, isPython } from './names';
import { type Allowance, unzip } from './zip';

/** What a Python environment holds, whatever its folder is called. */
const MARKS_OF_AN_ENVIRONMENT = ['pyvenv.cfg', 'conda-meta'];
const BY_NAME = new Intl.Collator('en', { numeric: true });

/** A file, or a folder or an unpacked zip with its `entries`. */
export interface Entry {
  name: string;
  /** The path as the user knows it, which may lead through zips. */
  shown: string;
  /** Where it can be read. */
  path: string;
  entries?: Entry[];
  /** Why there is no looking inside it, as a message for the user. */
  trouble?: string;
}

export interface Search {
  /** A temporary folder. Without one, zips stay shut and names that are not UTF-8 are passed over. */
  scratch?: string;
  /** How many levels of folders to look into, below the first. */
  depth?: number;
  /** Whether a folder is to be left out. */
  ignores?: (path: string) => Promise<boolean>;
  signal?: AbortSignal;
}

export function entryAt(path: string): Entry {
  return { name: basename(path), shown: path, path };
}

/** All that lies under a path, but for what tools leave about. */
export async function readTree(root: Entry, search: Search = {}): Promise<Entry> {
  const { scratch, depth = Infinity, ignores, signal } = search;

  async function open(entry: Entry, level: number, outer?: Allowance): Promise<Entry> {
    if (!scratch || !/\.zip$/i.test(entry.name)) return entry;
    const folder = await mkdtemp(join(scratch, 'zip-'));
    const inner = await unzip(entry.path, folder, outer, signal);
    if (typeof inner === 'string') return { ...entry, trouble: inner };
    return { ...(await read({ ...entry, path: folder }, level, inner)), path: entry.path };
  }

  async function read(folder: Entry, level: number, zip?: Allowance): Promise<Entry> {
    signal?.throwIfAborted();
    const listing = await list(folder, scratch).catch(systemCause);
    if (typeof listing === 'string') return { ...folder, trouble: unlisted(listing) };
    const entries: Entry[] = [];
    for (const { kind, ...entry } of listing) {
      if (kind === 'file') entries.push(await open(entry, level + 1, zip));
      else if (level >= depth || (await isEnvironment(entry)) || (await ignores?.(entry.path))) {
        continue;
      } else if (kind === 'link' && level > 0) entries.push({ ...entry, trouble: UNFOLLOWED_LINK });
      else entries.push(await read(entry, level + 1, zip));
    }
    return { ...folder, entries };
  }

  return (await isFolder(root.path)) ? read(root, 0) : open(root, 0);
}

/** Every entry under this one that has none of its own, those nearest the top first. */
export function leavesOf(entry: Entry): Entry[] {
  const all = [entry];
  // An array's iterator also visits what is added on the way.
  for (const { entries = [] } of all) for (const inner of entries) all.push(inner);
  return all.filter(({ entries }) => !entries);
}

/** What a folder holds, by name. A `link` is one that leads to a folder. */
export async function list(folder: Entry, scratch?: string) {
  const listing: (Entry & { kind: 'file' | 'folder' | 'link' })[] = [];
  for (const item of await readdir(folder.path, { encoding: 'buffer', withFileTypes: true })) {
    const isText = isUtf8(item.name);
    const name = item.name.toString(isText ? 'utf8' : 'latin1');
    if (isMadeByTools(name)) continue;
    let path = join(folder.path, name);
    if (!isText) {
      // No string can name it, so it is reached through a link.
      if (!scratch) continue;
      path = join(await mkdtemp(join(scratch, 'link-')), name);
      await symlink(Buffer.concat([Buffer.from(resolve(folder.path) + sep), item.name]), path);
    }
    const isLink = item.isSymbolicLink() && (await isFolder(path));
    const kind = item.isDirectory() ? 'folder' : isLink ? 'link' : 'file';
    listing.push({ name, shown: join(folder.shown, name), path, kind });
  }
  return listing.sort((a, b) => BY_NAME.compare(a.name, b.name));
}

/** `python -m venv .` puts the environment in with the student's own files. */
async function isEnvironment({ path }: Entry): Promise<boolean> {
  const isMarked = MARKS_OF_AN_ENVIRONMENT.some((mark) => existsSync(join(path, mark)));
  return isMarked && !(await readdir(path).catch(() => [])).some(isPython);
}

async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isDirectory() ?? false;
}
