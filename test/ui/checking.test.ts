import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Locator } from 'playwright-core';
import { violations } from '../support/accessibility';
import { eventually } from '../support/eventually';
import { asText, WORKED } from '../support/grids';
import { PYTHON } from '../support/python';
import { useWindow, type Window } from '../support/window';

const solution = (path: string) => readFileSync(`test/fixtures/solutions/${path}`, 'utf8');
const RIGHT = solution('right/stable/plain.py');
const KEEPS_SIGN = RIGHT.replace('sign * (abs', '(abs');
const QUEUE_LENGTH = RIGHT.replace('return 0', 'return len(a_queue)').replace(
  '1 + overflow',
  'overflow',
);
const lineOf = (source: string, text: string) =>
  source.slice(0, source.indexOf(text)).split('\n').length;

describe('checking a solution', () => {
  let window: Window;
  const files = {
    'right.py': RIGHT,
    'together.py': solution('wrong/neighbours_together.py'),
    'fixed.py': KEEPS_SIGN,
    'mytry.py': QUEUE_LENGTH,
    'chatty.py': KEEPS_SIGN.replace(
      '    a_queue.enq',
      '    print("<b>queued</b>")\n    a_queue.enq',
    ),
    'early.py': solution('right/takeover/in_place.py').replace('count + 1', 'count + 2'),
    'takeover.py': solution('right/takeover/in_place.py'),
    'main.py': 'from helper import *\n\n\n' + RIGHT.slice(RIGHT.indexOf('def get_')),
    'helper.py': RIGHT.slice(0, RIGHT.indexOf('def get_')),
    'misspelt.py': RIGHT.replaceAll('overflow(', 'overlfow('),
    'crash.py': `${RIGHT}\n\ndef overflow(grid, queue):\n    return grid[99]\n`,
  };
  useWindow({ files }, (opened) => (window = opened));
  const codeLens = (title: string | RegExp) =>
    window.page.locator('.codelens-decoration').getByText(title);
  // VS Code draws a CodeLens afresh from time to time, and loses a click that spans that.
  const checkUntil = (result: Locator, clickCount = 1) =>
    eventually(async () => {
      await codeLens('Check Solution').click({ clickCount });
      await result.waitFor({ timeout: 8000 });
    }, undefined);
  const checkByCodeLens = async (name: string) => {
    await window.openFile(name);
    await checkUntil(window.page.getByRole('tab', { name: `Check: ${name}` }));
    return window.board().ready();
  };
  const report = () => window.board().frame.getByRole('region', { name: 'Report' }).innerText();
  const marks = () => window.page.locator('.test-error-content-widget').allInnerTexts();
  const highlightedLines = () =>
    window.page.evaluate(() => {
      const numbers = [...document.querySelectorAll('.line-numbers')];
      return [
        ...document.querySelectorAll('.view-overlays .cdr[class*=TextEditorDecorationType]'),
      ].map((mark) =>
        Number(
          numbers.find(
            (number) => number.getBoundingClientRect().top === mark.getBoundingClientRect().top,
          ).textContent,
        ),
      );
    });

  it('shows the smallest failing grid, side by side, and saves it', async () => {
    const board = await checkByCodeLens('together.py');
    await board.isAt(1);
    await board.shows([
      [1, 1],
      [1, 1],
    ]);
    const theirs = await board.values("Solution's board");
    assert.notEqual(theirs[1][1], 1);
    assert.ok((await board.cellsThatAre('invalid')).includes('1,1'));
    assert.match(await report(), /\(1, [01]\)/);
    assert.deepEqual(await violations(board), []);
    await board.button('First step').click();
    await eventually(
      () => board.values("Solution's board"),
      [
        [0, 0],
        [2, 2],
      ],
    );

    await board.button('Zoom out').click();
    await eventually(
      () =>
        board.frame
          .getByRole('gridcell')
          .evaluateAll((cells) => [...new Set(cells.map((cell) => cell.offsetWidth < 60))]),
      [true],
    );

    // A second check, even by a double click, comes back to the failing step of the same board.
    await checkUntil(board.frame.getByText('Step 1 of 1'), 2);
    await board.isAt(1);
    assert.deepEqual(await window.tabs(), ['together.py', 'Check: together.py']);

    await board.button('Save Grid').click();
    await window.answer(/Save Grid/, `${window.folder}/failing.grid`);
    await eventually(() => window.read('failing.grid'), '# stop: stable\n0 0\n2 2\n');
    await eventually(() => window.activeTab(), 'failing.grid');
  });

  it('goes from a failure, through out of date, to a pass that stays, and back', async () => {
    const board = await checkByCodeLens('fixed.py');
    for (let round = 0; round < 2; round++) {
      await eventually(report, /^Of the 8 checks, \d fail/);
      await eventually(async () => (await marks()).length > 0, true);
      window.write('fixed.py', RIGHT);
      await eventually(report, /out of date/);
      await board.button('Check Again').click();
      await eventually(report, /^Right on all [\d,]+ grids/);
      await codeLens('Passes every check').waitFor();
      await eventually(marks, []);
      assert.equal(await board.frame.getByRole('grid').count(), 0);
      assert.deepEqual(await violations(board), []);
      window.write('fixed.py', KEEPS_SIGN);
      await eventually(report, /out of date/);
      await checkUntil(board.frame.getByText(/^Of the 8 checks, \d fail/));
    }
    await eventually(report, /^Of the 8 checks, \d fail/);
    await window.reload();
    await eventually(() => window.tabs(), ['fixed.py']);
  });

  it('steps through the code from the blamed line, backwards too', async () => {
    const source = files['chatty.py'];
    const blamed = lineOf(source, '(abs(after');
    const board = await checkByCodeLens('chatty.py');
    await board.button('Step Through the Code').click();
    await eventually(highlightedLines, [blamed]);
    await board.says(new RegExp(`^Line ${blamed} has run`));
    const headings = () => board.frame.locator('.pane h2:visible').allInnerTexts();
    await eventually(headings, ['grid', 'after']);
    const after = () => board.frame.locator('.pane').nth(1).getByRole('gridcell').allTextContents();
    await eventually(after, ['0', '1', '1', '0']);
    assert.equal(await board.frame.locator('.chart .write').count(), 1);
    await board.button('Previous step').click();
    await eventually(highlightedLines, [blamed - 1]);
    await eventually(after, ['0', '0', '1', '0']);
    await board.button('Last step').click();
    const calls = board.frame.getByRole('region', { name: 'Calls' });
    await eventually(
      () => calls.innerText(),
      /overflow returns 1\s+grid = [^]*Printed\s+<b>queued<\/b>/,
    );
    assert.deepEqual(await violations(board), []);

    await board.button('Compare the Frames').click();
    await eventually(highlightedLines, []);
    await board.button('Step Through the Code').click();
    await eventually(highlightedLines, [blamed]);
    await window.page.getByRole('tab', { name: /^chatty.py/ }).click();
    await window.page.keyboard.type(' ');
    await eventually(highlightedLines, []);
    await eventually(report, /out of date/);
  });

  it('saves a test that fails the solution, whatever its file is called', async () => {
    const board = await checkByCodeLens('mytry.py');
    await board.button('Save as Test').click();
    await window.answer(/Export as/, `${window.folder}/test_it.py`);
    await eventually(() => window.read('test_it.py'), /mytry/);
    const runTest = () =>
      spawnSync(PYTHON, ['-B', 'test_it.py'], { cwd: window.folder, encoding: 'utf8' });
    assert.match(runTest().stderr, /FAILED \(failures=1\b/);
    window.write('mytry.py', RIGHT);
    assert.equal(runTest().status, 0);
  });

  it('saves a helper first, and finds the solution from it', async () => {
    await window.openFile('helper.py');
    await window.page.locator('.view-line').first().click();
    await window.press('Ctrl+End');
    await window.page.keyboard.insertText('def neighbours(*_): return []');
    await checkByCodeLens('main.py');
    await eventually(report, /^Of the 8 checks, \d fail/);
    assert.equal(await window.dirtyTabs(), 0);
    window.write('helper.py', files['helper.py']);
    await eventually(report, /out of date/);
    await window.page.getByRole('tab', { name: 'helper.py' }).click();
    await window.command('Overflow Grid: Check Solution');
    await eventually(report, /^Right on all/);
  });

  it('goes out of date when a missing helper comes, and closes when its solution goes', async () => {
    window.write('lonely.py', files['main.py'].replace('helper', 'late'));
    await window.command('Refresh Explorer');
    await checkByCodeLens('lonely.py');
    await eventually(report, /No module named 'late'/);
    window.write('late.py', files['helper.py']);
    await window.board().button('Check Again').click();
    await eventually(report, /^Right on all/);
    rmSync(join(window.folder, 'lonely.py'));
    await eventually(async () => (await window.tabs()).includes('Check: lonely.py'), false);
  });

  it('keeps its boards in sight over an open panel', async () => {
    const board = await checkByCodeLens('together.py');
    await window.showProblems();
    await eventually(() => board.frame.locator('body').evaluate(() => innerHeight < 500), true);
    const inSight = (cells) =>
      cells.filter((cell) => {
        const { top, bottom } = cell.getBoundingClientRect();
        return bottom - top >= 24 && bottom <= innerHeight;
      }).length;
    await eventually(() => board.frame.getByRole('gridcell').evaluateAll(inSight), 8);
    await window.command('View: Toggle Panel Visibility');
  });

  it('names a misspelt def, and links a crash to its line', async () => {
    await checkByCodeLens('misspelt.py');
    await eventually(report, /overlfow/);
    await window.closeEditors();
    await window.openFile('crash.py');
    await window.command('Overflow Grid: Check Solution');
    const line = lineOf(files['crash.py'], 'grid[99]');
    await window.board().button(`Go to Line ${line}`).click();
    await eventually(
      () => window.page.locator('.statusbar').innerText(),
      new RegExp(`Ln ${line},`),
    );
  });

  it("shows a takeover solution's real bug, with a lasting offer to switch", async () => {
    const board = await checkByCodeLens('early.py');
    await eventually(() => board.frame.locator('[aria-pressed=true]').innerText(), /^count/);
    assert.match(await report(), /takeover, under which a run also ends/);
    await codeLens('Switch to takeover').waitFor();
    await board.button('Switch to takeover').click();
    await eventually(report, /^Of the 8 checks, 1 fails, .* \(stop rule: takeover\)/);
  });

  it('compares under the stop rule that the board shows, whatever the settings say', async () => {
    const settings = { 'overflowGrid.check.stop': 'takeover', 'overflowGrid.maxSteps': 1 };
    window.write('.vscode/settings.json', JSON.stringify(settings));
    await (await window.openNewBoard(asText(WORKED.grid))).says(/limit of 1 step/);
    await window.command('Overflow Grid: Compare with Solution');
    await window.pick('right.py');
    const board = window.board(1);
    await board.says(/Stable after 2 steps \(stop rule: stable\)/);
    await board.button('Last step').click();
    await eventually(() => board.values("Solution's board"), WORKED.last);
    window.write('.vscode/settings.json', '{}');

    window.write(window.file, '2 0\n0 0\n');
    await board.button('Check Again').click();
    await board.says(/Stable after 1 step/);
  });

  it("offers to switch a board to the setting's rule, when a solution fails on it", async () => {
    window.write('.vscode/settings.json', '{ "overflowGrid.check.stop": "takeover" }');
    await window.openNewBoard('2 2 1\n0 0 0\n1 0 0\n');
    await window.command('Overflow Grid: Compare with Solution');
    await window.pick('takeover.py');
    const { frame } = window.board(1);
    await frame.getByRole('button', { name: 'Switch to takeover' }).click();
    await window.board(0).says(/stop rule: takeover/);
    await eventually(() => frame.getByRole('listitem').filter({ hasText: ': pass' }).count(), 8);
    assert.equal(await frame.getByRole('button', { name: /^Switch to/ }).count(), 0);
    window.write('.vscode/settings.json', '{}');
  });
});

describe('the Testing view', () => {
  let window: Window;
  const TWO_FAULTS = QUEUE_LENGTH.replace('abs(grid[row][col]) >=', 'grid[row][col] >=');
  const files = { 'a1_partd.py': TWO_FAULTS, 'other/a1_partd.py': RIGHT };
  useWindow({ files }, (opened) => (window = opened));
  const rows = () => window.page.locator('.test-explorer .monaco-list-row');
  const states = () =>
    rows().evaluateAll((all) => all.map((row) => /\((\w+)\)/.exec(row.ariaLabel)?.[1]));

  it('keeps two files of one name apart, is followed by the board, and checks on save', async () => {
    await window.openFile('a1_partd.py');
    await window.page.getByRole('tab', { name: /^Testing/ }).click();
    await eventually(() => rows().count(), 2);
    await window.command('Test: Run All Tests');
    await eventually(states, ['Failed', 'Passed']);
    await rows().first().locator('.monaco-tl-twistie').click();
    await eventually(() => rows().count(), 10);

    await rows().nth(1).hover();
    await rows().nth(1).getByRole('button', { name: 'Show on Board' }).click();
    const { frame } = await window.board().ready();
    await eventually(
      () => frame.locator('.pane h2').allInnerTexts(),
      /^Right answer: \(\d, \d\),a1_partd.py: no cells$/,
    );
    await rows().filter({ hasText: 'Returns how many' }).click();
    await eventually(() => frame.locator('[aria-pressed=true]').innerText(), /^count/);

    await window.command('Test: Start Continuous Run');
    await window.page.getByRole('tab', { name: /^a1_partd.py/ }).click();
    await window.press('Escape', 'Ctrl+A');
    await window.page.evaluate((text) => navigator.clipboard.writeText(text), RIGHT);
    await window.press('Ctrl+V');
    await eventually(() => window.dirtyTabs(), 1);
    await window.press('Ctrl+S');
    // The check `grid` is not required under this stop rule.
    await eventually(states, new Array(10).fill('Passed').with(7, 'Skipped'));
    await frame.getByText(/^Right on all/).waitFor();
  });
});

describe('in an untrusted workspace', () => {
  let window: Window;
  const settings = { 'security.workspace.trust.startupPrompt': 'never' };
  useWindow({ profile: { trust: true, settings } }, (opened) => (window = opened));

  it('shows a board, but runs no solution', async () => {
    const trace = join(window.folder, 'ran');
    window.write('a1_partd.py', `open(${JSON.stringify(trace)}, "w")\n${RIGHT}`);
    await (await window.openNewBoard(asText(WORKED.grid))).says(/^Stable after 2 steps/);
    await window.openFile('a1_partd.py');
    await window.command('Overflow Grid: Check Solution');
    await eventually(() => window.notification(), /needs a trusted workspace/);
    assert.ok(!existsSync(trace));
  });
});
