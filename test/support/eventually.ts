import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 20_000;

/** Reads a value until it equals or matches what is expected. */
export async function eventually(read: () => unknown, expected: unknown) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(30)) {
    try {
      const actual = await read();
      if (expected instanceof RegExp) return assert.match(String(actual), expected);
      return assert.deepEqual(actual, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
