import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { commands, extensions, Uri, workspace } from 'vscode';
import { PYTHON } from '../support/python';

describe('with the Python extensions', () => {
  const folder = workspace.workspaceFolders[0].uri.fsPath;
  const solution = Uri.file(join(folder, 'a1_partd.py'));
  const defaultPrefix = () =>
    realpathSync(String(execFileSync(PYTHON, ['-c', 'import sys; print(sys.prefix, end="")'])));

  /**
   * The sandbox lets a solution write no file, so this one answers by its verdict. It cannot be
   * imported, and so cannot be checked, unless its interpreter has this prefix.
   */
  async function isCheckedWith(prefix: string) {
    const lines = [
      'import os, sys',
      `assert os.path.realpath(sys.prefix) == ${JSON.stringify(prefix)}`,
      'def get_overflow_list(grid): return None',
      'def overflow(grid, queue): return 0',
    ];
    writeFileSync(solution.fsPath, `${lines.join('\n')}\n`);
    await workspace.openTextDocument(solution);
    await commands.executeCommand('overflowGrid.checkSolution', solution);
    const lenses = await commands.executeCommand('vscode.executeCodeLensProvider', solution);
    const report = lenses.find(({ command }) => command.command === 'overflowGrid.showReport');
    return report.command.title !== 'Could not be checked';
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
    older = await selectionsOf('ms-python.python');
    newer = await selectionsOf('ms-python.vscode-python-envs');
    older.clear();
    newer.clear();
  });

  it('checks with the interpreter that is selected for the file, or else finds one', async () => {
    const { prefix, python } = makeEnvironment('my env');
    older.set(solution.fsPath, python);
    assert.ok(await isCheckedWith(prefix));
    older.clear();
    assert.equal(await isCheckedWith(prefix), false);
  });

  it('follows the picker of Python Environments, where the two disagree', async () => {
    const picked = makeEnvironment('picked');
    older.set(solution.fsPath, makeEnvironment('left behind').python);
    newer.set(solution.fsPath, picked.python);
    assert.ok(await isCheckedWith(picked.prefix));
  });

  it('goes on to the other extension, and then searches, if an API throws', async () => {
    const { prefix, python } = makeEnvironment('second choice');
    newer.set(solution.fsPath, new Error('No manager'));
    older.set(solution.fsPath, python);
    assert.ok(await isCheckedWith(prefix));
    older.set(solution.fsPath, new Error('Not ready'));
    assert.ok(await isCheckedWith(defaultPrefix()));
  });
});
