import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { readGrid } from '../../src/format/read';
import { writeGrid } from '../../src/format/write';
import type { BoardDriver } from '../support/board';
import { example } from '../support/grids';
import { Window } from '../support/window';
import { median, ms, ratio, SCRATCH, table, workload } from './tools';

export async function editor() {
  const row = table('The editor', 'Task', 'Result');
  inHost(row);
  const window = await Window.open({});
  await window.page.waitForTimeout(5000); // VS Code's own extensions are still starting.
  row('Save to a new timeline, 5×6', ms(await saving(window)));

  for (const [kind, side] of [
    ['wave', 16],
    ['wave', 1024],
    ['avalanche', 2048],
  ]) {
    const name = `${kind} ${side}`;
    const text = readFileSync(workload(kind, side));
    const rounds = [];
    for (let round = 0; round < 3; round++) {
      rounds.push([await opening(window, text, 'txt'), await opening(window, text, 'grid')]);
    }
    const [asText, asBoard] = [0, 1].map((i) => median(rounds.map((round) => round[i])));
    row(
      `Open to first picture, ${name}`,
      `${ms(asBoard)}, or ${ratio(asBoard, asText)} the time to open it as text`,
    );

    if (side === 16) continue; // It shows what a webview costs, whatever is in it.

    const board = window.board();
    await board.says(/^Never ends|^Stable/);
    await window.page.waitForTimeout(2000);
    row(`Seek to picture, ${name}`, ms(await seeking(board)));
    const rates = Object.values(await frameRates(board));
    row(
      `Playing, zooming and panning, ${name}`,
      `${rates.map(Math.round).join(', ')} animation frames a second`,
    );
    const [seen, diagnosed] = await typing(window, board);
    row(`Typing a value, ${name}`, `${ms(seen)} to the board, ${ms(diagnosed)} to Problems`);
  }
  await window.close();
}

let opened = 0;

/** From the click on a file that has never been open, by the page's own clock. */
async function opening(window: Window, text: Buffer, extension: string) {
  await window.closeEditors();
  const name = `large-${++opened}.${extension}`;
  window.write(name, text);
  await window.command('Refresh Explorer');
  await window.page.waitForTimeout(1500);
  await window.page.evaluate(() => {
    addEventListener('mousedown', () => (globalThis.clickedAt = Date.now()), {
      once: true,
      capture: true,
    });
    globalThis.textShownAt = new Promise((shown) => {
      const look = () =>
        document.querySelector('.part.editor .view-line span')
          ? shown(Date.now())
          : requestAnimationFrame(look);
      look();
    });
  });
  await window.openFile(name);
  let shownAt;
  if (extension === 'txt') shownAt = await window.page.evaluate(() => globalThis.textShownAt);
  else {
    await window.page.waitForTimeout(1000 + text.length / 3000); // Looking for the board would slow it down.
    shownAt = await (
      await window.board().ready()
    ).grid.evaluate(
      () =>
        performance.timeOrigin +
        performance.getEntriesByName('first-contentful-paint')[0].startTime,
    );
  }
  return (shownAt - (await window.page.evaluate(() => globalThis.clickedAt))) / 1000;
}

/** Makes the corner overflow and not, in turn, and watches the legend and the count of problems. */
async function typing(window: Window, board: BoardDriver) {
  const whenChanged = (target) => {
    globalThis.changedAt = new Promise((changed) => {
      const before = target.textContent;
      const watch = { subtree: true, childList: true, characterData: true };
      new MutationObserver(() => target.textContent !== before && changed(Date.now())).observe(
        target,
        watch,
      );
    });
    addEventListener('keydown', () => (globalThis.pressedAt = Date.now()), {
      once: true,
      capture: true,
    });
  };
  await board.grid.focus();
  // The first edit also withdraws what the run had found, which may leave the count as it was.
  await window.press('<', 'Ctrl+Home', '1', '0', 'Enter', 'ArrowUp');
  const rounds = [];
  for (let round = 0; round < 7; round++) {
    await window.page.waitForTimeout(1500);
    await board.frame.locator('.legend').evaluate(whenChanged);
    await window.page.locator('[id="status.problems"]').evaluate(whenChanged);
    await window.press(round % 2 ? '9' : '0');
    const [pressed, seen] = await board.grid.evaluate(async () => [
      globalThis.pressedAt,
      await globalThis.changedAt,
    ]);
    const diagnosed = await window.page.evaluate(() => globalThis.changedAt);
    rounds.push([seen - pressed, diagnosed - pressed]);
    await window.press('Enter', 'ArrowUp');
  }
  return [0, 1].map((i) => median(rounds.map((round) => round[i])) / 1000);
}

