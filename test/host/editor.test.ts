import assert from 'node:assert/strict';
import { rmSync, writeFileSync } from 'node:fs';
import {
  commands,
  ConfigurationTarget,
  extensions,
  languages,
  Position,
  Range,
  Uri,
  window,
  workspace,
  WorkspaceEdit,
} from 'vscode';
import { eventually } from '../support/eventually';
import { asText, known, WORKED } from '../support/grids';

let count = 0;

async function open(text: string) {
  const uri = Uri.joinPath(workspace.workspaceFolders[0].uri, `${++count}.grid`);
  await workspace.fs.writeFile(uri, Buffer.from(text));
  return (await window.showTextDocument(uri)).document;
}

async function change(apply: (edit: WorkspaceEdit) => void) {
  const edit = new WorkspaceEdit();
  apply(edit);
  assert.ok(await workspace.applyEdit(edit));
}

const messages = ({ uri }) => languages.getDiagnostics(uri).map(({ message }) => message);
const squiggles = (document) =>
  languages.getDiagnostics(document.uri).map(({ range }) => document.getText(range));
const rewrite = (document, text) =>
  change((edit) => edit.replace(document.uri, new Range(0, 0, 99, 0), text));
const configure = (key, value) =>
  workspace.getConfiguration('overflowGrid').update(key, value, ConfigurationTarget.Workspace);

afterEach(async () => {
  await workspace.saveAll();
  await commands.executeCommand('workbench.action.closeAllEditors');
});

describe('diagnostics', () => {
  it('lie on exactly the overflowing numbers, and follow typing', async () => {
    const document = await open('grid = [[-2, 2,  -30],\n        [ 0, 0, 1]]');
    await eventually(() => squiggles(document), ['-2', '-30']);
    assert.equal(messages(document)[1], 'Cell (0, 2) overflows: 30 items, 2 neighbours');
    await rewrite(document, '0 0\n0 +2');
    await eventually(() => squiggles(document), ['+2']);
    await rewrite(document, '0 0\n0 O');
    await eventually(() => squiggles(document), ['O']);
  });

  it('stop at 1,000, and the last says how many more', async () => {
    const document = await open(asText(new Array(40).fill(new Array(40).fill(4))));
    await eventually(() => messages(document)[0], /^Never ends/);
    assert.equal(messages(document).length, 1000);
    assert.equal(messages(document).at(-1), '602 more cells overflow, from here on');
  });

  it('name a contested cell, and overflows of both signs', async () => {
    const document = await open(asText(known('contested at once').grid));
    await eventually(
      () => messages(document).slice(0, 2),
      [
        'Step 1 is undefined: cell (0, 1) would get both signs (stop rule: stable)',
        'Cells of both signs overflow, such as (0, 0) and (0, 2); the assignment assumes one sign',
      ],
    );
  });

  const departures = {
    closed: () => commands.executeCommand('workbench.action.closeAllEditors'),
    renamed: ({ uri }) =>
      change((edit) => edit.renameFile(uri, uri.with({ path: `${uri.path}.txt` }))),
    deleted: ({ uri }) => workspace.fs.delete(uri),
    'given another language': (document) =>
      languages.setTextDocumentLanguage(document, 'plaintext'),
  };
  for (const [name, depart] of Object.entries(departures)) {
    it(`go when the file is ${name}`, async () => {
      const document = await open(asText(WORKED.grid));
      await eventually(() => messages(document).length, 3);
      await depart(document);
      await eventually(() => messages(document), []);
    });
  }

  it('come back when a deleted file does', async () => {
    // The watcher reports nothing of a file that is made and deleted at once, so wait until it has
    // seen this one. VS Code reports its own writes without the watcher, so Node makes the file.
    const uri = Uri.joinPath(workspace.workspaceFolders[0].uri, 'comes-back.grid');
    const watcher = workspace.createFileSystemWatcher('**/comes-back.grid');
    let isSeen = false;
    watcher.onDidCreate(() => (isSeen = true));
    writeFileSync(uri.fsPath, asText(WORKED.grid));
    await eventually(() => isSeen, true);
    watcher.dispose();
    const { document } = await window.showTextDocument(uri);
    await eventually(() => messages(document).length, 3);
    rmSync(document.uri.fsPath);
    await eventually(() => messages(document), []);
    writeFileSync(document.uri.fsPath, asText(WORKED.grid));
    await eventually(() => messages(document).length, 3);
  });

  it('come back when the file is opened again', async () => {
    const document = await open(asText(WORKED.grid));
    await departures.closed();
    await eventually(() => messages(document), []);
    await commands.executeCommand('vscode.open', document.uri);
    await eventually(() => messages(document).length, 3);
    assert.equal(window.tabGroups.activeTabGroup.activeTab.input.viewType, 'overflowGrid.editor');
  });
});

describe('running', () => {
  const ENDLESS = '0 2\n2 0\n';
  const neverEnds = (document) => messages(document).some((message) => /^Never ends/.test(message));

  it('happens on save, and not on an edit', async () => {
    const document = await open('0 0\n0 0\n');
    await rewrite(document, ENDLESS);
    await eventually(() => messages(document).length, 2);
    assert.ok(!neverEnds(document));
    await document.save();
    await eventually(() => neverEnds(document), true);
  });

  it('happens on every edit if that is set', async () => {
    await configure('runOnEdit', true);
    const document = await open('0 0\n0 0\n');
    await rewrite(document, ENDLESS);
    await eventually(() => neverEnds(document), true);
    await configure('runOnEdit', undefined);
  });

  it('stops at the step limit that is set', async () => {
    const document = await open(ENDLESS);
    await eventually(() => neverEnds(document), true);
    await configure('maxSteps', 1);
    await eventually(() => neverEnds(document), false);
    await configure('maxSteps', undefined);
  });
});

describe('the text editor', () => {
  it("gives a cell's capacity and next value on hover", async () => {
    const { uri } = await open(asText(WORKED.grid));
    const [hover] = await commands.executeCommand(
      'vscode.executeHoverProvider',
      uri,
      new Position(0, 3),
    );
    assert.match(hover.contents[0].value, /Cell \(0, 1\).*capacity 3\s+Next value −5: had 2/);
  });

  it('aligns the columns on Format Document', async () => {
    const document = await open('# note\n-2 2\n0    -1\n');
    await commands.executeCommand('editor.action.formatDocument');
    await eventually(() => document.getText(), '# note\n-2  2\n 0 -1\n');
  });
});

it('registers every command that it declares', async () => {
  const extension = extensions.getExtension('overflow-grid.overflow-grid');
  await extension.activate();
  const registered = await commands.getCommands();
  const declared = extension.packageJSON.contributes.commands.map(({ command }) => command);
  assert.deepEqual(
    declared.filter((command) => !registered.includes(command)),
    [],
  );
});
