import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { eventually } from '../support/eventually';
import { asText, WORKED } from '../support/grids';
import { useWindow, type Window } from '../support/window';

describe('documents', () => {
  let window: Window;
  const setup = {
    files: {
      'other.txt': 'elsewhere',
      'tracked.grid': '0 0\n0 0\n',
      'locked.grid': '1 0\n0 0\n',
      'test.py': 'board = [[2, 0],\n         [0, -1]]\n',
    },
    settings: { 'files.readonlyInclude': { 'locked.grid': true } },
    prepare(folder) {
      const git = (...args) =>
        execFileSync(
          'git',
          ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args],
          { cwd: folder, stdio: 'pipe' },
        );
      git('init');
      git('add', '.');
      git('commit', '-m', 'Start');
    },
  };
  useWindow(setup, (opened) => (window = opened));

  it('follows a change from outside, and is never dirty for it', async () => {
    const board = await window.boardOf('0 0\n0 0\n');
    await board.says(/^Stable after 0 steps/);
    window.write(window.file, asText(WORKED.grid));
    await board.shows(WORKED.grid);
    await board.says(/^Stable after 2 steps/);
    assert.equal(await window.dirtyTabs(), 0);
  });

  it('keeps two boards and the text in step, and CRLF as it is', async () => {
    const first = await window.boardOf('0 0 # note\r\n0 0\r\n');
    await window.command('View: Split Editor Down');
    const second = await window.board(1).ready();
    await second.type(0, 0, '1\n');
    await first.shows([
      [1, 0],
      [0, 0],
    ]);
    await window.command('Overflow Grid: Open as Text');
    await window.page.locator('.view-line').first().click();
    await window.press('Ctrl+End');
    await window.page.keyboard.type('0 1');
    for (const board of [first, second])
      await board.shows([
        [1, 0],
        [0, 0],
        [0, 1],
      ]);
    await first.grid.focus();
    await window.press('Ctrl+Enter');
    await eventually(async () => (await second.values()).length, 4);
    await window.savesAs('1 0 # note\r\n0 0\r\n0 0\r\n0 1');
  });

  it('remembers its step, selection and zoom through a tab switch and a reload', async () => {
    const board = await window.boardOf(asText(WORKED.grid));
    await board.cell(2, 3).click();
    const side = async () => (await board.cell(2, 3).boundingBox()).width;
    const fitted = await side();
    await window.press('.', 'Shift+Z');
    const zoomed = await side();
    assert.ok(zoomed < fitted);
    const isAsLeft = async () => {
      await board.shows(WORKED.frames[0]);
      assert.deepEqual(await board.cellsThatAre('selected'), ['2,3']);
      await eventually(side, zoomed);
    };

    await window.openFile('other.txt');
    await eventually(() => window.page.locator('iframe.webview').count(), 0);
    await window.page.getByRole('tab', { name: window.file }).click();
    await isAsLeft();
    await window.reload();
    await isAsLeft();
  });

  it('does not edit a read-only document', async () => {
    const board = await window.openBoard('locked.grid');
    await board.type(0, 1, '5\n]');
    await eventually(() => board.explanation(), /read-only/);
    await board.shows([
      [1, 0],
      [0, 0],
    ]);
    assert.equal(await window.dirtyTabs(), 0);
  });

  it('takes back an edit to a document that is read-only for the session', async () => {
    const board = await window.boardOf('1 0\n0 0\n');
    await window.command('File: Set Active Editor Read-only in Session');
    await board.type(0, 1, '3\n');
    await eventually(() => window.notification(), /read-only/);
    await board.shows([
      [1, 0],
      [0, 0],
    ]);
  });

  it('runs a file as soon as it first becomes readable', async () => {
    const board = await window.boardOf('2 0\n0 x');
    await board.button('Open the Text at Line 2').click();
    await window.page.locator('.selected-text').first().waitFor();
    await window.press('1');
    await board.says(/^Stable after 1 step/);
  });

  it('makes an untitled grid, and saves it under a name', async () => {
    await window.command('Overflow Grid: New Grid');
    await window.answer(/Rows and columns/, '2x2');
    await window.pick('Empty');
    await window.board().type(0, 0, '1\n');
    await window.press('Ctrl+Z', 'Ctrl+Z');
    await window.page.waitForTimeout(1000); // Long enough for the second undo to have emptied it.
    await window.board().type(0, 0, '2\n');
    await window.board().shows([
      [2, 0],
      [0, 0],
    ]);
    await window.press('Ctrl+S');
    await window.answer(/Save As/, `${window.folder}/named.grid`);
    await eventually(() => window.read('named.grid'), '2 0\n0 0\n');
    await eventually(() => window.activeTab(), 'named.grid');
    await window.board().says(/^Stable after 1 step/);

    await window.command('File: Save As...');
    await window.answer(/Save As/, `${window.folder}/copy.grid`);
    await eventually(() => window.activeTab(), 'copy.grid');
    await window.board().shows([
      [2, 0],
      [0, 0],
    ]);
  });

  it('simulates untitled text without losing it', async () => {
    await window.command('File: New Untitled Text File');
    await window.command('Change Language Mode');
    await window.page.keyboard.type('Overflow Grid');
    await window.pick('Overflow Grid');
    await window.page.locator('.view-line').first().click();
    await window.page.keyboard.type('2 0\n0 0');
    await window.command('Overflow Grid: Simulate Overflow');
    await window.board().shows([
      [0, 1],
      [1, 0],
    ]);
    await window.command('View: Split Editor Down');
    await window.board(1).shows([
      [2, 0],
      [0, 0],
    ]);
  });

  it('makes a board from a literal in a Python file, and converts it', async () => {
    await window.openFile('test.py');
    await window.page.locator('.view-line').first().click();
    await window.press('Ctrl+A');
    await window.command('Overflow Grid: New Grid from Selection');
    await window.board().shows([
      [2, 0],
      [0, -1],
    ]);
    await window.command('Overflow Grid: Convert Grid To…');
    await window.pick('CSV');
    await window.command('Overflow Grid: Open as Text');
    await eventually(() => window.page.locator('.view-lines').last().innerText(), /^2,0\n0,-1/);
  });

  it('dims the text that it skipped', async () => {
    await window.boardOf('Week 3:\n1 0\n0 1\n');
    await window.command('Overflow Grid: Open as Text');
    const dimmedText = (spans) =>
      spans
        .filter((span) => getComputedStyle(span).opacity < 1)
        .map((span) => span.textContent)
        .join('');
    await eventually(
      () => window.page.locator('.view-line span span').evaluateAll(dimmedText),
      /^Week\s3:$/,
    );
  });

  it('opens an example from the walkthrough', async () => {
    await window.command('Welcome: Open Walkthrough...');
    await window.pick('Get Started with Overflow Grid');
    await window.page.getByRole('button', { name: 'Open an Example', exact: true }).click();
    await window.pick('3-overflow-two-steps');
    await eventually(() => window.activeTab(), /^Untitled/);
    await eventually(() => window.board().values(), WORKED.grid);
  });

  it('shows a text diff in Source Control', async () => {
    window.write('tracked.grid', '0 0\n0 1\n');
    await window.page.getByRole('tab', { name: /Source Control/ }).click();
    await window.command('Git: Refresh');
    await window.page.locator('.scm-view .monaco-list-row', { hasText: 'tracked.grid' }).click();
    await window.page.locator('.monaco-diff-editor').waitFor();
    assert.equal(await window.page.locator('iframe.webview:visible').count(), 0);
  });
});
