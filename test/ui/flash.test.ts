import assert from 'node:assert/strict';
import { luminance } from '../../src/look/flash';
import type { BoardDriver } from '../support/board';
import { eventually } from '../support/eventually';
import { asText } from '../support/grids';
import { useWindow, type Window } from '../support/window';
import { filled, flashRate, nearlyFull } from '../unit/look/support';

const canvasOf = (board: BoardDriver) => board.frame.locator('.viewport canvas').first();

/** Of the middle 170×128 pixels, the shares that change, and that flash, in the next two seconds. */
async function watch(board: BoardDriver) {
  const frames = await canvasOf(board).evaluate(async (canvas) => {
    const seen = [];
    for (const end = performance.now() + 2000; performance.now() < end;) {
      await new Promise(requestAnimationFrame);
      const corner = [(canvas.width >> 1) - 85, (canvas.height >> 1) - 64];
      const { data } = canvas.getContext('2d').getImageData(...corner, 170, 128);
      const colours = [];
      for (let at = 0; at < data.length; at += 4 * 97) colours.push([...data.slice(at, at + 3)]);
      seen.push({ time: performance.now(), colours });
    }
    return seen;
  });
  const rates = frames[0].colours.map((_, point) =>
    flashRate(frames.map(({ time, colours }) => [time, luminance(...colours[point])])),
  );
  const above = (least: number) => rates.filter((rate) => rate > least).length / rates.length;
  return { changing: above(1), flashing: above(3) };
}

async function staysCalm(board: BoardDriver, act?: (turn: number) => Promise<unknown>) {
  let watching = true;
  const watched = watch(board).finally(() => (watching = false));
  for (let turn = 0; act && watching; turn++) await act(turn);
  const { changing, flashing } = await watched;
  assert.ok(changing > 0.4 && flashing < 0.25, `${changing} changes, ${flashing} flashes`);
}

describe('flashing', () => {
  let window: Window;
  useWindow({}, (opened) => (window = opened));

  for (const speed of ['5 a second', '15 a second', '60 a second']) {
    it(`is held down while a two-step cycle plays at ${speed}`, async () => {
      const board = await window.openNewBoard(asText(nearlyFull(6)));
      await board.says(/^Never ends/);
      await board.choose('Speed', speed);
      await board.grid.press('>');
      await board.grid.press(' ');
      await staysCalm(board);
    });
  }

  it('is held down while scrubbing, which ends on the chosen step', async () => {
    const board = await window.openNewBoard(asText(nearlyFull(6)));
    await board.says(/^Never ends/);
    // The board paints in the animation frame after a change.
    const picture = () =>
      canvasOf(board).evaluate(async (canvas) => {
        await new Promise(requestAnimationFrame);
        return canvas.toDataURL();
      });
    await board.slider.focus();
    const first = await picture();
    await board.slider.press('End');
    await eventually(async () => (await picture()) !== first, true);
    const last = await picture();
    await staysCalm(board, (turn) => window.press(turn % 2 ? 'End' : 'Home'));
    await window.press('End');
    await eventually(async () => (await picture()) === last, true);
  });

  it('is held down while an arrow key scrolls a chessboard', async () => {
    const board = await window.openNewBoard(asText(filled(12, 400, (r, c) => ((r + c) % 2) * 4)));
    await board.says(/stop rule/);
    await board.grid.focus();
    await window.press(...Array(8).fill('z'), ...Array(40).fill('ArrowRight'));
    await staysCalm(board, () => window.page.keyboard.press('ArrowRight', { delay: 30 }));
  });

  for (const zooms of [5, 7]) {
    it(`is held down while the wheel pans a busy board, zoomed in ${zooms} times`, async () => {
      const board = await window.openNewBoard(
        asText(filled(512, 512, (r, c) => ((r + c) % 2) * 4)),
      );
      await board.says(/stop rule/);
      await board.grid.focus();
      await window.press(...Array(zooms).fill('z'));
      await board.grid.hover();
      await staysCalm(board, (turn) => window.page.mouse.wheel(0, turn % 20 < 10 ? 100 : -100));
    });
  }
});
