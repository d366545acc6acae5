import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, realpathSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { commands, extensions, Uri, workspace } from 'vscode';
import { PYTHON } from '../support/python';

describe('with the Python extension', () => {
  const folder = workspace.workspaceFolders[0].uri.fsPath;
  const solution = Uri.file(join(folder, 'a1_partd.py'));
  const witness = join(folder, 'prefix.txt');

  async function prefixUsed() {
    writeFileSync(witness, '');
    await commands.executeCommand('overflowGrid.checkSolution', solution);
    return realpathSync(readFileSync(witness, 'utf8'));
  }

  it('checks with the interpreter that is selected for the file, or else finds one', async () => {
    const environment = join(folder, 'my env');
    execFileSync(PYTHON, ['-m', 'venv', '--without-pip', environment]);
    const tell = `import sys\nwith open(${JSON.stringify(witness)}, "w") as f: f.write(sys.prefix)\n`;
    writeFileSync(solution.fsPath, `${tell}def overflow(grid, queue): return 0\n`);
    const { selections } = await extensions.getExtension('ms-python.python').activate();

    const inside = process.platform === 'win32' ? 'Scripts/python.exe' : 'bin/python';
    selections.set(solution.fsPath, join(environment, inside));
    assert.equal(await prefixUsed(), realpathSync(environment));
    selections.clear();
    assert.notEqual(await prefixUsed(), realpathSync(environment));
  });
});
