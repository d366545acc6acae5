import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { commands, extensions, Uri, workspace } from 'vscode';
import { PYTHON } from '../support/python';

describe('with the Python extensions', () => {
  const folder = workspace.workspaceFolders[0].uri.fsPath;
  const solution = Uri.file(join(folder, 'a1_partd.py'));
  const witness = join(folder, 'prefix.txt');

  async function prefixUsed() {
    writeFileSync(witness, '');
    await commands.executeCommand('overflowGrid.checkSolution', solution);
    return realpathSync(readFileSync(witness, 'utf8'));
  }

  const selectionsOf = async (id: string) =>
    (await extensions.getExtension(id).activate()).selections;
  let older, newer;

  function makeEnvironment(name: string) {
    const prefix = join(folder, name);
    execFileSync(PYTHON, ['-m', 'venv', '--without-pip', prefix]);
    const inside = process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python';
    return { prefix: realpathSync(prefix), python: join(prefix, inside) };
  }

  beforeEach(async () => {
    const tell = `import sys\nwith open(${JSON.stringify(witness)}, "w") as f: f.write(sys.prefix)\n`;
    writeFileSync(solution.fsPath, `${tell}def overflow(grid, queue): return 0\n`);
    older = await selectionsOf('ms-python.python');
    newer = await selectionsOf('ms-python.vscode-python-envs');
    older.clear();
    newer.clear();
  });

  it('checks with the interpreter that is selected for the file, or else finds one', async () => {
    const { prefix, python } = makeEnvironment('my env');
    older.set(solution.fsPath, python);
    assert.equal(await prefixUsed(), prefix);
    older.clear();
    assert.notEqual(await prefixUsed(), prefix);
  });

  it('follows the picker of Python Environments, where the two disagree', async () => {
    const picked = makeEnvironment('picked');
    older.set(solution.fsPath, makeEnvironment('left behind').python);
    newer.set(solution.fsPath, picked.python);
    assert.equal(await prefixUsed(), picked.prefix);
  });

  it('goes on to the other extension, and then searches, if an API throws', async () => {
    const { prefix, python } = makeEnvironment('second choice');
    newer.set(solution.fsPath, new Error('No manager'));
    older.set(solution.fsPath, python);
    assert.equal(await prefixUsed(), prefix);
    older.set(solution.fsPath, new Error('Not ready'));
    const found = execFileSync(PYTHON, ['-c', 'import sys; print(sys.prefix, end="")']);
    assert.equal(await prefixUsed(), realpathSync(String(found)));
  });
});
