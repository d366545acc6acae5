import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** A folder that lasts as long as the suite that asks for it. */
export function scratchFolder(): () => string {
  let folder: string;
  before(() => (folder = mkdtempSync(join(tmpdir(), 'overflow-grid-'))));
  after(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  return () => folder;
}
