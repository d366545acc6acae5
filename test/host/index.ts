import { readdirSync } from 'node:fs';
import { join } from 'node:path';

/** VS Code calls this inside the extension host. */
export async function run() {
  const { default: Mocha } = await import('mocha');
  const mocha = new Mocha({ timeout: 30_000, slow: 5000, color: false });
  const files = readdirSync(__dirname).filter((name) => name.endsWith('.test.js'));
  for (const name of files) mocha.addFile(join(__dirname, name));
  const failures = await new Promise<number>((resolve) => mocha.run(resolve));
  if (failures > 0) throw new Error(`${failures} of the extension host's tests failed`);
}
