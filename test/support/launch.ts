// Starts VS Code on a folder: code-server in a browser, or the desktop program in DESKTOP_VSCODE.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { resolveCliPathFromVSCodeExecutablePath } from '@vscode/test-electron';
import spawn from 'cross-spawn';
import { _electron } from 'playwright-core';
import { launchBrowser, windowUrl } from '../../scripts/browser.mjs';
import { makeProfile, packagedExtension, serve } from '../../scripts/code-server.mjs';

export interface WindowSetup {
  files?: Record<string, string | Buffer>;
  /** The workspace's settings. */
  settings?: object;
  /** The user's settings, and whether VS Code asks about trust. Each gets a VS Code of its own. */
  profile?: { settings?: object; trust?: boolean };
  prepare?(folder: string): void;
  size?: { width: number; height: number };
  pixelRatio?: number;
  reducedMotion?: boolean;
}

let browser;
const servers = new Map();

export const launch = process.env.DESKTOP_VSCODE ? launchDesktop : launchInBrowser;

async function launchInBrowser(
  folder: string,
  { profile, size, pixelRatio, reducedMotion }: WindowSetup,
) {
  const key = JSON.stringify(profile);
  if (!servers.has(key)) servers.set(key, await serve({ vsix: packagedExtension(), ...profile }));
  browser ??= await launchBrowser();
  const context = await browser.newContext({
    viewport: size ?? { width: 1280, height: 800 },
    deviceScaleFactor: pixelRatio,
    reducedMotion: reducedMotion ? 'reduce' : 'no-preference',
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const page = await context.newPage();
  await page.goto(windowUrl(servers.get(key).url, folder));
  const quit = async () => {
    // Leaving the page tells the server to end this window's extension host.
    await page.goto('about:blank').catch(() => undefined);
    await context.close();
  };
  page.on('dialog', (dialog) => void dialog.accept());
  return { page, quit, backups: join(servers.get(key).profileFolder, 'User', 'Backups') };
}

async function launchDesktop(
  folder: string,
  { profile: wanted, size, pixelRatio, reducedMotion }: WindowSetup,
) {
  const executablePath = process.env.DESKTOP_VSCODE;
  const drawnByVSCode = {
    'files.simpleDialog.enable': true,
    'window.dialogStyle': 'custom',
    'window.menuStyle': 'custom',
    'window.titleBarStyle': 'custom',
  };
  const profile = makeProfile({ ...drawnByVSCode, ...wanted?.settings });
  const cli = resolveCliPathFromVSCodeExecutablePath(executablePath);
  const install = spawn.sync(cli, [...profile.flags, '--install-extension', packagedExtension()]);
  assert.equal(install.status, 0, String(install.error ?? install.stderr));
  const flags = [
    '--no-sandbox',
    '--skip-welcome',
    `--force-device-scale-factor=${pixelRatio ?? 1}`,
  ];
  if (!wanted?.trust) flags.push('--disable-workspace-trust');
  const app = await _electron.launch({
    executablePath,
    args: [...profile.flags, ...flags, folder],
  });
  const page = await app.firstWindow();
  await page.setViewportSize(size ?? { width: 1280, height: 800 });
  await page.emulateMedia({ reducedMotion: reducedMotion ? 'reduce' : 'no-preference' });
  const quit = async () => {
    await app.evaluate(({ app: electron }) => electron.exit()).catch(() => undefined);
    profile.remove();
  };
  return { page, quit, backups: join(profile.folder, 'Backups') };
}
