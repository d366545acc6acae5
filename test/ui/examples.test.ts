import { eventually } from '../support/eventually';
import { useWindow, type Window } from '../support/window';

describe('Open Example', () => {
  let window: Window;
  useWindow({}, (opened) => (window = opened));

  it('finds an example by its file name, and gives its board the keyboard', async () => {
    const board = await window.openNewBoard('0 0\n0 0\n');
    await board.cell(0, 0).click();
    await window.command('Overflow Grid: Open Example');
    const options = window.page.locator('.quick-input-list').getByRole('option');
    await options.filter({ hasText: 'ripple.grid' }).waitFor();
    await window.page.keyboard.type('contested.grid');
    await eventually(() => options.count(), 1);
    await window.press('Enter');
    await eventually(() => window.activeTab(), 'contested.grid');
    await window.board().says(/step/i);
    await window.press('Ctrl+Home', 'ArrowRight');
    await eventually(() => window.board().cellsThatAre('selected'), ['0,1']);
  });
});