function inHost(row) {
  const exchange = `${SCRATCH}/in-host.json`;
  const ruled = `${SCRATCH}/ruled.grid`;
  const { grid } = readGrid(readFileSync(workload('wave', 1024), 'utf8'));
  writeFileSync(ruled, writeGrid(grid, 'table'));
  const files = {
    'wave 1024': workload('wave', 1024),
    'wave 2048': workload('wave', 2048),
    'wave 1024 as a ruled table': ruled,
  };
  const names = Object.keys(files);
  writeFileSync(exchange, JSON.stringify(Object.values(files).map((file) => resolve(file))));
  execFileSync(process.execPath, ['test/host/launch.mjs', 'out/bench/in-host.js']);
  const { activation, runs } = JSON.parse(readFileSync(exchange, 'utf8'));
  row('Activation', ms(activation));
  runs.forEach(({ opening, running, cell, column, open, closed }, i) => {
    row(
      `Longest block of the extension host, ${names[i]}`,
      `${ms(opening)} opening, ${ms(running)} running, ${ms(cell)} editing a cell, ${ms(column)} deleting a column`,
    );
    row(
      `Memory held by the host, ${names[i]}`,
      `${Math.round(open)} MB open, ${Math.round(closed)} MB once closed`,
    );
  });
}

async function saving(window: Window) {
  const board = await window.openNewBoard(example('endless-game'));
  const times = [];
  for (let round = 0; round < 11; round++) {
    await board.type(4, 0, `${(round + 1) % 2}\n`);
    await board.says(/out of date/);
    await window.page.waitForTimeout(300);
    await board.frame.getByRole('status').evaluate((status) => {
      globalThis.saved = new Promise((done) => {
        let start;
        addEventListener('keydown', () => (start = performance.now()), true);
        new MutationObserver(
          () => /^(Never|Stable)/.test(status.textContent) && done(performance.now() - start),
        ).observe(status, { childList: true });
      });
    });
    await window.press('Ctrl+S');
    times.push((await board.grid.evaluate(() => globalThis.saved)) / 1000);
  }
  return median(times);
}

async function seeking(board: BoardDriver) {
  const times = await board.slider.evaluate(async (slider) => {
    const results = [];
    for (let i = 1; i <= 11; i++) {
      const start = performance.now();
      await new Promise((changed) => {
        new MutationObserver(changed).observe(document.querySelector('.legend'), {
          childList: true,
          subtree: true,
        });
        slider.value = Math.floor((slider.max * ((i * 5) % 12)) / 12);
        slider.dispatchEvent(new Event('input'));
      });
      await new Promise(requestAnimationFrame);
      results.push((performance.now() - start) / 1000);
    }
    return results;
  });
  return median(times);
}

/** Each gesture asks for a picture in every animation frame. The flash guard may show fewer. */
async function frameRates(board: BoardDriver) {
  await board.choose('Speed', '60 a second');
  return board.grid.evaluate(async (grid) => {
    const wheel = (init) =>
      grid.dispatchEvent(
        new WheelEvent('wheel', {
          bubbles: true,
          cancelable: true,
          clientX: 400,
          clientY: 250,
          ...init,
        }),
      );
    const key = (name) =>
      grid.dispatchEvent(new KeyboardEvent('keydown', { key: name, bubbles: true }));
    const rate = async (gesture) => {
      const start = performance.now();
      for (let frame = 0; frame < 120; frame++) {
        gesture(frame);
        await new Promise(requestAnimationFrame);
      }
      return 120_000 / (performance.now() - start);
    };
    const pan = (frame) =>
      wheel({ deltaX: frame % 40 < 20 ? 7 : -7, deltaY: frame % 40 < 20 ? 5 : -5 });

    const rates = {};
    key('<');
    key(' ');
    rates.Playing = await rate(() => undefined);
    key(' ');
    rates['Zooming from the whole board to numbers'] = await rate(() =>
      wheel({ ctrlKey: true, deltaY: -2.2 }),
    );
    key('f');
    key('z');
    rates['Panning from afar'] = await rate(pan);
    while (grid.children.length < 2) {
      key('z');
      await new Promise((rested) => setTimeout(rested, 250));
    }
    rates['Panning among the smallest numbers'] = await rate(pan);
    return rates;
  });
}
