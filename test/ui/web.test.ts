import { eventually } from '../support/eventually';
import { asText, WORKED } from '../support/grids';
import { useWindow, type Window } from '../support/window';

describe('in the web extension host', () => {
  let window: Window;
  const settings = {
    'remote.extensionKind': { 'overflow-grid.overflow-grid': ['web'] },
    'extensions.webWorker': true,
  };
  useWindow({ profile: { settings } }, (opened) => (window = opened));

  it('runs, edits and exports a grid', async () => {
    const board = await window.openNewBoard(asText(WORKED.grid));
    await board.button('Last step').click();
    await board.shows(WORKED.last);
    await board.button('First step').click();
    await board.type(0, 0, '-1\n');
    await window.savesAs(asText(WORKED.grid).replace('-2', '-1'));
    await window.command('Overflow Grid: Export Run…');
    await window.pick('Animated GIF');
    await window.answer(/Export as/, `${window.folder}/run.gif`);
    await eventually(() => window.read('run.gif'), /^GIF89a/);
  });

  it('is what has run: only the build for Node has the checker', async () => {
    await (await window.openNewBoard(asText(WORKED.grid))).says(/^Stable/);
    await window.command('Overflow Grid: Check Solution');
    const messages = window.page.locator('.monaco-dialog-box, .notifications-toasts');
    await eventually(() => messages.allInnerTexts(), /overflowGrid.checkSolution' not found/);
  });

  it('opens an example', async () => {
    await window.command('Overflow Grid: Open Example');
    await window.pick("The assignment's first overflow example, as a ruled table");
    await window.board().shows(WORKED.grid);
  });
});
