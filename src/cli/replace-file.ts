import { randomUUID } from 'node:crypto';
import { rmSync, type Stats } from 'node:fs';
import { type FileHandle, open, realpath, rename, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { onExit } from 'signal-exit';
import type { Chunk } from '../export/chunks';

/**
 * Writes chunks to a draft as they come, and then renames it to the file that a path leads to. So
 * that file is never half written, and the draft goes however the command ends.
 */
export async function replaceFile(path: string, chunks: AsyncIterable<Chunk>): Promise<void> {
  const target = await realpath(path).catch(() => path);
  const original = await stat(target).catch(() => undefined);
  // The target's own name may already be as long as a name can be.
  const draft = join(dirname(target), `.${randomUUID()}.tmp`);
  const removeDraft = (): void => rmSync(draft, { force: true });
  const cancelRemoval = onExit(removeDraft);
  try {
    const file = await open(draft, 'wx', original?.mode);
    try {
      if (original) await copyPermissions(original, file);
      await writeFile(file, chunks);
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(draft, target);
  } finally {
    removeDraft();
    cancelRemoval();
  }
}

/** Only an administrator may give a file away, and some disks keep no permissions. */
async function copyPermissions({ uid, gid, mode }: Stats, file: FileHandle): Promise<void> {
  await file.chown(uid, gid).catch(() => undefined);
  await file.chmod(mode).catch(() => undefined);
}
