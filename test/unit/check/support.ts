import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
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

/** Python that starts a child, records both ids and its folder in a file, and goes on. */
export function leavingTraces(record: string): string {
  return `
import json, os, subprocess, sys
child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(120)"])
with open(${JSON.stringify(record)}, "w") as record:
    json.dump({"ids": [os.getpid(), child.pid], "folder": os.getcwd()}, record)
`;
}

export async function tracesIn(record: string): Promise<{ ids: number[]; folder: string }> {
  for (;;) {
    try {
      return JSON.parse(readFileSync(record, 'utf8'));
    } catch {
      await setTimeout(10);
    }
  }
}

/** Resolves once the processes are gone; Mocha's timeout fails a test in which they stay. */
export async function assertCleared(record: string): Promise<void> {
  const { ids, folder } = await tracesIn(record);
  assert.equal(existsSync(dirname(folder)), false);
  while (ids.some(isRunning)) await setTimeout(10);
}

function isRunning(id: number): boolean {
  try {
    process.kill(id, 0);
    // In a container, nothing may ever collect an orphan that has ended.
    return process.platform !== 'linux' || !readFileSync(`/proc/${id}/stat`).includes(') Z ');
  } catch {
    return false;
  }
}
