import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import CLEANER from '../../python/cleaner.py';
import type { Interpreter } from './interpreter';
import type { Sources } from './sources';

export const FOLDER_PREFIX = 'overflow-grid-check-';

/** A folder that holds a solution's files, and is the only place where it may write. */
export interface TemporaryCopy {
  folder: string;
  remove(): Promise<void>;
}

/** cleaner.py removes the folder when its input ends, as it also does if this process is killed. */
export async function makeTemporaryCopy(
  sources: Sources,
  python: Interpreter,
): Promise<TemporaryCopy> {
  const folder = await mkdtemp(join(resolve(tmpdir()), FOLDER_PREFIX));
  const cleaner = spawn(python.base, ['-I', '-S', '-c', CLEANER, folder], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true, // It must outlive this process, and a terminal's Ctrl+C.
    windowsHide: true,
  });
  const removed = once(cleaner, 'exit').catch(() => rm(folder, { recursive: true, force: true }));
  const remove = async () => {
    cleaner.stdin.destroy();
    await removed;
  };
  try {
    for (const [path, contents] of sources) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), contents);
    }
    return { folder, remove };
  } catch (error) {
    await remove();
    throw error;
  }
}
