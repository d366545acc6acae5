// Runs the extension host's tests in a real VS Code, or else the module that is named.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { makeProfile } from '../../scripts/code-server.mjs';

const STAND_INS = ['test/host/python-stand-in', 'test/host/environments-stand-in'];

await build({
  entryPoints: ['test/host/index.ts', 'test/host/*.test.ts'],
  outdir: 'out/host',
  bundle: true,
  platform: 'node',
  external: ['vscode', 'mocha'],
});

// On Windows, runTests hands its arguments to the shell as they are.
const quoted = (path) => (process.platform === 'win32' ? `"${path}"` : path);
const profile = makeProfile();
const folder = mkdtempSync(join(tmpdir(), 'overflow-grid-'));
try {
  await runTests({
    vscodeExecutablePath:
      process.env.DESKTOP_VSCODE || resolve('test/host/code-server-launcher.mjs'),
    extensionDevelopmentPath: ['.', ...STAND_INS].map((path) => quoted(resolve(path))),
    extensionTestsPath: quoted(resolve(process.argv[2] ?? 'out/host/index.js')),
    launchArgs: [
      quoted(folder),
      ...profile.flags.map((flag) => (flag.startsWith('-') ? flag : quoted(flag))),
    ],
  });
} finally {
  profile.remove();
  for (const path of [folder, 'out/host'])
    rmSync(path, { recursive: true, force: true, maxRetries: 5 });
}
