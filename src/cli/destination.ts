// Every file that a command writes goes through here.
import {
  accessSync,
  type BigIntStats,
  constants,
  createReadStream,
  fstatSync,
  lstatSync,
  mkdirSync,
  statSync,
} from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import type { Chunk } from '../export/chunks';
import { BYTES_EXAMINED, firstLine, mayBeSomeonesWork } from '../export/overwrite';
import { CommandError, explainSystemError } from './command-error';
import { surviveClosedPipe, print } from './output';

export { SUBMISSION } from '../export/overwrite';

type Chunks = Iterable<Chunk> | AsyncIterable<Chunk>;

const [STDIN, STDOUT] = [0, 1];
/** Paths that name an open descriptor, such as `/dev/stdout`, `/dev/fd/3` and `/proc/self/fd/3`. */
const OPEN_DESCRIPTOR = /^\/(dev\/(std|fd\/)|proc\/[^/]+\/fd\/)/;

/**
 * Throws a `CommandError` if writing to a path would fail, or would destroy something. Call it before
 * long work, so that the user hears at once.
 * @param inputs The files that the command reads, with `-` for standard input.
 * @param opening How the output begins. A Python file with that first line is an earlier output.
 */
export async function validateOutput(
  path: string,
  inputs: string[],
  opening: Chunk = '',
): Promise<void> {
  if (path === '-') return;
  surviveClosedPipe();
  try {
    const reason = await findRefusal(path, inputs, opening);
    if (reason) throw new CommandError(`${path}: ${reason}`);
  } catch (error) {
    throw explainSystemError(path, error);
  }
}

/**
 * Writes chunks as they are made, to a path or to standard output for `-`. A file appears, or is
 * replaced, only once it is complete.
 */
export async function writeOutput(path: string, source: Chunks, inputs: string[]): Promise<void> {
  const rest = concatenate(source);
  const { value: opening = '' } = await rest.next();
  await validateOutput(path, inputs, opening);
  const chunks = concatenate([opening], rest);
  if (isStandardOutput(path)) {
    for await (const chunk of chunks) await print(chunk);
    return;
  }
  const { replaceFile } = await import('./replace-file'); // Not loaded for standard output.
  try {
    if (isReplaceable(path)) await replaceFile(path, chunks);
    else await writeFile(path, chunks, { flag: 'a' });
  } catch (error) {
    throw explainSystemError(path, error);
  }
}

export function isStandardOutput(path: string): boolean {
  if (path === '-') return true;
  const existing = statIfExists(path);
  return existing !== undefined && isSameFile(existing, statIfExists(STDOUT));
}

/**
 * Whether a path is an ordinary file, or nothing yet, so that a finished draft can be renamed to
 * it. A device, a pipe, or a link to a file that does not exist is written to directly.
 */
function isReplaceable(path: string): boolean {
  const isFile = statIfExists(path)?.isFile() ?? !lstatSync(path, { throwIfNoEntry: false });
  return isFile && !OPEN_DESCRIPTOR.test(resolve(path));
}

/**
 * As `validateOutput`, for files in a folder that may not exist yet. Only a file that begins with
 * `opening` may be replaced.
 */
export async function validateFolder(
  folder: string,
  names: string[],
  opening: string,
): Promise<void> {
  try {
    const existing = statIfExists(folder);
    if (existing && !existing.isDirectory()) {
      throw new CommandError(`${folder}: this is not a folder`);
    }
    const paths = existing ? names.map((name) => join(folder, name)) : [outermostMissing(folder)];
    for (const path of paths) {
      if (statIfExists(path) && !(await beginsWith(path, opening))) {
        throw new CommandError(
          `${path}: this is not from an earlier report. Choose another folder`,
        );
      }
      await validateOutput(path, [], opening);
    }
  } catch (error) {
    throw explainSystemError(folder, error);
  }
}

export function makeFolder(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
  } catch (error) {
    throw explainSystemError(folder, error);
  }
}

export async function beginsWith(path: string, opening: string): Promise<boolean> {
  try {
    return !!statIfExists(path)?.isFile() && firstLine(await readStart(path)) === opening;
  } catch {
    return false;
  }
}

async function* concatenate(...sources: Chunks[]): AsyncGenerator<Chunk, undefined> {
  for (const source of sources) yield* source;
}

function readStart(path: string): Promise<string> {
  return text(createReadStream(path, { end: BYTES_EXAMINED }));
}

function outermostMissing(path: string): string {
  const parent = dirname(path);
  return parent === path || statIfExists(parent) ? path : outermostMissing(parent);
}

async function findRefusal(
  path: string,
  inputs: string[],
  opening: Chunk,
): Promise<string | undefined> {
  const existing = statIfExists(path);
  if (!existing) {
    accessSync(dirname(path), constants.W_OK);
    return undefined;
  }
  if (existing.isDirectory()) return 'this is a folder';
  if (!existing.isFile()) return undefined;
  if (inputs.some((input) => isSameFile(existing, statIfExists(input === '-' ? STDIN : input)))) {
    return 'this is what the command reads. Write to another file';
  }
  if (OPEN_DESCRIPTOR.test(resolve(path))) return undefined;
  // The mode is checked here because the system ignores it for an administrator, and in a rename.
  if ((existing.mode & 0o222n) === 0n) return 'this file is read-only';
  accessSync(path, constants.W_OK);

  return mayBeSomeonesWork(path, await readStart(path), opening)
    ? "this may be someone's work. Write to another file, or delete it first"
    : undefined;
}

function statIfExists(file: string | number): BigIntStats | undefined {
  const exact = { bigint: true, throwIfNoEntry: false } as const;
  return typeof file === 'number' ? fstatSync(file, exact) : statSync(file, exact);
}

/** Windows gives every pipe and device the inode number 0, so that number proves nothing. */
function isSameFile(a: BigIntStats, b: BigIntStats | undefined): boolean {
  return a.ino !== 0n && a.ino === b?.ino && a.dev === b.dev;
}
