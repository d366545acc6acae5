import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import fs, { existsSync, mkdtempSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { assertVerdict, RIGHT, submissions, writeFiles } from './support';
import { compareSolution, findInterpreter } from '../../../src/check';
import { PYTHON } from '../../support/python';
import { scratchFolder } from '../cli/scratch';

const findPython = async (chosen?: string) => (await findInterpreter(chosen)).executable;

const { platform } = process;
const WINDOWS = platform === 'win32';
const onWindows = WINDOWS ? it : it.skip;

/** Scripts that stand in for commands, in the language of this system's shell. */
const SHIM = WINDOWS ? `"${PYTHON}" %*` : `exec "${PYTHON}" "$@"`;
const FAILING = 'exit 1';
const OLD = WINDOWS ? 'echo [7, "old"]' : `echo '[7, "old"]'`;
const LAUNCHER = WINDOWS
  ? `if not "%~1"=="-3" exit /b 2\r\n"${PYTHON}" %2 %3 %4`
  : `[ "$1" = -3 ] && shift && ${SHIM}`;

describe('finding Python', () => {
  const scratch = scratchFolder();
  const submit = submissions();
  const check = (source: string, python?: string) =>
    compareSolution(submit(source), JSON.parse('[[2,0],[0,0]]'), { stop: 'stable', python });

  const replaced = new Map<string, string | undefined>();
  function setVariable(name: string, value: string) {
    if (!replaced.has(name)) replaced.set(name, process.env[name]);
    process.env[name] = value;
  }
  const pretendToBe = (value: string) => Object.defineProperty(process, 'platform', { value });
  afterEach(() => {
    pretendToBe(platform);
    for (const [name, value] of replaced) {
      if (value === undefined) delete process.env[name];
      else process.env[name] = value;
    }
  });

  /** Leaves only these commands on the PATH, and then the further folders. */
  function haveCommands(scripts: Record<string, string>, ...further: string[]) {
    const folder = mkdtempSync(join(scratch(), 'my tools '));
    for (const [name, script] of Object.entries(scripts)) {
      if (WINDOWS) writeFileSync(join(folder, `${name}.bat`), `@echo off\r\n${script}\r\n`);
      else writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    }
    setVariable('PATH', [folder, ...further].join(delimiter));
  }

  it("goes through a version manager's shim, whatever else that prints", async () => {
    haveCommands({ python3: `echo [notice]\n${SHIM}` });
    assert.equal(await findPython(), PYTHON);
    assertVerdict(await check(RIGHT), 'pass');
  });

  it('passes over a command that only fails, as an advertisement for the Store does', async () => {
    haveCommands(
      WINDOWS ? { python: 'exit 9009', python3: SHIM } : { python3: FAILING, python: SHIM },
    );
    assert.equal(await findPython(), PYTHON);
  });

  it('uses the launcher py, which on Windows need not be chosen', async () => {
    haveCommands({ py: LAUNCHER });
    assert.equal(await findPython(WINDOWS ? undefined : 'py -3'), PYTHON);
  });

  onWindows('uses a Store alias, which can be started but not looked at', async () => {
    haveCommands({}, dirname(PYTHON));
    const { statSync } = fs;
    const refusing = (path, options) => {
      if (!/python\.exe$/i.test(path)) return statSync(path, options);
      throw Object.assign(new Error('Permission denied'), { code: 'EACCES' });
    };
    Object.assign(fs, { statSync: refusing });
    try {
      assert.deepEqual([await findPython(), await findPython(PYTHON)], [PYTHON, PYTHON]);
    } finally {
      Object.assign(fs, { statSync });
    }
  });

  it("starts macOS's own python3 only if the developer tools are there", async function () {
    if (WINDOWS || !existsSync('/usr/bin/python3')) this.skip();
    pretendToBe('darwin');
    haveCommands({ 'xcode-select': FAILING, python: SHIM }, '/usr/bin');
    await assert.rejects(findPython('python3'), /python3 \(only a stub without/);
    assert.equal(await findPython(), PYTHON);
    haveCommands({ 'xcode-select': 'echo /Library/Developer' }, '/usr/bin');
    assert.doesNotMatch(await findPython('python3').catch(String), /stub/);
  });

  it('says what it tried, and how to choose', async () => {
    if (platform === 'darwin') pretendToBe('linux'); // It would look beyond the PATH.
    haveCommands({ python: OLD, python3: FAILING });
    const result = await check(RIGHT);
    assertVerdict(result, 'error', /^No Python found\. Tried .*--python.*Select Interpreter/);
    assert.match(result.message, /python \(Python 3\.7 is too old\)/);
    assert.match(result.message, /python3 \(does not run as Python 3\)/);
    assert.equal(result.message.includes('py -3 (not found)'), WINDOWS);
  });

  it('tries no other than the one that was chosen', async () => {
    assertVerdict(await check(RIGHT, 'no-python'), 'error', /Tried no-python \(not found\)\. /);
  });

  it('gives a solution the packages of pip install --user', async function () {
    for (const name of ['HOME', 'APPDATA']) setVariable(name, join(scratch(), 'Zoë K'));
    const ask = 'import json, site; print(json.dumps(site.ENABLE_USER_SITE and site.USER_SITE))';
    const packages = JSON.parse(String(execFileSync(PYTHON, ['-c', ask])));
    if (!packages || !packages.startsWith(scratch())) this.skip(); // As in a virtual environment.
    writeFiles(packages, { 'installed.py': '' });
    assertVerdict(await check(`import installed\n${RIGHT}`, PYTHON), 'pass');
  });

  it('gives a solution the virtual environment that is active', async () => {
    const environment = join(scratch(), "Zoë's env (1)");
    execFileSync(PYTHON, ['-m', 'venv', '--without-pip', environment]);
    haveCommands({}, join(environment, WINDOWS ? 'Scripts' : 'bin'), dirname(PYTHON));
    const source = `import sys\nassert sys.prefix.endswith("Zoë's env (1)")\n${RIGHT}`;
    assertVerdict(await check(source), 'pass');
  });
});
