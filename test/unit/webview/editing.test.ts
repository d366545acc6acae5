import assert from 'node:assert/strict';
import { setImmediate as nextTurn } from 'node:timers/promises';
import fc from 'fast-check';
import { nameKeyPress, interpretKey } from '../../../webview/state/keys';
import { Editor } from './editor';

const EMPTY = '0 0\n0 0\n';

async function after(keys: string[], text = EMPTY) {
  const editor = await Editor.on(text);
  editor.press(...keys);
  await editor.settle();
  return editor;
}

describe('Enter after Tab', () => {
  const WIDE = '0 0 0 0\n0 0 0 0\n0 0 0 0\n';

  it('returns to the first column, so that rows can be typed one after another', async () => {
    const editor = await after('1 Tab 2 Tab 3 Enter 4 Tab 5 Tab 6 Enter 7'.split(' '), WIDE);
    assert.equal(editor.document.text, '1 2 3 0\n4 5 6 0\n7 0 0 0\n');
  });

  for (const [keys, cell] of Object.entries({
    'ArrowRight Tab Tab Enter': [1, 1],
    'Tab Tab Shift+Tab Enter': [1, 0],
    'Tab 5 Escape Tab Enter': [1, 0],
    'Tab 5 x Enter Backspace Enter': [1, 0],
    'Tab Tab ArrowLeft Enter': [1, 1],
    'Tab Enter ArrowRight ArrowRight Enter': [2, 2],
    'End Tab Tab Enter': [2, 0],
    'ArrowDown Tab Shift+Enter': [0, 1],
  })) {
    it(`is at (${cell.join(', ')}) after ${keys}`, async () => {
      const editor = await after(keys.split(' '), WIDE);
      assert.deepEqual(editor.scene.panes[0].board.selection.active, cell);
    });
  }
});

