import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { eventually } from '../support/eventually';
import { asText, WORKED } from '../support/grids';
import { useWindow, type Window } from '../support/window';

const solution = (path: string) => readFileSync(`test/fixtures/solutions/${path}`, 'utf8');
const RIGHT = solution('right/stable/plain.py');

describe('checking a solution', () => {
  let window: Window;
  const files = {
    'right.py': RIGHT,
    'together.py': solution('wrong/neighbours_together.py'),
    'crash.py': `${RIGHT}\n\ndef overflow(grid, queue):\n    return grid[99]\n`,
  };
  useWindow({ files }, (opened) => (window = opened));
  const checkByLens = async (name: string) => {
    await window.openFile(name);
    await window.page.locator('.codelens-decoration').getByText('Check Solution').click();
  };
  const notifications = () => window.page.locator('.notifications-toasts').innerText();

  it('shows the smallest failing grid, side by side, and saves it', async () => {
    await checkByLens('together.py');
    const board = await window.board().ready();
    await board.isAt(1);
    await board.shows([
      [1, 1],
      [1, 1],
    ]);
    const theirs = await board.values("Solution's board");
    assert.notEqual(theirs[1][1], 1);
    assert.ok((await board.cellsThatAre('invalid')).includes('1,1'));
    assert.match(await board.frame.locator('.banner').innerText(), /\(1, [01]\)/);
    await board.button('First step').click();
    await eventually(
      () => board.values("Solution's board"),
      [
        [0, 0],
        [2, 2],
      ],
    );

    await board.button('Save as Test').click();
    await window.answer(/Export as/, `${window.folder}/test_it.py`);
    await eventually(() => window.read('test_it.py'), /from a1_partd import/);
    await board.button('Save Grid').click();
    await window.answer(/Save Grid/, `${window.folder}/failing.grid`);
    await eventually(() => window.read('failing.grid'), '# stop: stable\n0 0\n2 2\n');
    await eventually(() => window.activeTab(), 'failing.grid');
  });

  it('links a crash to its line', async () => {
    await window.openFile('crash.py');
    await window.command('Overflow Grid: Check Solution');
    const line = files['crash.py'].trimEnd().split('\n').length;
    await window.board().button(`Go to Line ${line}`).click();
    await eventually(
      () => window.page.locator('.statusbar').innerText(),
      new RegExp(`Ln ${line},`),
    );
  });

  it('compares a solution on the open grid', async () => {
    await window.boardOf(asText(WORKED.grid));
    await window.command('Overflow Grid: Compare with Solution');
    await window.pick('right.py');
    await eventually(() => window.activeTab(), 'right-4x5.grid');
    await window.board().button('Last step').click();
    await eventually(() => window.board().values("Solution's board"), WORKED.last);
  });

  it('offers the other stop rule, and then says how many grids passed', async () => {
    window.write('.vscode/settings.json', '{ "overflowGrid.check.stop": "takeover" }');
    await checkByLens('right.py');
    await eventually(notifications, /fails under the stop rule takeover, but passes under stable/);
    await window.page.getByRole('button', { name: 'Switch to stable' }).click();
    await eventually(notifications, /Right on all [\d,]+ grids tried.*stop rule: stable/);
  });
});

describe('in an untrusted workspace', () => {
  let window: Window;
  const settings = { 'security.workspace.trust.startupPrompt': 'never' };
  useWindow({ profile: { trust: true, settings } }, (opened) => (window = opened));

  it('shows a board, but runs no solution', async () => {
    const trace = join(window.folder, 'ran');
    window.write('a1_partd.py', `open(${JSON.stringify(trace)}, "w")\n${RIGHT}`);
    await (await window.boardOf(asText(WORKED.grid))).says(/^Stable after 2 steps/);
    await window.openFile('a1_partd.py');
    await window.command('Overflow Grid: Check Solution');
    await eventually(() => window.notification(), /needs a trusted workspace/);
    assert.ok(!existsSync(trace));
  });
});
