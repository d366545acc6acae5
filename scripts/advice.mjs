// What to tell a developer when a program that the tests need cannot be installed for them.
const CONDA = {
  win32: 'Install micromamba, with `winget install Mamba.Micromamba`',
  darwin: 'Install micromamba, with `brew install micromamba`',
  linux: 'Put micromamba, mamba or conda on the path',
};

const ADVICE = {
  'code-server': {
    win32:
      'It stands in for VS Code. Install that, with `winget install Microsoft.VisualStudioCode`, ' +
      'and for the tests set DESKTOP_VSCODE to its Code.exe',
  },
  Wine: {
    win32: 'On Windows, `npm test` runs the same tests without it. Use that',
    darwin: 'Install it from winehq.org',
    linux: "Install your system's wine package",
  },
  Chromium: {
    win32: 'Set CHROMIUM to the path of chrome.exe or msedge.exe',
    darwin: 'Install Google Chrome, or set CHROMIUM to the path of a browser like it',
    linux: "Install your system's chromium package, or set CHROMIUM to its path",
  },
};

/** What someone on this system can do about a program that is missing. */
export function adviceFor(program, platform = process.platform) {
  const system = platform in CONDA ? platform : 'linux';
  return `${ADVICE[program]?.[system] ?? CONDA[system]}, and try again.`;
}
