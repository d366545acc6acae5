import assert from 'node:assert/strict';
import { eventually } from '../support/eventually';
import { asText, example, known, WORKED, zeros } from '../support/grids';
import { useWindow, type Window } from '../support/window';
import { slowStrip } from '../support/workloads';

describe('simulating', () => {
  let window: Window;
  useWindow({ settings: { 'overflowGrid.maxSteps': 1e12 } }, (opened) => (window = opened));

  it('goes from a ruled table, through its problems and frames, to an edit and a new run', async () => {
    const text = example('3-overflow-two-steps');
    const board = await window.openNewBoard(text);
    await board.shows(WORKED.grid);
    await window.showProblems();
    const problems = [
      'Cell (0, 0) overflows: 2 items, 2 neighbours',
      'Cell (0, 2) overflows: 3 items, 3 neighbours',
      'Cell (1, 1) overflows: 4 items, 4 neighbours',
    ];
    await eventually(() => window.problems(), problems);
    assert.equal(await board.cell(0, 2).getAttribute('title'), problems[1]);

    await window.command('Overflow Grid: Simulate Overflow');
    await board.isAt(2);
    await board.says(/^Stable after 2 steps \(stop rule: stable\)$/);
    await board.dragSlider(0.5);
    await board.shows(WORKED.frames[0]);
    await board.dragSlider(1);
    await board.shows(WORKED.frames[1]);

    await board.dragSlider(0);
    await board.type(1, 1, '0\n');
    await board.says(/out of date/);
    await window.savesAs(text.replace('-4', ' 0'));
    await eventually(() => window.problems(), problems.slice(0, 2));
    await board.dragSlider(0.5);
    await board.shows([
      [0, -4, 0, -1, 0],
      [-1, 0, -1, 0, 0],
      [0, 0, 3, 0, 1],
      [-1, 0, 0, 0, 1],
    ]);
    await board.says(/^Stable after 2 steps/);
  });

  it("selects a problem's cell from its link", async () => {
    window.write('100% a#b.grid', asText(WORKED.grid));
    const board = await window.openBoard('100% a#b.grid');
    await board.button('Last step').click();
    await window.showProblems();
    await window.page.locator('.markers-panel').getByText('show on board').last().click();
    await eventually(() => board.cellsThatAre('selected'), ['1,1']);
    await board.isAt(0);
    await window.command('View: Toggle Panel Visibility');
  });

  it('plays unsaved text from the text editor, on a board beside it', async () => {
    await window.openNewBoard('0 0\n0 0\n');
    await window.command('View: Reopen Editor with Text Editor');
    await window.page.locator('.view-line').first().click();
    await window.press('Ctrl+Home', 'Delete', '2', 'Ctrl+Alt+Enter');
    await window.board().shows([
      [0, 1],
      [1, 0],
    ]);
    assert.equal(await window.page.locator('.editor-group-container').count(), 2);
    assert.equal(window.read(window.file), '0 0\n0 0\n');

    // A save leaves the focus where it is.
    await window.savesAs('2 0\n0 0\n');
    await window.press('1');
    await window.savesAs('21 0\n0 0\n');
  });

  it('moves through the run from the keyboard, and explains each cell', async () => {
    const board = await window.openNewBoard(asText(WORKED.grid));
    await board.cell(0, 1).click();
    for (const [key, step] of [
      ['>', 2],
      [',', 1],
      ['<', 0],
      ['.', 1],
    ]) {
      await window.press(key);
      await board.isAt(step);
    }
    await eventually(
      () => board.explanation(),
      /−5: had 2, gained 3 from \(0, 0\), \(0, 2\) and \(1, 1\), and took their sign/,
    );
    await window.press('7');
    await eventually(() => board.explanation(), /Only step 0 is the file/);
    await window.press('Space');
    await board.isAt(2);
    await board.cell(0, 1).hover();
    await eventually(() => board.explanation(), /lost 2 surplus items/);
    await board.slider.press('Home');
    await board.slider.press('ArrowRight');
    await board.shows(WORKED.frames[0]);
    assert.equal(await window.dirtyTabs(), 0);
  });

  it('plays a cycle as a loop, and changes the stop rule in the file', async () => {
    const board = await window.openNewBoard('-2 1\n1 1\n');
    await board.says(/^Never ends: repeats every 2 steps from step 3/);
    await board.choose('Speed', '5 a second');
    await board.button('Play').click();
    for (const step of [5, 4, 5]) await board.isAt(step);
    await board.choose('Stop rule', 'Stop: takeover');
    await board.says(/^The negative side holds every item after 2 steps \(stop rule: takeover\)/);
    await window.savesAs('# stop: takeover\n-2 1\n1 1\n');
  });

  it('shows the contested step from its problem, and explains each contested cell', async () => {
    const board = await window.openNewBoard(example('contested'));
    await board.says(/^Step 5 is undefined: cell \(0, 5\) would get both signs/);
    await window.showProblems();
    await window.page.locator('.markers-panel').getByText('show on board').first().click();
    await board.isAt(4);
    await board.shows(known('contested later').last);
    await eventually(
      () => board.explanation(),
      /^Cell \(0, 5\) is .*\(0, 4\) would make it positive and \(1, 5\) negative. Also contested: \(1, 4\)/,
    );
    await board.cell(1, 4).hover();
    await eventually(() => board.explanation(), /^Cell \(1, 4\) is .*Also contested: \(0, 5\)/);
    await window.command('View: Toggle Panel Visibility');
  });

  it('plays on Space after a click on a button or in a dropdown', async () => {
    const board = await window.openNewBoard(asText(WORKED.grid));
    await board.button('Zoom out').click();
    await window.press('Space');
    await board.isAt(2);
    await board.button('First step').click();
    await board.choose('Speed', '5 a second');
    await window.press('Space');
    await board.isAt(2);
  });

  it('explains the cell that a wheel has brought under the pointer', async () => {
    const board = await window.openNewBoard(asText(zeros(200, 8)));
    await board.grid.click();
    await window.press('Ctrl+Home', 'F2', 'Escape');
    await board.cell(3, 3).hover();
    await eventually(() => board.explanation(), /^Cell \(3, 3\)/);
    await window.page.mouse.wheel(0, 320);
    await eventually(() => board.explanation(), /^Cell \(13, 3\)/);
  });

  it('starts from a step as one undoable edit, and copies a frame', async () => {
    const board = await window.openNewBoard(asText(WORKED.grid));
    await board.button('Next step').click();
    await window.command('Overflow Grid: Copy Frame As…');
    await window.pick('Python list');
    const copied = () => window.page.evaluate(() => navigator.clipboard.readText());
    await eventually(
      async () => JSON.parse((await copied()).replace(/,\s*]/g, ']')),
      WORKED.frames[0],
    );

    await window.menu(board.cell(0, 0), 'Start from This Step');
    await board.says(/^Stable after 1 step/);
    await board.isAt(0);
    await board.shows(WORKED.frames[0]);
    await board.cell(0, 0).click();
    await window.press('Ctrl+Z');
    await board.shows(WORKED.grid);
  });

  it('pauses a long run by itself, goes on, and can be scrubbed and cancelled meanwhile', async () => {
    const board = await window.openNewBoard(asText(slowStrip(32_768, 21_844)));
    await board.says(/^Paused after [\d,]+ steps/);
    await board.button('Go On').click();
    await board.says(/^Running: [\d,]+ steps so far/);
    await board.dragSlider(0.5);
    await eventually(() => board.explanation(), /^Cell \(0, 0\) is/);
    await board.button('Cancel').click();
    await board.says(/^Paused after/);
  });

  it('exports a run, asking for a range when it is too long', async () => {
    await window.openNewBoard(asText(known('over 11,000 steps').grid));
    window.write('part.svg', 'older');
    await window.command('Overflow Grid: Export Run…');
    await window.pick('SVG strip');
    await window.answer(/Steps to Export/, '3-4');
    await window.answer(/Export as/, `${window.folder}/part.svg`);
    await window.page.getByText('already exists').first().waitFor();
    await window.press('Enter');
    await eventually(() => window.read('part.svg'), /<svg[^]*Step 3[^]*Step 4[^]*<\/svg>/);
  });

  it('says where and why a file cannot be read, as text', async () => {
    const text = '1 0 0\n0 <img/src=x> 0\n0 0 0\n';
    const board = await window.openNewBoard(text);
    await eventually(
      () => board.frame.getByRole('alert').textContent(),
      /^Line 2, column 3: .*not a number/,
    );
    assert.equal(await board.frame.locator('pre').textContent(), '0 <img/src=x> 0');
    assert.equal(await board.frame.locator('img').count(), 0);
    await board.button('Open the Text at Line 2').click();
    await eventually(
      () => window.page.locator('.statusbar').innerText(),
      /Ln 2, Col \d+ \(\d+ selected\)/,
    );
    assert.equal(await window.dirtyTabs(), 0);
  });

  it('offers to make a grid in an empty file', async () => {
    const board = await window.openNewBoard('# mine');
    await board.button('Make a Grid').click();
    await window.answer(/Rows and columns/, '2 x 3');
    await window.pick('Empty');
    await board.says(/^Stable after 0 steps/);
    await window.savesAs('# mine\n0 0 0\n0 0 0\n');
  });

  it('takes a grid pasted into an empty file', async () => {
    const board = await window.openNewBoard('');
    await board.frame.getByText('There is no grid here yet').click();
    await window.page.evaluate(() => navigator.clipboard.writeText('[[2, 0], [0, -1]]'));
    await window.press('Ctrl+V');
    await board.says(/^Stable after 1 step/);
    await window.savesAs(' 2  0\n 0 -1\n');
  });
});
