import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { resolve } from 'node:path';
import { packagedExtension, serve } from './code-server.mjs';
import { onPath } from './programs.mjs';

const examples = resolve('examples');
const firstBoard = resolve('scripts/first-board');

if (onPath('code')) {
  // On Windows, `code` is a batch file, which only a shell can run.
  const shell = process.platform === 'win32';
  const extensions = [resolve('.'), firstBoard].map((path) => `--extensionDevelopmentPath=${path}`);
  const quoted = [...extensions, examples].map((arg) => (shell ? `"${arg}"` : arg));
  process.exit(spawnSync('code', quoted, { stdio: 'inherit', shell }).status ?? 1);
}

const password = randomBytes(12).toString('base64url');
const { url } = await serve({ vsix: packagedExtension(), password, unpacked: [firstBoard] });
console.log(`
Overflow Grid is running in VS Code. Ctrl+C stops it.

  Address:  ${url}?folder=${encodeURIComponent(examples)}
  Password: ${password}
`);
