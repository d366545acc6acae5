import assert from 'node:assert/strict';
import { violations } from '../support/accessibility';
import { eventually } from '../support/eventually';
import { asText, example, WORKED } from '../support/grids';
import { useWindow, type Window } from '../support/window';

const THEMES = {
  'Default Light Modern': 'vscode-light',
  'Default Dark Modern': 'vscode-dark',
  'Default High Contrast': 'vscode-high-contrast',
  'Default High Contrast Light': 'vscode-high-contrast-light',
};

/** Whether the middle of a cell's left side has the colour that the theme gives that side. */
const isPainted = (board, [row, column], side) =>
  board.cell(row, column).evaluate((cell, variable) => {
    const canvas = document.querySelector('canvas');
    const [box, origin] = [cell.getBoundingClientRect(), canvas.getBoundingClientRect()];
    const [x, y] = [box.x + box.width * 0.15 - origin.x, box.y + box.height / 2 - origin.y];
    const pixel = canvas
      .getContext('2d')
      .getImageData(x * devicePixelRatio, y * devicePixelRatio, 1, 1).data;
    const colour = `#${[...pixel.slice(0, 3)].map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
    return colour === getComputedStyle(cell).getPropertyValue(variable);
  }, `--${side}`);

/** The texts in an open dropdown that are cut off, or too like their background (WCAG's 4.5). */
const unreadableOptions = (dropdown) => {
  const list = dropdown.shadowRoot.querySelector('.listbox');
  const control = dropdown.shadowRoot.querySelector('.control');
  const context = new OffscreenCanvas(1, 1).getContext('2d');
  const luminances = [];
  const faults = [];
  for (const part of [control, ...dropdown.children]) {
    const layers = [document.body, dropdown, ...(part === control ? [] : [list]), part];
    const colours = layers.map((layer) => getComputedStyle(layer).backgroundColor);
    for (const colour of [...colours, getComputedStyle(part).color]) {
      context.fillStyle = colour;
      context.fillRect(0, 0, 1, 1);
      const [r, g, b] = [...context.getImageData(0, 0, 1, 1).data].map((c) =>
        c < 11 ? c / 3294.6 : ((c / 255 + 0.055) / 1.055) ** 2.4,
      );
      luminances.push(0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05);
    }
    const contrast = Math.max(...luminances.slice(-2)) / Math.min(...luminances.slice(-2));
    if (contrast < 4.5) faults.push(part.textContent);
  }
  if (list.scrollHeight > list.clientHeight || list.scrollWidth > list.clientWidth) {
    faults.push('cut off');
  }
  return faults;
};

const ACTIVITY_BAR_WIDTH = 48;

/** The classes of the parts of the page whose rectangles a line of the explanation reaches into. */
const partsUnderExplanation = (body) => {
  const range = document.createRange();
  range.selectNodeContents(body.querySelector('#explanation'));
  const lines = [...range.getClientRects()];
  const parts = [...body.querySelectorAll('.caption .group, .timeline, [role=gridcell]')];
  return parts
    .filter((part) => {
      const { left, top, right, bottom } = part.getBoundingClientRect();
      return lines.some(
        (l) => l.left < right && l.right > left && l.top < bottom && l.bottom > top,
      );
    })
    .map((part) => part.className || part.role);
};

/** The names, such as "(1, 4)", that begin on one line and end on another. */
const brokenCellNames = (body) => {
  const broken = [];
  const texts = document.createTreeWalker(body, NodeFilter.SHOW_TEXT);
  for (let text; (text = texts.nextNode());) {
    for (const { 0: name, index } of text.data.matchAll(/\(\d+,\s\d+\)/g)) {
      const range = document.createRange();
      range.setStart(text, index);
      range.setEnd(text, index + name.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(name);
    }
  }
  return broken;
};

describe('looks', () => {
  let window: Window;
  useWindow({ pixelRatio: 1.25 }, (opened) => (window = opened));

  for (const [theme, kind] of Object.entries(THEMES)) {
    it(`follows ${theme}, and passes axe`, async () => {
      const board = await window.openNewBoard(example('contested'));
      window.write('.vscode/settings.json', JSON.stringify({ 'workbench.colorTheme': theme }));
      await eventually(
        () => board.frame.locator('body').getAttribute('data-vscode-theme-kind'),
        kind,
      );
      await eventually(() => isPainted(board, [0, 0], 'positive'), true);
      await eventually(() => isPainted(board, [2, 4], 'negative'), true);
      await eventually(() => violations(board), []);
      for (const name of ['Speed', 'Stop rule']) {
        const dropdown = board.frame.getByRole('combobox', { name });
        await dropdown.click();
        assert.deepEqual(await dropdown.evaluate(unreadableOptions), []);
        await window.press('Escape');
      }
    });
  }

  it('passes axe when empty, unreadable, out of date or large', async () => {
    const board = await window.openNewBoard('');
    for (const [text, sign] of [
      ['', 'no grid'],
      ['1 x\n0 0', 'cannot be read'],
      [example('avalanche'), 'Stable after'],
    ]) {
      window.write(window.file, text);
      await board.frame.getByText(sign).waitFor();
      assert.deepEqual(await violations(board), []);
    }
    await board.grid.press(']');
    await board.says(/out of date/);
    assert.deepEqual(await violations(board), []);
  });

  it('draws one canvas pixel to each device pixel', async () => {
    const board = await window.openNewBoard(asText(WORKED.grid));
    await board.shows(WORKED.grid);
    const measure = (canvas) => [
      devicePixelRatio,
      canvas.width - canvas.getBoundingClientRect().width * devicePixelRatio,
    ];
    const [ratio, excess] = await board.frame.locator('.viewport canvas').first().evaluate(measure);
    assert.equal(ratio, 1.25);
    assert.ok(Math.abs(excess) < 0.05);
  });

  it('shows items travelling, unless the user prefers reduced motion', async () => {
    // Each step is taken on a new board, since the flash guard may hold back a second one.
    const picturesOfOneStep = async () => {
      await window.closeEditors();
      const board = await window.openNewBoard(asText(WORKED.grid));
      await board.says(/^Stable/);
      return board.frame.locator('body').evaluate(async () => {
        const pictures = new Set();
        document.querySelector('[aria-label="Next step"]').click();
        for (let frame = 0; frame < 8; frame++) {
          await new Promise(requestAnimationFrame);
          pictures.add(document.querySelector('canvas').toDataURL());
        }
        return pictures.size;
      });
    };
    assert.ok((await picturesOfOneStep()) > 1);
    await window.page.emulateMedia({ reducedMotion: 'reduce' });
    assert.equal(await picturesOfOneStep(), 1);
  });

  it('keeps every control in view in a narrow split', async () => {
    await window.page.setViewportSize({ width: 620, height: 700 });
    const board = await window.openNewBoard(example('endless-game'));
    await board.says(/^Never ends/);
    const outOfView = (controls) =>
      controls
        .filter((control) => control.checkVisibility())
        .filter((control) => {
          const { left, right, bottom } = control.getBoundingClientRect();
          return left < 0 || right > innerWidth || bottom > innerHeight;
        }).length;
    assert.ok((await board.frame.locator('body').evaluate(() => innerWidth)) < 380);
    assert.equal(
      await board.frame
        .locator('vscode-button, vscode-dropdown, input, [role=gridcell], [role=status]')
        .evaluateAll(outOfView),
      0,
    );
    assert.equal(await board.frame.getByRole('gridcell').count(), 30);
  });

  it('shows a whole explanation and the whole legend in a 300 px pane', async () => {
    await window.page.setViewportSize({ width: 600, height: 700 });
    const board = await window.openNewBoard(
      example('3-overflow-two-steps').replace(' 3 ', '-9007199254740991'),
    );
    await board.button('Next step').click();
    assert.ok((await board.frame.locator('body').evaluate(() => innerWidth)) <= 350);
    const isWhole = (part) => {
      const range = document.createRange();
      range.selectNodeContents(part);
      const lines = [...range.getClientRects()];
      for (let box = part; box; box = box.parentElement) {
        if (box !== document.body && getComputedStyle(box).overflow === 'visible') continue;
        const { left, top, right, bottom } = box.getBoundingClientRect();
        const spills = lines.some(
          (l) => l.left < left || l.top < top || l.right > right || l.bottom > bottom,
        );
        if (spills) return false;
      }
      return lines.length > 0;
    };
    await board.cell(0, 1).hover();
    await eventually(() => board.explanation(), /^Cell \(0, 1\).*took their sign/);
    for (const text of [
      /took their sign/,
      /overflowing cells?$/,
      /positive items?$/,
      /negative items$/,
    ]) {
      assert.ok(await board.frame.getByText(text).evaluate(isWhole), String(text));
    }
  });

  it('keeps a long explanation clear of the controls, and each cell name on one line', async () => {
    await window.page.setViewportSize({ width: 1280, height: 700 });
    const board = await window.openNewBoard(example('contested'));
    await board.says(/is undefined/);
    await board.grid.press('>');
    await board.isAt(4);
    await window.command('View: Close Primary Side Bar');
    const body = board.frame.locator('body');
    for (const width of [260, 290, 330, 420, 500, 710]) {
      await window.page.setViewportSize({ width: width + ACTIVITY_BAR_WIDTH, height: 700 });
      await eventually(() => body.evaluate(() => innerWidth), width);
      for (const [row, column] of [
        [0, 5],
        [1, 4],
      ]) {
        await eventually(async () => {
          await board.cell(row, column).hover();
          return (await board.explanation()).startsWith(`Cell (${row}, ${column})`);
        }, true);
        assert.deepEqual(await body.evaluate(partsUnderExplanation), [], `at ${width} px`);
        assert.deepEqual(await body.evaluate(brokenCellNames), [], `at ${width} px`);
      }
    }
  });
});
