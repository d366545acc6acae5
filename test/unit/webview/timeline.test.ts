import assert from 'node:assert/strict';
import { simulate } from '../../../src/engine/simulate';
import { pickSavedState } from '../../../webview/state/state';
import { asText, example, known, WORKED } from '../../support/grids';
import { ring } from '../../support/workloads';
import { Editor } from './editor';

const tick = (editor, elapsedMs = 100) => editor.store.dispatch({ type: 'tick', elapsedMs });

/** Makes every step look too dear for the page to replay. */
function makeDistant(editor) {
  const { run, answered } = editor.store.state;
  const snapshot = { run: { ...run, stepCost: 1e9 }, readOnly: false, answered };
  editor.store.dispatch({ type: 'snapshot', snapshot });
}

describe("the page's timeline", () => {
  it('plays to the end and stops there', async () => {
    const editor = await Editor.on(asText(WORKED.grid));
    editor.press(' ');
    const seen = new Set();
    for (let i = 0; i < 30; i++) {
      tick(editor);
      seen.add(JSON.stringify(editor.values));
    }
    assert.deepEqual([...seen].map(JSON.parse), WORKED.frames);
    assert.ok(!editor.scene.timeline.playing);
  });

  it('plays a cycle as a loop of true frames', async () => {
    for (const grid of [
      [
        [-2, 1],
        [1, 1],
      ],
      [
        [0, 2],
        [2, 0],
      ],
    ]) {
      const { frame, steps, start } = simulate(grid);
      const editor = await Editor.on(asText(grid), { speed: 10 });
      editor.press('>', ' ');
      const visited = new Set();
      for (let i = 0; i < 9; i++) {
        tick(editor);
        visited.add(editor.scene.timeline.step);
        assert.deepEqual(editor.values, frame(editor.scene.timeline.step));
      }
      assert.deepEqual([...visited].sort(), [start + 1, steps]);
    }
  });

  it('keeps a short cycle moving at any speed', async () => {
    const editor = await Editor.on('0 2\n2 0\n', { speed: 1000 });
    editor.press(' ');
    const steps = Array.from({ length: 9 }, () => (tick(editor, 17), editor.scene.timeline.step));
    assert.deepEqual(new Set(steps), new Set([1, 2]));
  });

  it('asks for one distant frame at a time, and ends on the last one sought', async () => {
    const { grid } = known('over 11,000 steps');
    const editor = await Editor.on(asText(grid));
    makeDistant(editor);
    for (const step of [900, 50, 7000]) editor.store.dispatch({ type: 'seek', step });
    assert.equal(editor.toHost.length, 1);
    await editor.settle();
    assert.deepEqual(editor.values, simulate(grid).frame(7000));
  });

  it('asks for nothing once it has been through a short run itself', async () => {
    const grid = ring(400);
    const { frame } = simulate(grid);
    const editor = await Editor.on(asText(grid));
    editor.store.dispatch({ type: 'seek', step: 150_000 });
    assert.equal(editor.toHost.length, 1);
    await editor.settle();
    while (editor.store.idle());
    for (const step of [100_000, 100_001, 159_999, 7]) {
      editor.store.dispatch({ type: 'seek', step });
      assert.deepEqual(editor.toHost, []);
      assert.deepEqual(editor.values, frame(step));
    }
  });

  it('drops a frame that arrives after an edit', async () => {
    const editor = await Editor.on(asText(WORKED.grid));
    makeDistant(editor);
    editor.press('>', '<', 'Delete');
    await editor.settle();
    assert.equal(editor.scene.timeline.step, 0);
    assert.deepEqual(editor.values[0], [0, ...WORKED.grid[0].slice(1)]);
  });

  it('shows the old frames of a run that is out of date, says so, and lets none be edited', async () => {
    const editor = await Editor.on(asText(WORKED.grid));
    editor.press('Delete');
    await editor.settle();
    editor.press('.');
    await editor.settle();
    assert.deepEqual(editor.values, WORKED.frames[0]);
    assert.match(editor.scene.explanation, /^Cell \(0, 0\) is 0: had −2/);
    assert.match(editor.scene.timeline.status.words, /out of date/);
    editor.press('7');
    assert.match(editor.scene.message, /^Only step 0/);
    assert.deepEqual(editor.toHost, []);
  });

  it('comes back as it was left', async () => {
    const editor = await Editor.on(asText(WORKED.grid));
    editor.press('ArrowDown', 'Shift+End', '.');
    const memory = JSON.parse(JSON.stringify(pickSavedState(editor.store.state)));
    const again = await Editor.on(asText(WORKED.grid), memory);
    assert.deepEqual(again.values, WORKED.frames[0]);
    assert.deepEqual(again.scene.panes[0].board.selection, editor.scene.panes[0].board.selection);
  });

  it('outlines every contested cell, at the contested step only', async () => {
    const editor = await Editor.on(example('contested'));
    assert.deepEqual(editor.scene.panes[0].board.contested, []);
    editor.store.dispatch({ type: 'showCell', cell: [0, 5], step: 4 });
    assert.deepEqual(editor.scene.panes[0].board.contested, [
      [0, 5],
      [1, 4],
    ]);
    assert.match(
      editor.scene.explanation,
      /^Cell \(0, 5\) is 1: unchanged. Its next value is undefined.+\(1, 4\)\.$/,
    );
  });

  it('names every neighbour that claims a contested cell', async () => {
    const editor = await Editor.on(example('contested'));
    editor.store.dispatch({ type: 'showCell', cell: [1, 4], step: 4 });
    assert.match(
      editor.scene.explanation,
      /undefined: \(0, 4\) and \(1, 3\) would make it positive, and \(1, 5\) negative\./,
    );
  });

  it('counts cells and items in the legend, within widths that hold for the whole run', async () => {
    const editor = await Editor.on(asText(WORKED.grid));
    const { legend } = editor.scene.timeline;
    assert.deepEqual(
      legend.map(({ text }) => text),
      ['3 overflowing cells', '7 positive items', '10 negative items'],
    );
    editor.press('>');
    editor.scene.timeline.legend.forEach(({ text, widest }, i) => {
      assert.equal(widest, legend[i].widest);
      assert.ok(text.length <= widest.length);
    });
  });
});
