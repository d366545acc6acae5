// Unpacks a zip within limits. An entry that cannot be unpacked does not stop the others.
import { isUtf8 } from 'node:buffer';
import { createWriteStream } from 'node:fs';
import { mkdir, rm, truncate, writeFile } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { crc32 } from 'node:zlib';
import { type Entry, getFileNameLowLevel, openPromise, type ZipFile } from 'yauzl';
import { grouped } from '../../engine/humanize';
import { MAX_SOURCE_BYTES } from '../limits';
import { groupBy } from './group-by';
import { isMadeByTools, isZip } from './names';
import { unusedNames } from './unused-names';

const MEBIBYTE = 2 ** 20;
const OUTERMOST = { bytes: 1024 * MEBIBYTE, files: 40_000 };
/** A zip may hold this share of the limits of the one around it, so that no student uses them up. */
const SHARE = 1 / 4;
const DEEPEST = 4;
/** Counting even what is not unpacked, such as a Python environment. */
const MOST_ENTRIES = 500_000;
const MOST_LEVELS = 32;

/** What a zip may still unpack, counting the zips inside it. */
export class Allowance {
  private readonly depth: number;
  private readonly used = { bytes: 0, files: 0 };

  constructor(private readonly outer?: Allowance) {
    this.depth = outer ? outer.depth + 1 : 0;
    if (this.depth >= DEEPEST) throw new Error(`it lies inside ${DEEPEST} other zips`);
  }

  spend(bytes: number, files: number): void {
    const share = SHARE ** this.depth;
    if (this.used.bytes + bytes > OUTERMOST.bytes * share) {
      throw new Error(`it is past a limit of ${grouped((OUTERMOST.bytes * share) / MEBIBYTE)} MiB`);
    }
    if (this.used.files + files > OUTERMOST.files * share) {
      throw new Error(`it is past a limit of ${grouped(OUTERMOST.files * share)} files`);
    }
    this.outer?.spend(bytes, files);
    this.used.bytes += bytes;
    this.used.files += files;
  }
}

export interface Unpacked {
  /** What is left for the zips inside this one. */
  allowance: Allowance;
  /** The entries that could not be unpacked, by the path of the folder that should hold them. */
  failures: Map<string, { name: string; error: Error }[]>;
}

/** Unpacks into an empty folder. It gives an error only if the zip as a whole cannot be read. */
export async function unzip(
  path: string,
  folder: string,
  outer?: Allowance,
  signal?: AbortSignal,
): Promise<Unpacked | Error> {
  let zip: ZipFile | undefined;
  try {
    const allowance = new Allowance(outer);
    zip = await openPromise(path, { autoClose: false, decodeStrings: false });
    if (zip.entryCount > MOST_ENTRIES) {
      throw new Error(`it has over ${grouped(MOST_ENTRIES)} entries`);
    }
    const targets = await planTargets(zip, folder);
    // The reader holds each entry to the size that it declares.
    const bytes = targets.reduce((sum, target) => sum + bytesToWrite(target), 0);
    allowance.spend(bytes, targets.length);
    return { allowance, failures: await extractAll(zip, targets, signal) };
  } catch (error) {
    signal?.throwIfAborted();
    return error as Error;
  } finally {
    zip?.close();
  }
}

/** A file to write, with the zip's entry for it, or else a folder. */
interface Target {
  path: string;
  entry?: Entry;
  isTooDeep?: boolean;
}

/**
 * Gives each entry a path that any system can write, that stays inside the folder, and that no other
 * has. A folder comes before what it holds.
 */
async function planTargets(zip: ZipFile, root: string): Promise<Target[]> {
  const targets: Target[] = [];
  const folderPaths = new Map<string, string>();
  const unused = unusedNames();
  for await (const entry of zip.eachEntry()) {
    const names = nameOf(entry)
      .split('/')
      .filter((name, index, all) => index === all.length - 1 || !/^\.{0,2}$/.test(name));
    let parent = root;
    for (const [level, name] of names.slice(0, MOST_LEVELS).entries()) {
      if (name === '' || isMadeByTools(name)) break;
      if (level === names.length - 1) {
        targets.push({ path: unused(parent, name), entry });
        break;
      }
      const key = `${parent}/${name}`;
      parent = folderPaths.get(key) ?? unused(parent, name);
      if (!folderPaths.has(key)) {
        targets.push({ path: parent, isTooDeep: level === MOST_LEVELS - 1 });
      }
      folderPaths.set(key, parent);
    }
  }
  return targets;
}

async function extractAll(zip: ZipFile, targets: Target[], signal?: AbortSignal) {
  const failures: { folder: string; name: string; error: Error }[] = [];
  for (const target of targets) {
    const { path } = target;
    try {
      await extract(zip, target, signal);
    } catch (error) {
      signal?.throwIfAborted();
      failures.push({ folder: dirname(path), name: basename(path), error: error as Error });
      // Half a module must not be imported. If its path was at fault, there is nothing to remove.
      await rm(path, { force: true }).catch(() => undefined);
    }
  }
  return groupBy(failures, ({ folder }) => folder);
}

/** macOS writes UTF-8 without saying so. */
function nameOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry): string {
  const flags = isUtf8(fileNameRaw) ? 0x800 : generalPurposeBitFlag;
  return getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
}

function bytesToWrite({ path, entry }: Target): number {
  const size = entry?.uncompressedSize ?? 0;
  return isZip(path) ? size : Math.min(size, MAX_SOURCE_BYTES + 1);
}

async function extract(zip: ZipFile, target: Target, signal?: AbortSignal): Promise<void> {
  const { path, entry, isTooDeep } = target;
  if (isTooDeep) throw new Error(`it is nested ${MOST_LEVELS} folders deep`);
  if (!entry) return mkdir(path);
  if (entry.isEncrypted()) throw new Error('it has a password');
  const bytes = bytesToWrite(target);
  if (bytes < entry.uncompressedSize) {
    // Of a file too large to be run, only that fact is needed.
    await writeFile(path, '');
    return truncate(path, bytes);
  }
  const checksum = entry.crc32;
  async function* verified(chunks: AsyncIterable<Buffer>) {
    let sum = 0;
    for await (const chunk of chunks) {
      sum = crc32(chunk, sum);
      yield chunk;
    }
    if (sum !== checksum) throw new Error('it is damaged');
  }
  const source = await zip.openReadStreamPromise(entry);
  return pipeline(source, verified, createWriteStream(path), { signal });
}
