// Runs VS Code as a local web server, for `npm start` and the tests where there is no desktop.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, delimiter, dirname, join } from 'node:path';
import { codeServer } from './programs.mjs';

export function packagedExtension() {
  const { name, version } = JSON.parse(readFileSync('package.json', 'utf8'));
  return join(process.cwd(), `${name}-${version}.vsix`);
}

/** A throwaway VS Code profile, and the flags that select it. */
export function makeProfile(settings) {
  const folder = mkdtempSync(join(tmpdir(), 'overflow-grid-'));
  mkdirSync(join(folder, 'User'));
  const quiet = {
    'files.autoSave': 'off',
    'workbench.startupEditor': 'none',
    'workbench.secondarySideBar.defaultVisibility': 'hidden',
    'chat.disableAIFeatures': true,
    'git.openRepositoryInParentFolders': 'never',
  };
  writeFileSync(join(folder, 'User/settings.json'), JSON.stringify({ ...quiet, ...settings }));
  return {
    folder,
    flags: ['--user-data-dir', folder, '--extensions-dir', join(folder, 'extensions')],
    remove: () => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }),
  };
}

/**
 * Serves VS Code on 127.0.0.1 until `stop` is called or this process ends. `unpacked` names the
 * folders of further extensions.
 */
export async function serve({ vsix, unpacked = [], password, settings, trust = false } = {}) {
  const program = codeServer();
  const profile = makeProfile(settings);
  const flags = [...profile.flags, '--config', join(profile.folder, 'config.yaml')];
  const env = {
    ...process.env,
    PATH: dirname(program) + delimiter + process.env.PATH,
    EXTENSIONS_GALLERY: '{}',
    PASSWORD: password,
    HASHED_PASSWORD: undefined,
    PORT: undefined,
    // Inside another VS Code's terminal, code-server would hand the request over to that one.
    VSCODE_IPC_HOOK_CLI: undefined,
  };
  for (const folder of unpacked) {
    cpSync(folder, join(profile.folder, 'extensions', basename(folder)), { recursive: true });
  }
  if (vsix) execFileSync(program, [...flags, '--install-extension', vsix], { env, stdio: 'pipe' });

  const server = spawn(
    program,
    [
      ...flags,
      ...['--auth', password ? 'password' : 'none', '--bind-addr', '127.0.0.1:0'],
      ...['--disable-telemetry', '--disable-update-check', '--disable-proxy'],
      ...(trust ? [] : ['--disable-workspace-trust']),
    ],
    { env, detached: true, stdio: ['ignore', 'pipe', 'ignore'] },
  );
  const stop = () => {
    process.off('exit', stop);
    if (server.exitCode === null && server.signalCode === null)
      process.kill(-server.pid, 'SIGKILL');
    profile.remove();
  };
  process.on('exit', stop);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.once(signal, () => process.exit(130));

  let log = '';
  const url = await new Promise((resolve, reject) => {
    server.stdout.on('data', (text) => {
      const address = (log += text).match(/listening on (http:\S+)/);
      if (address) resolve(address[1]);
    });
    once(server, 'exit').then(() => reject(new Error(`code-server stopped:\n${log}`)), reject);
  });
  return { url, stop, pid: server.pid, profileFolder: profile.folder };
}
