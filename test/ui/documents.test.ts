import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { eventually } from '../support/eventually';
import { asText, WORKED, zeros } from '../support/grids';
import { useWindow, type Window } from '../support/window';

describe('documents', () => {
  let window: Window;
  const setup = {
    files: {
      'other.txt': 'elsewhere',
      '0-tracked.grid': '0 0\n0 0\n',
      'locked.grid': '1 0\n0 0\n',
      'rows.txt': '2 0 # top\n0 1\n1 -1\n',
      'test.py': 'board = [[2, 0],\n         [0, -1]]\n',
    },
    settings: {
      'files.readonlyInclude': { 'locked.grid': true },
      'files.trimTrailingWhitespace': true,
    },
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
    const board = await window.openNewBoard('0 0\n0 0\n');
    await board.says(/^Stable after 0 steps/);
    window.write(window.file, asText(WORKED.grid));
    await board.shows(WORKED.grid);
    await board.says(/^Stable after 2 steps/);
    assert.equal(await window.dirtyTabs(), 0);
  });

  it('keeps two boards and the text in step, and CRLF as it is', async () => {
    const first = await window.openNewBoard('0 0 # note\r\n0 0\r\n');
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
    const board = await window.openNewBoard(asText(WORKED.grid));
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

  it('says that an edit to a document that is read-only for the session is not saved', async () => {
    const board = await window.openNewBoard('1 0\n0 0\n');
    await window.command('File: Set Active Editor Read-only in Session');
    await board.type(0, 1, '3\n');
    await eventually(() => window.notification(), /read-only, so VS Code will not save/);
    assert.equal(window.read(window.file), '1 0\n0 0\n');
  });

  it('runs a file as soon as it first becomes readable', async () => {
    const board = await window.openNewBoard('2 0\n0 x');
    await board.button('Open the Text at Line 2').click();
    await window.page.locator('.selected-text').first().waitFor();
    await window.press('1');
    await board.says(/^Stable after 1 step/);
  });

  const newGrid = async (size) => {
    await window.command('Overflow Grid: New Grid');
    await window.answer(/Rows and columns/, size);
    await window.pick('Empty');
  };
  const openExample = async () => {
    await window.command('Overflow Grid: Open Example');
    await window.pick("The assignment's first overflow example, as a ruled table");
    await window.board().shows(WORKED.grid);
  };

  it('makes another grid after one was closed unsaved, and overwrites nothing', async () => {
    for (const name of ['grid-3x3.grid', 'grid-3x3-2.grid']) {
      await newGrid('3');
      await window.board().shows(zeros(3, 3));
      assert.deepEqual(await window.tabs(), [name]);
      await window.board().type(0, 0, '1\n');
      await eventually(() => window.dirtyTabs(), 1);
      await window.press('Ctrl+W');
      await window.page.getByRole('button', { name: "Don't Save" }).click();
      await eventually(() => window.tabs(), []);
    }
    await openExample();
  });

  it('keeps what is typed just after New Grid from the board before', async () => {
    const board = await window.openNewBoard('0 0\n0 0\n');
    await board.cell(0, 0).click();
    await window.command('Overflow Grid: New Grid');
    await window.answer(/Rows and columns/, '1500 x 1500');
    await window.page.getByRole('option', { name: /^Empty/ }).waitFor();
    await window.press('Enter');
    // It types for as long as the new board takes to open.
    await eventually(async () => {
      await window.page.keyboard.type('1');
      return window.activeTab();
    }, 'grid-1500x1500.grid');

    await window.board().says(/^Stable/);
    await window.press('Escape', 'Ctrl+End');
    await eventually(() => window.board().cellsThatAre('selected'), ['1499,1499']);
    await window.page.getByRole('tab', { name: new RegExp(`^${window.file}`) }).click();
    await board.shows(zeros(2, 2));
  });

  it('makes a grid that takes a given number of steps, or says that it found none', async () => {
    for (const steps of ['1,000', '4']) {
      await window.command('Overflow Grid: New Grid');
      await window.answer(/Rows and columns/, '4 by 5');
      await window.pick('A given number of steps');
      await window.answer(/How many steps/, steps);
      await eventually(() => window.notification(), /^Found no 4×5 grid .* 1,000 steps/);
    }
    await window.board().says(/^Stable after 4 steps/);
  });

  it('closes an untouched example without a question, and keeps a changed one', async () => {
    for (let round = 0; round < 2; round++) {
      await openExample();
      assert.deepEqual(await window.tabs(), ['3-overflow-two-steps.grid']);
      await window.command('View: Close Editor');
      await eventually(() => window.tabs(), []);
    }
    await openExample();
    await window.board().type(3, 0, '0\n');
    await eventually(() => window.dirtyTabs(), 1);
    await openExample();
    const both = ['3-overflow-two-steps.grid', '3-overflow-two-steps-2.grid'];
    await eventually(() => window.tabs(), both);
  });

  it('keeps undo in a new grid through a split, and saves it under another name', async () => {
    await newGrid('2x2');
    await window.board().type(0, 0, '1\n');
    await window.command('View: Split Editor Down');
    await window.board(1).cell(1, 1).click();
    await window.press('Ctrl+Z', 'Ctrl+Z');
    await window.board().shows(zeros(2, 2));
    await window.command('View: Close Editor');
    await window.board().type(0, 0, '2\n');
    await window.press('Ctrl+S');
    await eventually(() => window.read('grid-2x2.grid'), '2 0\n0 0\n');
    await window.board().says(/^Stable after 1 step/);

    await window.command('File: Save As...');
    await window.answer(/Save As/, `${window.folder}/copy.grid`);
    await eventually(() => window.activeTab(), 'copy.grid');
    await window.board().shows([
      [2, 0],
      [0, 0],
    ]);
  });

  const typeUntitledGrid = async () => {
    await window.command('File: New Untitled Text File');
    await window.command('Change Language Mode');
    await window.page.keyboard.type('Overflow Grid');
    await window.pick('Overflow Grid');
    await window.page.locator('.view-line').first().click();
    await window.page.keyboard.type('2 0\n0 0');
  };

  it('simulates untitled text without losing it', async () => {
    await typeUntitledGrid();
    await window.command('Overflow Grid: Simulate Overflow');
    await window.board().shows([
      [0, 1],
      [1, 0],
    ]);
    assert.equal(window.read('Untitled.grid'), '2 0\n0 0');
    await eventually(() => window.tabs(), ['Untitled.grid', 'Untitled.grid']);
    await window.page.locator('.view-line').first().waitFor();
  });

  it('offers back the untitled text that Reopen Editor With empties', async () => {
    await typeUntitledGrid();
    await window.command('View: Reopen Editor With...');
    await window.pick('Overflow Grid');
    await window.page.getByRole('button', { name: 'Open the Copy' }).click();
    await eventually(() => window.activeTab(), /^Untitled.*\.grid$/);
    assert.equal(window.read(await window.activeTab()), '2 0\n0 0');
  });

  it('opens the board of unsaved text to its side', async () => {
    await window.openNewBoard('0 0\n0 0\n');
    await window.command('View: Reopen Editor with Text Editor');
    await window.page.locator('.view-line').first().click();
    await window.press('Ctrl+Home', 'Delete', '1');
    await window.command('Overflow Grid: Open Board to the Side');
    await eventually(() => window.board().cell(0, 0).textContent(), '1');
    assert.ok(await window.page.locator('.view-line').first().isVisible());
    assert.equal(await window.page.locator('.editor-group-container').count(), 2);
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

  it('makes a board from a row at each cursor, in the order of the text', async () => {
    await window.openFile('rows.txt');
    await window.page.locator('.view-line').first().click();
    await window.press('Ctrl+End', 'ArrowUp');
    for (let more = 0; more < 2; more++) await window.command('Add Cursor Above');
    await window.press('Shift+End');
    await window.command('Overflow Grid: New Grid from Selection');
    await window.board().shows([
      [2, 0],
      [0, 1],
      [1, -1],
    ]);
  });

  it('saves the empty cell that ends a row of TSV, though other files are trimmed', async () => {
    const board = await window.openNewBoard('1\t\n0\t1\n');
    await board.type(1, 0, '2\n');
    await window.savesAs('1\t\n2\t1\n');
  });

  it('dims the text that it skipped', async () => {
    await window.openNewBoard('Week 3:\n1 0\n0 1\n');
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
    await window.pick("The assignment's first overflow example, as a ruled table");
    await eventually(() => window.activeTab(), /^3-overflow-two-steps/);
    await eventually(() => window.board().values(), WORKED.grid);
  });

  it('shows a text diff in Source Control', async () => {
    window.write('0-tracked.grid', '0 0\n0 1\n');
    await window.page.getByRole('tab', { name: /Source Control/ }).click();
    await window.command('Git: Refresh');
    await window.page.locator('.scm-view .monaco-list-row', { hasText: '0-tracked.grid' }).click();
    await window.page.locator('.monaco-diff-editor').waitFor();
    assert.equal(await window.page.locator('iframe.webview:visible').count(), 0);
  });
});
