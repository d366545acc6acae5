import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { FOLDER_PREFIX } from '../../../src/check/running/temporary-copy';
import type { Verdict } from '../../../src/check/verdict';
import { scratchFolder } from '../cli/scratch';

export const fixture = (name: string) => join(__dirname, '../../fixtures/solutions', name);

export const RIGHT = readFileSync(fixture('right/stable/plain.py'), 'utf8');

/** The right solution, with lines of Python put at the start of `overflow`. */
export function rightAfter(...lines: string[]): string {
  const body = lines.map((line) => `    ${line}\n`).join('');
  return RIGHT.replace(/^def overflow\(.*\n/m, (heading) => heading + body);
}

export type Files = Record<string, string | Buffer>;

export function writeFiles(folder: string, files: Files): void {
  for (const [name, contents] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
}

/** Writes each set of files to a folder of its own, and gives the path of the first. */
export function submissions(): (files: Files | string) => string {
  const scratch = scratchFolder();
  let count = 0;
  return (given) => {
    const files = typeof given === 'string' ? { 'a1_partd.py': given } : given;
    const folder = join(scratch(), `submission ${++count}`);
    writeFiles(folder, files);
    return join(folder, Object.keys(files)[0]);
  };
}

export function assertVerdict<Kind extends Verdict['verdict']>(
  result: Verdict,
  kind: Kind,
  message = /./,
): asserts result is Extract<Verdict, { verdict: Kind }> {
  assert.equal(result.verdict, kind, result.message);
  assert.match(result.message, message);
}

/** Python that says where it runs, in a file of its own folder, and waits until that is read. */
export function announcing(name: string): string {
  return `
import os, threading
with open("draft", "w") as draft:
    draft.write(str(os.getpid()))
os.replace("draft", "${name}")
while os.path.exists("${name}"):
    threading.Event().wait(0.01)
`;
}

/** Finds the process and the temporary folder of a solution that is `announcing` itself. */
export async function awaitAnnouncement(
  name: string,
  beforeItGoesOn?: (id: number) => void,
): Promise<{ id: number; folder: string }> {
  for (; ; await setTimeout(10)) {
    const folders = readdirSync(tmpdir()).filter((entry) => entry.startsWith(FOLDER_PREFIX));
    const file = folders.map((folder) => join(tmpdir(), folder, name)).find(existsSync);
    if (!file) continue;
    const id = Number(readFileSync(file, 'utf8'));
    beforeItGoesOn?.(id);
    rmSync(file);
    return { id, folder: dirname(file) };
  }
}

export function assertCleared({ id, folder }: { id: number; folder: string }): void {
  assert.deepEqual([existsSync(folder), isRunning(id)], [false, false]);
}

export function isRunning(id: number): boolean {
  try {
    process.kill(id, 0);
    // In a container, nothing may ever collect an orphan that has ended.
    return process.platform !== 'linux' || !readFileSync(`/proc/${id}/stat`).includes(') Z ');
  } catch {
    return false;
  }
}
