import { isUtf8 } from 'node:buffer';
import { createWriteStream } from 'node:fs';
import { mkdir, truncate, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { crc32 } from 'node:zlib';
import { type Entry, getFileNameLowLevel, openPromise, type ZipFile } from 'yauzl';
import { grouped } from '../../engine/words';
import { MAX_SOURCE_BYTES } from '../limits';
import { unreadableZip } from './messages';
import { isMadeByTools } from './names';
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

/** Unpacks into an empty folder. Gives the allowance for zips inside it, or why it could not. */
export async function unzip(
  path: string,
  folder: string,
  outer?: Allowance,
  signal?: AbortSignal,
): Promise<Allowance | string> {
  let zip: ZipFile | undefined;
  try {
    const allowance = new Allowance(outer);
    zip = await openPromise(path, { autoClose: false, decodeStrings: false });
    if (zip.entryCount > MOST_ENTRIES) {
      throw new Error(`it has over ${grouped(MOST_ENTRIES)} entries`);
    }
    const { folders, files } = await plan(zip);
    // The reader holds each entry to the size that it declares.
    const bytes = [...files].reduce((sum, [name, entry]) => sum + bytesOf(name, entry), 0);
    allowance.spend(bytes, folders.length + files.size);
    for (const name of folders) await mkdir(join(folder, name));
    for (const [name, entry] of files) await extract(zip, entry, join(folder, name), signal);
    return allowance;
  } catch (error) {
    signal?.throwIfAborted();
    return unreadableZip(error as Error);
  } finally {
    zip?.close();
  }
}

/** A path for each entry that any system can write, that stays inside, and that no other has. */
async function plan(zip: ZipFile) {
  const [folders, files] = [new Map<string, string>(), new Map<string, Entry>()];
  const unused = unusedNames();
  for await (const entry of zip.eachEntry()) {
    const names = nameOf(entry)
      .split('/')
      .filter((name, index, all) => index === all.length - 1 || !/^\.{0,2}$/.test(name));
    if (names.length > MOST_LEVELS) throw new Error(`its folders nest over ${MOST_LEVELS} deep`);
    let parent = '';
    for (const [index, name] of names.entries()) {
      if (name === '' || isMadeByTools(name)) break;
      if (index === names.length - 1) files.set(unused(parent, name), entry);
      else {
        const key = `${parent}/${name}`;
        parent = folders.get(key) ?? unused(parent, name);
        folders.set(key, parent);
      }
    }
  }
  return { folders: [...folders.values()], files };
}

/** macOS writes UTF-8 without saying so. */
function nameOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: Entry): string {
  const flags = isUtf8(fileNameRaw) ? 0x800 : generalPurposeBitFlag;
  return getFileNameLowLevel(flags, fileNameRaw, extraFields, false);
}

function bytesOf(name: string, { uncompressedSize }: Entry): number {
  return /\.zip$/i.test(name) ? uncompressedSize : Math.min(uncompressedSize, MAX_SOURCE_BYTES + 1);
}

async function extract(zip: ZipFile, entry: Entry, path: string, signal?: AbortSignal) {
  if (entry.isEncrypted()) throw new Error('it has a password');
  const bytes = bytesOf(path, entry);
  if (bytes < entry.uncompressedSize) {
    // Of a file too large to be run, only that fact is needed.
    await writeFile(path, '');
    return truncate(path, bytes);
  }
  async function* verified(chunks: AsyncIterable<Buffer>) {
    let sum = 0;
    for await (const chunk of chunks) {
      sum = crc32(chunk, sum);
      yield chunk;
    }
    if (sum !== entry.crc32) throw new Error('it is damaged');
  }
  const source = await zip.openReadStreamPromise(entry);
  return pipeline(source, verified, createWriteStream(path), { signal });
}
