import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { adviceFor } from '../../scripts/advice.mjs';
import { actualExecutable, installedCode } from '../../scripts/desktop.mjs';
import { preparePlayground } from '../../scripts/playground.mjs';
import { scratchFolder } from './cli/scratch';

describe('the scripts, on Windows and macOS', () => {
  const home = scratchFolder();
  const install = (path: string) => {
    mkdirSync(dirname(join(home(), path)), { recursive: true });
    writeFileSync(join(home(), path), '');
    return join(home(), path);
  };

  it('find a VS Code that is installed but not on the path', () => {
    const windows = { platform: 'win32', env: { LOCALAPPDATA: join(home(), 'Local') } };
    assert.equal(installedCode(windows, home()), undefined);
    const command = install('Local/Programs/Microsoft VS Code/bin/code.cmd');
    assert.equal(installedCode(windows, home()), command);

    install('Applications/Visual Studio Code.app/Contents/Resources/app/bin/code');
    assert.match(
      installedCode({ platform: 'darwin', env: {} }, home()),
      /Applications.Visual Studio Code/,
    );
  });

  it('find the program in a macOS download under its old name or its new one', () => {
    const expected = join(home(), 'Download.app/Contents/MacOS/Electron');
    const renamed = install('Download.app/Contents/MacOS/Code');
    assert.equal(actualExecutable(expected), renamed);
    install('Download.app/Contents/MacOS/Electron');
    assert.equal(actualExecutable(expected), expected);
  });

  it('give no advice that belongs to another system', () => {
    const foreign = {
      win32: /brew|apt|sudo/,
      darwin: /winget|apt|\.exe/,
      linux: /winget|brew|\.exe/,
    };
    for (const [platform, words] of Object.entries(foreign)) {
      for (const program of ['code-server', 'Chromium', 'Wine', 'ruff']) {
        assert.doesNotMatch(adviceFor(program, platform), words);
      }
    }
    assert.doesNotMatch(adviceFor('code-server', 'win32'), /mamba/);
  });
});

describe('the folder that npm start opens', () => {
  const project = scratchFolder();
  before(() => cpSync('examples', join(project(), 'examples'), { recursive: true }));

  it('begins with the examples, and then keeps what the user does', () => {
    const folder = preparePlayground(project());
    assert.deepEqual(readdirSync(folder), readdirSync('examples'));
    writeFileSync(join(folder, 'ring.grid'), '1 2\n');
    rmSync(join(folder, 'ripple.grid'));

    assert.equal(preparePlayground(project()), folder);
    assert.equal(readFileSync(join(folder, 'ring.grid'), 'utf8'), '1 2\n');
    assert.ok(!readdirSync(folder).includes('ripple.grid'));
    assert.match(readFileSync(join(project(), 'examples/ring.grid'), 'utf8'), /^# /);
  });

  it('is ignored by Git', () => {
    cpSync('.gitignore', join(project(), '.gitignore'));
    const git = (...args) => execFileSync('git', args, { cwd: project(), encoding: 'utf8' });
    git('init', '--quiet');
    assert.match(git('check-ignore', join(preparePlayground(project()), 'a.grid')), /a\.grid/);
  });
});
