import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { resolve } from 'node:path';
import { packagedExtension, serve } from './code-server.mjs';
import { onPath } from './programs.mjs';

if (onPath('code')) {
  // On Windows, `code` is a batch file, which only a shell can run.
  const shell = process.platform === 'win32';
  const args = [`--extensionDevelopmentPath=${resolve('.')}`, resolve('examples')];
  const quoted = args.map((arg) => (shell ? `"${arg}"` : arg));
  process.exit(spawnSync('code', quoted, { stdio: 'inherit', shell }).status ?? 1);
}

const password = randomBytes(12).toString('base64url');
const { url } = await serve({ vsix: packagedExtension(), password });
console.log(`
Overflow Grid is running in VS Code. Ctrl+C stops it.

  Address:  ${url}?folder=${encodeURIComponent(resolve('examples'))}
  Password: ${password}
`);
