import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';

const TIMEOUT_MS = 20_000;
const POLL_INTERVAL_MS = 30;

/** Reads a value until it equals or matches what is expected. */
export async function eventually(read: () => unknown, expected: unknown, timeoutMs = TIMEOUT_MS) {
  for (const deadline = Date.now() + timeoutMs; ; await sleep(POLL_INTERVAL_MS)) {
    try {
      const actual = await read();
      if (expected instanceof RegExp) return assert.match(String(actual), expected);
      return assert.deepEqual(actual, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}
