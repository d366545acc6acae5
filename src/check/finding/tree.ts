// Reads a path into a tree of entries, with zips opened as if they were folders.
import { isUtf8 } from 'node:buffer';
import { type Dirent, existsSync } from 'node:fs';
import { lstat, mkdtemp, readdir, realpath, stat, symlink } from 'node:fs/promises';
import { basename, join, resolve, sep } from 'node:path';
import { notUnpacked, systemCause, unfollowedLink, unreadableFolder } from './messages';
import { isMadeByTools, isPython, isZip } from './names';
import { type Unpacked, unzip } from './zip';

/** What a Python environment holds, whatever its folder is called. */
const MARKS_OF_AN_ENVIRONMENT = ['pyvenv.cfg', 'conda-meta'];
const COLLATOR = new Intl.Collator('en', { numeric: true });

/** A file, or a folder or an unpacked zip with its `entries`. */
export interface Entry {
  /** Its name in its folder. In a virtual folder, the name that the student gave it. */
  name: string;
  /** The path as the user knows it, which may lead through zips. */
  shown: string;
  /** Where it can be read. */
  path: string;
  entries?: Entry[];
  /** A folder that is on no disk: one student's entries, out of a folder that others share. */
  isVirtual?: boolean;
  /** Why it cannot be read, as a message for the user. */
  problem?: string;
  /** From `readContents`. A `part` is only `get_overflow_list`, or a misspelt name. */
  defines?: 'overflow' | 'part';
  /** From `readContents`: the names of the modules that it imports. */
  imports?: string[];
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

/** Everything under a path, except what tools make, such as `.git` and Python environments. */
export async function readTree(root: Entry, search: Search = {}): Promise<Entry> {
  const { scratch, depth = Infinity, ignores, signal } = search;

  async function readFile(file: Entry, level: number, outer?: Unpacked): Promise<Entry> {
    if (!scratch || !isZip(file.name)) return file;
    const folder = await mkdtemp(join(scratch, 'zip-'));
    const zip = await unzip(file.path, folder, outer?.allowance, signal);
    if (zip instanceof Error) return { ...file, problem: notUnpacked(file.name, zip) };
    return { ...(await readFolder({ ...file, path: folder }, level, zip)), path: file.path };
  }

  async function readFolder(folder: Entry, level: number, zip?: Unpacked): Promise<Entry> {
    signal?.throwIfAborted();
    const listing = await list(folder, scratch).catch(systemCause);
    if (typeof listing === 'string') {
      return { ...folder, problem: unreadableFolder(folder.name, listing) };
    }
    const entries: Entry[] = [];
    for (const { isFolder, isLink, ...entry } of listing) {
      if (isFolder && (level >= depth || (await isSkipped(entry)))) continue;
      // A link in a student's folder could lead round in a circle, or to another student's work.
      if (isLink && level > 0 && (isFolder || (await leadsOutside(entry, folder)))) {
        entries.push({ ...entry, problem: unfollowedLink(entry.name) });
      } else {
        entries.push(await (isFolder ? readFolder : readFile)(entry, level + 1, zip));
      }
    }
    for (const { name, error } of zip?.failures.get(folder.path) ?? []) {
      entries.push({ ...entryIn(folder, name), problem: notUnpacked(name, error) });
    }
    return { ...folder, entries: entries.sort(byName) };
  }

  async function isSkipped(folder: Entry): Promise<boolean> {
    return (await isEnvironment(folder)) || ((await ignores?.(folder.path)) ?? false);
  }

  return (await leadsToFolder(root.path)) ? readFolder(root, 0) : readFile(root, 0);
}

/** Every entry under this one that has none of its own, those nearest the top first. */
export function listLeaves(entry: Entry): Entry[] {
  const all = [entry];
  // An array's iterator also visits what is added on the way.
  for (const { entries = [] } of all) for (const inner of entries) all.push(inner);
  return all.filter(({ entries }) => !entries);
}

/** What a folder holds, by name. `isFolder` is also true of a link to a folder. */
export async function list(folder: Entry, scratch?: string) {
  const listing: (Entry & { isFolder: boolean; isLink: boolean })[] = [];
  for (const item of await readdir(folder.path, { encoding: 'buffer', withFileTypes: true })) {
    const isText = isUtf8(item.name);
    const entry = entryIn(folder, item.name.toString(isText ? 'utf8' : 'latin1'));
    if (isMadeByTools(entry.name)) continue;
    const exactPath = Buffer.concat([Buffer.from(resolve(folder.path) + sep), item.name]);
    if (!isText) {
      // No string can name it, so it is reached through a link.
      if (!scratch) continue;
      entry.path = join(await mkdtemp(join(scratch, 'link-')), entry.name);
      await symlink(exactPath, entry.path);
    }
    const isFolder = item.isSymbolicLink() ? await leadsToFolder(entry.path) : item.isDirectory();
    listing.push({ ...entry, isFolder, isLink: await isRealLink(item, exactPath) });
  }
  return listing.sort(byName);
}

function entryIn(folder: Entry, name: string): Entry {
  return { name, shown: join(folder.shown, name), path: join(folder.path, name) };
}

function byName(a: Entry, b: Entry): number {
  return COLLATOR.compare(a.name, b.name);
}

/** On Windows a listing calls every reparse point a link, OneDrive's folders included. */
async function isRealLink(item: Dirent<Buffer>, path: Buffer): Promise<boolean> {
  if (!item.isSymbolicLink()) return false;
  return (await lstat(path).catch(() => item)).isSymbolicLink();
}

async function leadsOutside(link: Entry, folder: Entry): Promise<boolean> {
  const [target, inside] = await Promise.all(
    [link, folder].map(({ path }) => realpath(path).catch(() => path)),
  );
  return !target.startsWith(inside + sep);
}

/** `python -m venv .` puts the environment in with the student's own files. */
async function isEnvironment({ path }: Entry): Promise<boolean> {
  const isMarked = MARKS_OF_AN_ENVIRONMENT.some((mark) => existsSync(join(path, mark)));
  return isMarked && !(await readdir(path).catch(() => [])).some(isPython);
}

async function leadsToFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isDirectory() ?? false;
}
