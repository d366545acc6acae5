import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { windowUrl } from './browser.mjs';
import { packagedExtension, serve } from './code-server.mjs';
import { onPath } from './programs.mjs';

const folder = resolve('examples');
const example = resolve(folder, '3-overflow-two-steps.grid');

if (onPath('code')) {
  // On Windows, `code` is a batch file, which only a shell can run.
  const shell = process.platform === 'win32';
  const args = [`--extensionDevelopmentPath=${resolve('.')}`, folder, example];
  const quoted = args.map((arg) => (shell ? `"${arg}"` : arg));
  process.exit(spawnSync('code', quoted, { stdio: 'inherit', shell }).status ?? 1);
}

const password = randomBytes(12).toString('base64url');
// A file that opens before the extension has loaded would otherwise come up as text.
const settings = { 'workbench.editorAssociations': { '*.grid': 'overflowGrid.editor' } };
const { url } = await serve({ vsix: packagedExtension(), password, settings });
const payload = [
  ['openFile', `vscode-remote://${new URL(url).host}${pathToFileURL(example).pathname}`],
];
console.log(`
Overflow Grid is running in VS Code. Ctrl+C stops it.

  Address:  ${windowUrl(url, folder, payload)}
  Password: ${password}
`);
