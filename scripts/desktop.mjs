// Where desktop VS Code is, on each system.
import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { downloadAndUnzipVSCode } from '@vscode/test-electron';

/** The `code` command where VS Code's installers put it, which need not be on the path. */
export function installedCode({ platform, env } = process, home = homedir()) {
  const inApp = 'Visual Studio Code.app/Contents/Resources/app/bin/code';
  const inFolder = 'Microsoft VS Code/bin/code.cmd';
  const places = {
    darwin: ['/Applications', join(home, 'Applications'), join(home, 'Downloads')].map((folder) =>
      join(folder, inApp),
    ),
    win32: [env.LOCALAPPDATA && join(env.LOCALAPPDATA, 'Programs'), env.ProgramFiles]
      .filter(Boolean)
      .map((folder) => join(folder, inFolder)),
    linux: ['/usr/share/code/bin/code', '/snap/bin/code'],
  };
  return places[platform]?.find(existsSync);
}

/** A downloaded VS Code's program, if there is a screen to show it on and it can be had. */
export async function downloadedVSCode() {
  if (process.platform === 'linux' && !process.env.DISPLAY) return undefined;
  try {
    return actualExecutable(await downloadAndUnzipVSCode());
  } catch (error) {
    console.log(`Desktop VS Code could not be downloaded: ${error.message}`);
    return undefined;
  }
}

/** @vscode/test-electron 2.5 expects the program on macOS to be named Electron, but it was renamed. */
export function actualExecutable(expected) {
  if (existsSync(expected)) return expected;
  const [only] = readdirSync(dirname(expected));
  return join(dirname(expected), only);
}
