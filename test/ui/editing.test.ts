import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { flatten } from '../../src/engine/grid';
import { writeGrid } from '../../src/format/write';
import { eventually } from '../support/eventually';
import { asText, WORKED, zeros } from '../support/grids';
import { useWindow, type Window } from '../support/window';

/** On a busy machine, VS Code can take over 20 seconds to write a file of several megabytes. */
const LARGE_SAVE_TIMEOUT_MS = 60_000;

describe('editing', () => {
  let window: Window;
  useWindow({ files: { 'other.txt': 'elsewhere' } }, (opened) => (window = opened));
  const setClipboard = (text) =>
    window.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);

  it('takes the keys of a spreadsheet, with no mouse', async () => {
    const board = await window.openNewBoard('0 0 0\n0 9 0\n0 0 9\n');
    await eventually(() => board.grid.evaluate((grid) => grid === document.activeElement), true);
    await window.press(
      '1',
      'Tab',
      '-',
      '2',
      'Enter',
      'ArrowRight',
      'Delete',
      'End',
      '5',
      'Escape',
      ']',
      ']',
      '*',
    );
    await window.press('ArrowDown', 'F2', 'End', '1', 'Tab', 'Home', ']', ']', '[');
    await board.shows([
      [1, -2, 0],
      [0, 0, -2],
      [1, 0, 91],
    ]);

    await window.press('Ctrl+Home', 'Shift+ArrowRight', 'Shift+ArrowDown', '*');
    await eventually(() => board.cellsThatAre('selected'), ['0,0', '0,1', '1,0', '1,1']);
    await board.shows([
      [-1, 2, 0],
      [0, 0, -2],
      [1, 0, 91],
    ]);
    await window.press('F8');
    await eventually(() => board.cellsThatAre('selected'), ['2,2']);
    await window.press('Ctrl+Home', 'Escape', 'Tab');
    await eventually(
      () => board.frame.locator('vscode-button:focus').getAttribute('aria-label'),
      'Zoom out',
    );
  });

  it('inserts and deletes rows and columns, by key and by menu', async () => {
    const board = await window.openNewBoard('1,0\n0,1\n');
    await board.cell(0, 0).click();
    await window.press('Ctrl+Enter', 'Alt+Shift+Enter');
    await board.shows([
      [0, 1, 0],
      [0, 0, 0],
      [0, 0, 1],
    ]);
    await window.menu(board.cell(2, 2), 'Flip the Sign');
    await window.menu(board.cell(1, 1), 'Delete Rows');
    await board.shows([
      [0, 1, 0],
      [0, 0, -1],
    ]);
    await board.cell(0, 0).click();
    await window.press('Alt+Shift+K');
    await window.savesAs('1,0\n0,-1\n');
  });

  it('refuses what is not a whole number, and says so', async () => {
    const board = await window.openNewBoard('0 0\n0 0\n');
    await board.type(0, 0, '1.5\n');
    await board.cell(1, 1).hover();
    assert.match(await board.explanation(), /“1.5” is not a whole number/);
    await window.press('Escape');
    await setClipboard('1 x\n2 3\n');
    await window.press('Ctrl+V');
    await eventually(() => window.notification(), /not a grid \(line 1, column 3\)/);
    assert.equal(await window.dirtyTabs(), 0);
  });

  it('copies a dragged range, and lands each paste once', async () => {
    const board = await window.openNewBoard('1 -1\n0 1\n');
    await board.cell(0, 0).dragTo(board.cell(1, 1));
    await window.press('Ctrl+X');
    await board.shows(zeros(2, 2));
    assert.equal(await window.page.evaluate(() => navigator.clipboard.readText()), '1\t-1\n0\t1\n');
    await board.cell(1, 1).click();
    await window.press('Ctrl+V');
    await board.shows([
      [0, 0, 0],
      [0, 1, -1],
      [0, 0, 1],
    ]);
    await window.press('Ctrl+Z');
    await board.shows(zeros(2, 2));

    await setClipboard('board = [[1, 0], [0, -1]]');
    await window.menu(board.cell(0, 0), 'Paste');
    await board.shows([
      [1, 0],
      [0, -1],
    ]);
  });

  it('saves a value that is still being typed', async () => {
    const board = await window.openNewBoard('0 0\n0 0\n');
    await board.type(0, 1, '7');
    await window.savesAs('0 7\n0 0\n');
    await board.type(1, 0, '8');
    await window.command('File: Save');
    await eventually(() => window.read(window.file), '0 7\n8 0\n');
  });

  it('keeps a value that is being typed when the tab is left', async () => {
    await window.openFile('other.txt');
    const board = await window.openNewBoard('0 0\n0 0\n');
    await board.type(0, 1, '7');
    await window.page.getByRole('tab', { name: 'other.txt' }).click();
    await window.page.getByRole('tab', { name: window.file }).click();
    await board.shows([
      [0, 7],
      [0, 0],
    ]);
  });

  it('takes 100 quick edits, in order', async () => {
    const board = await window.openNewBoard(asText(zeros(10, 10)));
    const values = zeros(10, 10).map((cells, row) =>
      cells.map((_, column) => 1 + row * 10 + column),
    );
    await board.cell(0, 0).click();
    for (const value of values.flat()) await window.press(...String(value), 'Tab');
    await window.press('*', ']', ']');
    values[9][9] = -102;
    await board.shows(values);
  });

  it('undoes one edit at a time, and only the typing while a cell is open', async () => {
    const board = await window.openNewBoard('0 0\n0 0\n');
    await board.cell(0, 0).click();
    await window.press('1', 'Tab', '1', 'Tab');
    await board.shows([
      [1, 1],
      [0, 0],
    ]);
    await window.press('F2', '5', 'Ctrl+Z');
    await eventually(() => board.frame.getByRole('textbox').inputValue(), '0');
    await window.press('Escape', 'Ctrl+Z');
    await board.shows([
      [1, 0],
      [0, 0],
    ]);
    await window.savesAs('1 0\n0 0\n');
  });

  it('undoes and saves behind a backlog of edits, never ahead of it', async () => {
    const grid = zeros(2048, 2048);
    const board = await window.openNewBoard(asText(grid));
    await board.says(/^Stable/);
    await board.grid.focus();
    await window.page.keyboard.type('1\n'.repeat(12));
    await window.press('Ctrl+Z');
    for (let row = 0; row < 11; row++) grid[row][0] = 1;
    await window.press('Ctrl+S');
    await eventually(() => window.read(window.file) === asText(grid), true);
  });

  it('says that a long edit is under way, and saves it though the tab closes first', async () => {
    const [before, after] = [1600, 1601].map((columns) =>
      writeGrid(flatten(zeros(1600, columns)), 'table'),
    );
    const board = await window.openNewBoard(before);
    await board.says(/^Stable/);
    await board.grid.focus();
    const status = window.page.locator('.statusbar').getByText('Editing the grid');
    await window.press('Alt+Enter', 'Ctrl+S');
    await status.waitFor();
    // Closing drops a save that VS Code has not yet begun. It takes keys in order, so the save has
    // begun once a later key has hidden the side bar and another has brought it back.
    for (const state of ['hidden', 'visible'] as const) {
      await window.press('Ctrl+B');
      await window.page.locator('.explorer-folders-view').waitFor({ state });
    }
    await window.press('Ctrl+W');
    const save = window.page.getByRole('button', { name: 'Save', exact: true });
    await eventually(
      async () => {
        // VS Code asks only if the edit is in by then.
        if (await save.isVisible()) await save.click();
        return window.read(window.file) === after;
      },
      true,
      LARGE_SAVE_TIMEOUT_MS,
    );
  });

  /** A new edit takes its turn after any that are left, so the saved file shows those too. */
  const expectOnlyNewEdit = async (text: string) => {
    await window.board().grid.focus();
    await window.press('Ctrl+End', ']');
    await eventually(() => window.dirtyTabs(), 1);
    await window.press('Ctrl+S');
    await eventually(() => window.read(window.file) === text.replace(/0\n$/, '1\n'), true);
  };

  it('drops a slow edit that is the first since the file was saved, when it is reverted', async () => {
    const text = asText(zeros(2048, 2048));
    const board = await window.openNewBoard(text);
    await board.says(/^Stable/);
    await board.grid.focus();
    await window.press('Ctrl+A', ']');
    await window.page.locator('.statusbar').getByText('Editing the grid').waitFor();
    await window.command('File: Revert File');
    await window.page
      .locator('.statusbar')
      .getByText('Editing the grid')
      .waitFor({ state: 'hidden' });
    await eventually(() => window.dirtyTabs(), 0);
    await expectOnlyNewEdit(text);
  });

  it('undoes a slow edit in one go, back to the saved file', async () => {
    const board = await window.openNewBoard(asText(zeros(2048, 2048)));
    await board.says(/^Stable/);
    await board.grid.focus();
    await window.press('Ctrl+A', ']');
    await board.says(/out of date/);
    await window.press('Ctrl+Z');
    await eventually(() => window.dirtyTabs(), 0);
    await board.says(/^Stable/);
  });

  for (const [kind, keys] of Object.entries({
    'many quick edits': Array(40).fill(']'),
    'slow edits': ['Ctrl+A', ...Array(6).fill(']')],
  })) {
    const openWithBacklog = async () => {
      const text = asText(zeros(2048, 2048));
      const board = await window.openNewBoard(text);
      await board.says(/^Stable/);
      await board.grid.focus();
      await window.press(...keys);
      await eventually(() => window.dirtyTabs(), 1);
      return text;
    };

    it(`drops ${kind} that are pending when the file is reverted`, async () => {
      const text = await openWithBacklog();
      await window.command('File: Revert File');
      await eventually(() => window.dirtyTabs(), 0);
      await expectOnlyNewEdit(text);
    });

    it(`drops ${kind} that are pending when the tab is closed with Don't Save`, async () => {
      const text = await openWithBacklog();
      await window.press('Ctrl+W');
      await window.page.getByRole('button', { name: "Don't Save" }).click();
      await eventually(() => window.dirtyTabs(), 0);
      await (await window.openBoard(window.file)).says(/^Stable/);
      await expectOnlyNewEdit(text);
    });
  }

  it('types into a row that it has only just asked for', async () => {
    const board = await window.openNewBoard('0 0\n0 0\n');
    await board.cell(1, 0).click();
    await board.grid.evaluate((grid) => {
      for (const press of [{ key: 'Enter', ctrlKey: true }, { key: 'ArrowDown' }, { key: ']' }]) {
        grid.dispatchEvent(new KeyboardEvent('keydown', press));
      }
    });
    await board.shows([
      [0, 0],
      [0, 0],
      [1, 0],
    ]);
  });

  it('asks before closing on a value that is still being typed, every time', async () => {
    const board = await window.openNewBoard('0 0\n0 0\n');
    for (const value of ['7', '-12']) {
      await board.type(0, 1, value);
      await eventually(() => window.dirtyTabs(), 1);
      await window.page.locator('.tab.active .tab-actions a').click();
      await window.page.getByRole('button', { name: 'Save', exact: true }).click();
      await eventually(() => window.read(window.file), new RegExp(`^0 ${value}\n`));
      await eventually(() => window.tabs(), []);
      await window.openBoard(window.file);
    }
  });

  it('keeps keystrokes that the closing of the tab overtakes', async () => {
    const board = await window.openNewBoard('0 0\n0 0\n');
    await board.type(0, 1, '123');
    await window.press('Ctrl+W');
    const save = window.page.getByRole('button', { name: 'Save', exact: true });
    await eventually(async () => {
      if (await save.isVisible()) await save.click();
      else await window.press('Ctrl+S');
      return window.read(window.file);
    }, /^0 123\n/);
  });

  it('keeps a value that is being typed through a reload', async () => {
    const board = await window.openNewBoard('0 0\n0 0\n');
    await board.type(0, 1, '7');
    await window.backsUp('0 7\n0 0\n');
    await window.reload();
    await board.shows([
      [0, 7],
      [0, 0],
    ]);
  });

  it('undoes and redoes a typed value as one edit, and Escape leaves no trace', async () => {
    const board = await window.openNewBoard('0 0\n0 0\n');
    const corner = () => board.cell(0, 0).textContent();
    for (let round = 0; round < 2; round++) {
      await board.type(0, 0, '-123\n');
      await eventually(corner, '-123');
      for (const [key, value] of [
        ['Ctrl+Z', '0'],
        ['Ctrl+Y', '-123'],
        ['Ctrl+Z', '0'],
      ]) {
        await window.press(key);
        await eventually(corner, value);
      }
      await board.type(0, 0, '45');
      await eventually(corner, '45');
      await window.press('Escape');
      await eventually(corner, '0');
      await eventually(() => window.dirtyTabs(), 0);
      await board.says(/^Stable/);
    }
  });

  it("never undoes the Explorer's last act in place of typing that is behind a backlog", async () => {
    const text = asText(zeros(2048, 2048));
    const board = await window.openNewBoard(text);
    await board.says(/^Stable/);
    window.write('before.txt', 'kept');
    await window.command('Refresh Explorer');
    const explorer = window.page.locator('.explorer-folders-view');
    await window.menu(explorer.getByRole('treeitem', { name: 'before.txt' }), 'Rename...');
    await explorer.locator('input').fill('after.txt');
    await window.press('Enter');
    await eventually(() => window.read('after.txt'), 'kept');
    const { x, y, height } = await explorer.boundingBox();
    await board.grid.click();
    const modifiedAt = () => statSync(join(window.folder, window.file)).mtimeMs;
    const createdAt = modifiedAt();
    // VS Code may move the focus shortly after a click, so each key is aimed at the board.
    for (const key of ['ControlOrMeta+Home', ...'][][][7']) await board.grid.press(key);
    await window.press('Escape');
    await window.page.mouse.click(x + 50, y + height - 10);
    await window.command('File: Save');
    await eventually(() => modifiedAt() > createdAt, true);
    await eventually(() => window.dirtyTabs(), 0);
    await eventually(() => window.read(window.file) === text, true);
    // Edits are made in order, so a stray undo would have acted before this one shows. Its keys are
    // dispatched, not pressed, so that the Explorer keeps the focus.
    for (const key of ['ArrowRight', ']']) await board.grid.dispatchEvent('keydown', { key });
    await eventually(() => board.cell(0, 1).textContent(), '1');
    assert.equal(await board.cell(0, 0).textContent(), '0');
    assert.equal(window.read('after.txt'), 'kept');
  });

  it('inserts a row while a value is being typed', async () => {
    const board = await window.openNewBoard('0 0\n0 0\n');
    await board.type(0, 0, '1');
    await window.press('Ctrl+Enter');
    await window.savesAs('1 0\n0 0\n0 0\n');
  });

  it('shows the whole of a long value in its box', async () => {
    const board = await window.openNewBoard('0 0\n0 0\n');
    await board.type(0, 0, '-9007199254740991');
    const hidden = (box) => box.scrollWidth - box.clientWidth;
    assert.equal(await board.frame.getByRole('textbox').evaluate(hidden), 0);
    await window.savesAs('-9007199254740991 0\n0 0\n');
  });

  it('pastes a lone number into one cell, and asks about one that may be two', async () => {
    const board = await window.openNewBoard('1 1\n1 1\n');
    await board.cell(0, 0).click();
    await setClipboard('1,000');
    await window.press('Ctrl+V');
    await eventually(() => window.notification(), /1,000/);
    await setClipboard('2\n\n');
    await window.press('Ctrl+V');
    await eventually(() => window.dirtyTabs(), 1);
    await window.savesAs('2 1\n1 1\n');
  });

  it('takes Escape in a dropdown as no choice, and keeps its keys after a button goes', async () => {
    const board = await window.openNewBoard('1 0\n0 0\n');
    await board.frame.getByRole('combobox', { name: 'Stop rule' }).focus();
    await window.press('Enter', 'ArrowDown', 'Escape');
    await board.type(0, 0, '2\n');
    await board.button('Simulate').press('Enter');
    await board.says(/^Stable after 1 step \(stop rule: stable/);
    await window.press('.');
    await board.isAt(1);
    await window.savesAs('2 0\n0 0\n');
  });

  it("leaves VS Code's keys to VS Code, and keeps its own to itself", async () => {
    await window.openFile('other.txt');
    const board = await window.openNewBoard(asText(WORKED.grid));
    await board.cell(0, 0).click();
    await window.press('F8');
    await eventually(() => board.cellsThatAre('selected'), ['0,2']);
    assert.equal(await window.activeTab(), window.file);
    // VS Code focuses a webview again shortly after a click, which closes any picker. So each
    // shortcut is tried until its picker stays open.
    await eventually(async () => {
      await board.grid.press('ControlOrMeta+P');
      await window.page.locator('.quick-input-widget').waitFor({ timeout: 4000 });
    }, undefined);
    await window.press('Escape');
    await eventually(async () => {
      await board.grid.focus({ timeout: 4000 });
      await window.page.keyboard.down('Control');
      try {
        await window.press('Tab');
        await window.page
          .locator('.quick-input-list .focused', { hasText: 'other.txt' })
          .waitFor({ timeout: 4000 });
      } finally {
        await window.page.keyboard.up('Control');
      }
      await window.page.locator('.tab.active', { hasText: 'other.txt' }).waitFor({ timeout: 4000 });
    }, undefined);
    assert.equal(await window.activeTab(), 'other.txt');
    await window.page.getByRole('tab', { name: window.file }).click();
    await board.cell(0, 0).click();
    await window.press('Ctrl+W');
    await eventually(() => window.page.getByRole('tab', { name: window.file }).count(), 0);
  });

  it('zooms into a large board to edit it', async () => {
    const grid = zeros(300, 400);
    const board = await window.openNewBoard(asText(grid));
    await board.grid.click();
    await window.press('Ctrl+End', '1', 'Enter');
    await eventually(() => board.cell(299, 399).textContent(), '1');
    await board.cell(295, 395).waitFor();
    await window.page.mouse.wheel(0, -3200);
    await board.cell(195, 395).waitFor();
    await window.press('f');
    await eventually(() => board.frame.getByRole('gridcell').count(), 1);
    grid[299][399] = 1;
    await window.savesAs(asText(grid));
  });
});

describe('with Auto Save', () => {
  let window: Window;
  const settings = { 'files.autoSave': 'afterDelay', 'files.autoSaveDelay': 50 };
  useWindow({ settings }, (opened) => (window = opened));

  it('writes a value that is still being typed, so that its tab closes without a word', async () => {
    const board = await window.openNewBoard('0 0\n0 0\n');
    await board.type(0, 1, '17');
    await eventually(() => window.read(window.file), /^0 17\n/);
    await board.says(/^Stable after 1 step/);
    await window.page.locator('.tab.active .tab-actions a').click();
    await eventually(() => window.tabs(), []);
    assert.equal(await window.page.locator('.notification-toast').count(), 0);
  });
});
