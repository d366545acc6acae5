// Runs the extension host's tests in a real VS Code, or else the module that is named.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';

await build({
  entryPoints: ['test/host/index.ts', 'test/host/*.test.ts'],
  outdir: 'out/host',
  bundle: true,
  platform: 'node',
  external: ['vscode', 'mocha'],
});

const folder = mkdtempSync(join(tmpdir(), 'overflow-grid-'));
try {
  await runTests({
    vscodeExecutablePath:
      process.env.DESKTOP_VSCODE || resolve('test/host/code-server-launcher.mjs'),
    extensionDevelopmentPath: resolve('.'),
    extensionTestsPath: resolve(process.argv[2] ?? 'out/host/index.js'),
    launchArgs: [folder],
  });
} finally {
  for (const path of [folder, 'out/host']) rmSync(path, { recursive: true, force: true });
}
