import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eventually } from '../support/eventually';
import { useWindow, type Window } from '../support/window';

const SOLUTION = readFileSync('test/fixtures/solutions/right/stable/plain.py', 'utf8');
const TITLE = 'Both signs overflow, until they meet and the rules run out';

/** Opens an example, saves a 7 in its first cell, and closes it. */
async function changeExample(window: Window) {
  await window.command('Overflow Grid: Open Example');
  await window.pick(TITLE);
  await (await window.board().ready()).type(0, 0, '7\n');
  await eventually(() => window.dirtyTabs(), 1);
  await window.press('Ctrl+S');
  await eventually(() => window.dirtyTabs(), 0);
  await window.closeEditors();
}

describe("keeping the user's work", () => {
  let window: Window;
  useWindow({ files: { 'a1_partd.py': SOLUTION } }, (opened) => (window = opened));

  it('offers an example that was changed and closed, and a fresh one too', async () => {
    await changeExample(window);
    for (const [choice, firstCell] of [
      ['contested.grid', 7],
      [TITLE, 3],
    ] as const) {
      await window.command('Overflow Grid: Open Example');
      await window.pick(choice);
      await eventually(async () => (await window.board().values())[0][0], firstCell);
      await window.closeEditors();
    }
  });

  it('does not export a test over a solution', async () => {
    await window.openNewBoard('2 0\n0 0\n');
    await window.command('Overflow Grid: Export Run…');
    await window.pick('Python unit test');
    await window.answer(/Export as/, `${window.folder}/a1_partd.py`);
    await window.page
      .locator('.quick-input-widget')
      .getByText(/already exists/)
      .waitFor();
    await window.page.getByRole('button', { name: 'OK', exact: true }).click();
    await eventually(() => window.notification(), /a1_partd.py may be someone's work/);
    assert.equal(window.read('a1_partd.py'), SOLUTION);
  });
});

describe('with a folder for examples, as under npm start', () => {
  let window: Window;
  const folder = mkdtempSync(join(tmpdir(), 'examples-'));
  const settings = { 'overflowGrid.examplesFolder': folder };
  useWindow({ profile: { settings } }, (opened) => (window = opened));
  after(() => rmSync(folder, { recursive: true }));

  it('keeps a changed example there', async () => {
    await changeExample(window);
    assert.match(readFileSync(join(folder, 'contested.grid'), 'utf8'), /\n *7 -2/);
  });
});
