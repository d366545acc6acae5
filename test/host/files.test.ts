import assert from 'node:assert/strict';
import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import * as disk from 'node:fs/promises';
import { join } from 'node:path';
import { EventEmitter, FileSystemError, FileType, Uri, workspace } from 'vscode';
import { writeSafely } from '../../src/host/workbench/files';

describe('a file that the editor writes', () => {
  let folder: string;
  beforeEach(() => (folder = mkdtempSync(join(workspace.workspaceFolders[0].uri.fsPath, 'out-'))));
  const contents = () =>
    readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
  const existing = (name: string, text: string) => {
    writeFileSync(join(folder, name), text);
    return Uri.file(join(folder, name));
  };

  for (const [name, text] of Object.entries({
    'a1_partd.py': '# Not begun\n',
    'mine.txt': 'def overflow(grid, a_queue):\n    return 0\n',
    'test_mine.py': '# A test\ndef overflow(grid, a_queue): pass\n',
    'class.zip': 'PK',
  })) {
    it(`never replaces ${name}`, async () => {
      await assert.rejects(writeSafely(existing(name, text), ['# A test\n']), /someone's work/);
      assert.deepEqual(contents(), [text]);
    });
  }

  it('replaces an earlier test of its own, however long its name is', async () => {
    await writeSafely(existing(`${'t'.repeat(250)}.py`, '# A test\nold'), ['# A test\n', 'new']);
    assert.deepEqual(contents(), ['# A test\nnew']);
  });

  it('is kept as a draft if it cannot be renamed', async () => {
    const onDisk = (uri: Uri) => uri.with({ scheme: 'file' }).fsPath;
    const registration = workspace.registerFileSystemProvider('no-renames', {
      onDidChangeFile: new EventEmitter<never>().event,
      watch: () => ({ dispose() {} }),
      async stat(uri) {
        const stats = await disk.stat(onDisk(uri)).catch(() => undefined);
        if (!stats) throw FileSystemError.FileNotFound(uri);
        const type = stats.isFile() ? FileType.File : FileType.Directory;
        return { type, size: stats.size, ctime: 0, mtime: 0 };
      },
      readDirectory: () => [],
      createDirectory() {},
      readFile: (uri) => disk.readFile(onDisk(uri)),
      writeFile: (uri, bytes) => disk.writeFile(onDisk(uri), bytes),
      delete: (uri) => disk.rm(onDisk(uri)),
      rename() {
        throw FileSystemError.NoPermissions('The file is in use');
      },
    });
    try {
      const target = existing('run.json', 'old').with({ scheme: 'no-renames' });
      const error = await writeSafely(target, ['new']).catch((thrown) => thrown);
      const draft = readdirSync(folder).find((name) => name !== 'run.json');
      assert.ok(contents().includes('new'));
      assert.ok(error.message.includes(draft), error.message);
    } finally {
      registration.dispose();
    }
  });
});
