import assert from 'node:assert/strict';
import { eventually } from '../support/eventually';
import { useWindow, type Window } from '../support/window';

/** Fires a key event, and says whether it got as far as the window, where VS Code listens. */
const reachesVSCode = (target, [type, init]) => {
  let reached = false;
  const listening = new AbortController();
  globalThis.addEventListener(type, () => (reached = true), { signal: listening.signal });
  target.dispatchEvent(new KeyboardEvent(type, { bubbles: true, cancelable: true, ...init }));
  listening.abort();
  return reached;
};

const pointer = (cell, [type, init]) => {
  const { x, y } = cell.getBoundingClientRect();
  const at = { clientX: x + 9, clientY: y + 9, pointerType: 'mouse', bubbles: true };
  cell.dispatchEvent(new PointerEvent(type, { ...at, ...init }));
};

describe('the keys and the mouse of Windows and macOS', () => {
  let window: Window;
  useWindow({ files: { 'notes.txt': 'old' } }, (opened) => (window = opened));

  it('lets Cmd+A, C, V and X inside a cell through to VS Code, and keeps Cmd+Z', async () => {
    const board = await window.openNewBoard('0 0\n0 0\n');
    await board.type(0, 0, '1');
    const box = board.frame.getByRole('textbox');
    for (const key of 'acvx') {
      assert.ok(await box.evaluate(reachesVSCode, ['keydown', { key, metaKey: true }]), key);
    }
    assert.ok(!(await box.evaluate(reachesVSCode, ['keydown', { key: 'z', metaKey: true }])));
    await eventually(() => board.cell(0, 0).textContent(), '0');
  });

  it('takes Control-click for the menu: it keeps the selection, and starts no drag', async () => {
    const board = await window.openNewBoard('0 0 0\n0 0 0\n');
    await board.cell(0, 0).dragTo(board.cell(0, 1));
    const held = { button: 0, buttons: 1, ctrlKey: true };
    await board.cell(0, 1).evaluate(pointer, ['pointerdown', held]);
    await board.cell(1, 2).evaluate(pointer, ['pointermove', held]);
    assert.deepEqual(await board.cellsThatAre('selected'), ['0,0', '0,1']);
  });

  it('keeps the Alt of an Alt-drag from the menu bar, and only that one', async () => {
    const board = await window.openNewBoard('0 0\n0 0\n');
    const release = () => board.grid.evaluate(reachesVSCode, ['keyup', { key: 'Alt' }]);
    await board.cell(1, 1).evaluate(pointer, ['pointerdown', { button: 0, altKey: true }]);
    assert.deepEqual([await release(), await release()], [false, true]);
    assert.deepEqual(await board.cellsThatAre('selected'), ['0,0']);
  });

  it("leaves Ctrl+Alt+Enter to Replace All in a grid's text", async () => {
    await window.openNewBoard('1 1\n0 0\n');
    await window.command('View: Reopen Editor with Text Editor');
    await window.page.locator('.view-line').first().click();
    await window.command('Replace');
    await window.page.locator('.find-part textarea').fill('1');
    await window.page.locator('.replace-part textarea').fill('-1');
    await window.page.locator('.matchesCount', { hasText: 'of 2' }).waitFor();
    await window.press('Ctrl+Alt+Enter');
    await window.savesAs('-1 -1\n0 0\n');
  });

  it('simulates on Ctrl+Alt+Enter from a board, but not from the Search view', async () => {
    const board = await window.openNewBoard('2 0\n0 0\n');
    await board.cell(0, 0).click();
    await window.press('Ctrl+Alt+Enter');
    await board.isAt(1);

    await window.command('Search: Replace in Files');
    await window.page.locator('.search-view .search-container textarea').fill('old');
    await window.page.locator('.search-view .replace-container textarea').fill('new');
    await window.page.getByText('1 result in 1 file').first().waitFor();
    await window.press('Ctrl+Alt+Enter');
    await window.page
      .locator('.monaco-dialog-box')
      .getByRole('button', { name: 'Replace' })
      .click();
    await eventually(() => window.read('notes.txt'), 'new');
  });
});
