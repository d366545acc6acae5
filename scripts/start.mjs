import { randomBytes } from 'node:crypto';
import { resolve } from 'node:path';
import { resolveCliPathFromVSCodeExecutablePath } from '@vscode/test-electron';
import spawn from 'cross-spawn';
import { packagedExtension, serve } from './code-server.mjs';
import { downloadedVSCode, installedCode } from './desktop.mjs';
import { onPath } from './programs.mjs';

const examples = resolve('examples');
const firstBoard = resolve('scripts/first-board');

const code = onPath('code') ?? installedCode() ?? (await downloadedCode());
if (code) {
  const extensions = [resolve('.'), firstBoard].map((path) => `--extensionDevelopmentPath=${path}`);
  process.exit(spawn.sync(code, [...extensions, examples], { stdio: 'inherit' }).status ?? 1);
}

const password = randomBytes(12).toString('base64url');
const { url } = await serve({ vsix: packagedExtension(), password, unpacked: [firstBoard] });
console.log(`
Overflow Grid is running in VS Code. Ctrl+C stops it.

  Address:  ${url}?folder=${encodeURIComponent(examples)}
  Password: ${password}
`);

async function downloadedCode() {
  const program = await downloadedVSCode();
  return program && resolveCliPathFromVSCodeExecutablePath(program);
}