describe('typing into the board', () => {
  it('puts each keystroke into the document, with no key to end it', async () => {
    const editor = await after(['7']);
    assert.equal(editor.document.text, '7 0\n0 0\n');
    assert.equal(editor.scene.typing.text, '7');
    editor.press('5');
    await editor.settle();
    assert.equal(editor.values[0][0], 75);
  });

  for (const keys of [
    ['-', '1', '2', 'Escape'],
    ['1', '2', 'Enter', 'Ctrl+Z'],
    ['1', '2', 'Ctrl+Z'],
    ['1', '.', '5'],
    ['1', 'x', 'Ctrl+S'],
    ['-', '5', 'Backspace'],
  ]) {
    it(`leaves the text exactly as it was after ${keys.join(' ')}`, async () => {
      assert.equal((await after(keys)).document.text, EMPTY);
    });
  }

  it('takes back only the value being typed, even before the last one is in', async () => {
    const editor = await after(['5', 'Enter', 'ArrowUp', '6', 'Escape', '5', 'Escape']);
    assert.equal(editor.document.text, '5 0\n0 0\n');
  });

  it('takes a value back where undo cannot', async () => {
    for (const ending of [['Escape'], ['.', '5', 'Enter']]) {
      const editor = await after(['7', '8'], '1 0\n0 0');
      editor.document.write(`${editor.document.text}\n`);
      editor.press(...ending);
      await editor.settle();
      assert.equal(editor.document.text, '1 0\n0 0\n');
    }
    const left = await after(['7']);
    left.document.inFront = false;
    left.press('Escape');
    await left.settle();
    assert.equal(left.document.text, EMPTY);
  });

  it("never takes back someone else's value in its cell", async () => {
    const editor = await after(['7']);
    editor.document.write('3 0\n0 0\n');
    editor.press('Escape');
    await editor.settle();
    assert.equal(editor.document.text, '3 0\n0 0\n');
  });

  it('keeps the box open on Enter until its text is a number', async () => {
    const editor = await after(['1', 'x', 'Enter']);
    assert.match(editor.scene.message, /“1x” is not a whole number/);
    editor.press('Backspace', 'Enter');
    await editor.settle();
    assert.deepEqual(
      [editor.values[0][0], editor.scene.typing, editor.scene.message],
      [1, undefined, ''],
    );
  });

  it('is sent only the cell that changed, however large its value', async () => {
    const editor = await Editor.on(EMPTY);
    for (const key of ['9', '9', '9', 'Backspace']) {
      editor.press(key);
      editor.hostHears();
      while (editor.toPage.length === 0) await nextTurn();
      const { base, cells } = editor.toPage[0].snapshot.content;
      assert.deepEqual([base, cells.length], [undefined, 1]);
      await editor.settle();
      assert.equal(editor.values[0][0], Number(editor.scene.typing.text));
    }
  });

  it('inserts a row on Ctrl+Enter', async () => {
    assert.equal((await after(['1', 'Ctrl+Enter'])).document.text, '1 0\n0 0\n0 0\n');
  });

  it('closes the box when someone else changes its cell', async () => {
    const editor = await after(['7']);
    editor.document.write('1 0\n0 0\n');
    editor.review();
    await editor.settle();
    assert.equal(editor.scene.typing, undefined);
    assert.equal(editor.values[0][0], 1);
  });

  it('refuses a value whose cell has moved on its way to the host', async () => {
    const editor = await Editor.on(EMPTY);
    editor.press('ArrowDown', '7');
    editor.document.write(`1 1\n${EMPTY}`);
    await editor.settle();
    assert.equal(editor.document.text, `1 1\n${EMPTY}`);
    assert.match(editor.refusals[0], /changed elsewhere/);
    assert.equal(editor.scene.typing, undefined);
  });

  it('lands behind an undo or a paste that changes the size', async () => {
    const editor = await after(['Ctrl+Enter']);
    editor.press('Ctrl+Z', '1', 'Enter');
    await editor.settle();
    editor.store.dispatch({ type: 'paste', text: '1 1 1' });
    editor.press('ArrowUp', 'ArrowRight', '2');
    await editor.settle();
    assert.deepEqual(editor.refusals, []);
    assert.deepEqual(editor.values, [
      [1, 2, 0],
      [1, 1, 1],
    ]);
  });

  it('gives the same text however slow the host is', async () => {
    const key = fc.constantFrom(
      ...'1 2 - ] [ * Enter Tab Escape Delete End ArrowUp ArrowDown ArrowLeft'.split(' '),
      ...'Ctrl+Enter Alt+Enter Ctrl+Shift+Enter Ctrl+Shift+K Alt+Shift+K'.split(' '),
    );
    const delays = fc.array(fc.constantFrom('hostHears', 'pageHears', 'wait'), { maxLength: 3 });
    const scripts = fc.array(fc.tuple(key, delays), { minLength: 10, maxLength: 30 });
    const property = fc.asyncProperty(scripts, async (script) => {
      const [patient, hasty] = [await Editor.on(EMPTY), await Editor.on(EMPTY)];
      for (const [pressed, happenings] of script) {
        patient.press(pressed);
        await patient.settle();
        hasty.press(pressed);
        for (const each of happenings) await (each === 'wait' ? nextTurn() : hasty[each]());
      }
      await hasty.settle();
      assert.equal(hasty.document.text, patient.document.text);
      assert.deepEqual(hasty.values, patient.values);
      assert.deepEqual(hasty.refusals, patient.refusals);
    });
    await fc.assert(property, { seed: 2027, numRuns: 150 });
  });
});

describe('pasting into a document with no grid', () => {
  const pasted = async (text, into) => {
    const editor = await Editor.on(into);
    editor.store.dispatch({ type: 'paste', text });
    await editor.settle();
    return editor;
  };

  it('adds the grid under the comments, and runs it', async () => {
    const editor = await pasted('[[2, 0], [0, 1]]', '# mine');
    assert.equal(editor.document.text, '# mine\n2 0\n0 1\n');
    assert.match(editor.scene.timeline.status.words, /^Stable after 1 step/);
  });

  it('changes nothing if either text cannot be read', async () => {
    assert.equal((await pasted('1 x\n0 0', '')).document.text, '');
    assert.equal((await pasted('1 1', '1 x\n0 0')).document.text, '1 x\n0 0');
  });
});

describe('keys inside a cell', () => {
  const press = (key, held = {}) =>
    nameKeyPress({ key, code: '', getModifierState: () => false, ...held });

  it('leave cut, copy, paste and select all to VS Code, whose forwarding macOS needs', async () => {
    const { state } = (await after(['7'])).store;
    for (const held of [{ metaKey: true }, { ctrlKey: true }]) {
      for (const key of ['a', 'c', 'v', 'x', 'ArrowLeft', 'Backspace', 'Meta']) {
        assert.equal(interpretKey(press(key, held), 'cell', state, 10), undefined, key);
      }
      assert.ok(interpretKey(press('s', held), 'cell', state, 10).passesOn);
    }
  });
});
