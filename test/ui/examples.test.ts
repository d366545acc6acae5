import { eventually } from '../support/eventually';
import { zeros } from '../support/grids';
import { useWindow, type Window } from '../support/window';

describe('Open Example', () => {
  let window: Window;
  useWindow({}, (opened) => (window = opened));

  it('finds an example by its file name, and keeps the next keys from the board before', async () => {
    const board = await window.openNewBoard('0 0\n0 0\n');
    await board.cell(0, 0).click();
    await window.command('Overflow Grid: Open Example');
    const options = window.page.locator('.quick-input-list').getByRole('option');
    await options.filter({ hasText: 'ripple.grid' }).waitFor();
    await window.page.keyboard.type('avalanche.grid');
    await eventually(() => options.count(), 1);
    await window.press('Enter');
    // It types for as long as the example takes to open.
    await eventually(async () => {
      await window.page.keyboard.type('1');
      return window.activeTab();
    }, 'avalanche.grid');

    await window.page.getByRole('tab', { name: new RegExp(`^${window.file}`) }).click();
    await board.shows(zeros(2, 2));
  });
});
