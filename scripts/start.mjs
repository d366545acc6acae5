// `npm start`: opens the playground in desktop VS Code, or else serves it with code-server.
import { randomBytes } from 'node:crypto';
import { resolve } from 'node:path';
import { resolveCliPathFromVSCodeExecutablePath } from '@vscode/test-electron';
import spawn from 'cross-spawn';
import { packagedExtension, serve } from './code-server.mjs';
import { downloadedVSCode, installedCode } from './desktop.mjs';
import { preparePlayground } from './playground.mjs';
import { onPath } from './programs.mjs';

const playground = preparePlayground();
const firstBoard = resolve('scripts/first-board');

const code = onPath('code') ?? installedCode() ?? (await downloadedCode());
if (code) {
  const extensions = [resolve('.'), firstBoard].map((path) => `--extensionDevelopmentPath=${path}`);
  process.exit(spawn.sync(code, [...extensions, playground], { stdio: 'inherit' }).status ?? 1);
}

const password = randomBytes(12).toString('base64url');
// This VS Code's profile is deleted when it stops, and the extension's storage with it.
const settings = { 'overflowGrid.examplesFolder': playground };
const { url } = await serve({
  vsix: packagedExtension(),
  password,
  settings,
  unpacked: [firstBoard],
});
console.log(`
Overflow Grid is running in VS Code. Ctrl+C stops it.
What you save is kept in ${playground}

  Address:  ${url}?folder=${encodeURIComponent(playground)}
  Password: ${password}
`);

async function downloadedCode() {
  const program = await downloadedVSCode();
  return program ? resolveCliPathFromVSCodeExecutablePath(program) : undefined;
}
