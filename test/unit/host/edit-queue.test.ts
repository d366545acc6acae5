import assert from 'node:assert/strict';
import { EditQueue } from '../../../src/host/document/edit-queue';
import { FakeDocument } from '../../support/fake-document';

const asJob = (revise) =>
  function* () {
    yield;
    return revise();
  };

describe('the edit queue', () => {
  let document, queue, drains;
  beforeEach(() => {
    document = new FakeDocument('');
    drains = [];
    queue = new EditQueue(document, () => drains.push(document.text));
  });
  const append = (text, name?) =>
    queue.edit(
      asJob(() => ({ edits: [{ start: document.text.length, end: document.text.length, text }] })),
      name,
    );
  const travel = async (direction, name?) => {
    await queue.undoOrRedo(direction, document.travel, name);
    return document.text;
  };

  it('keeps edits and undos in order, and reports once when all are in', async () => {
    const all = [append('a'), append('b'), travel('undo'), append('c')];
    assert.ok(queue.busy);
    await Promise.all(all);
    assert.deepEqual(drains, ['ac']);
    assert.ok(!queue.busy);
  });

  it('goes on after an edit that fails', async () => {
    const failing = queue.edit(() => assert.fail('refused'));
    await Promise.all([assert.rejects(failing, /refused/), append('a')]);
    assert.deepEqual(drains, ['a']);
  });

  it('works an edit out again when another writer gets in first', async () => {
    const edit = append('a');
    await Promise.resolve();
    document.write('xyz');
    await edit;
    assert.equal(document.text, 'xyza');
  });

  it('drops the edits and undos that are pending at a revert, and makes later ones', async () => {
    await append('a');
    const pending = [append('b'), append('c'), travel('undo')];
    await Promise.resolve();
    document.write('reverted');
    queue.discardPending();
    await Promise.all([...pending, append('!')]);
    assert.deepEqual(drains, ['a', 'reverted!']);
  });

  it('gives up on a document that never holds still', async () => {
    const edit = queue.edit(
      asJob(() => {
        document.write('theirs');
        return { edits: [{ start: 0, end: 0, text: 'ours' }] };
      }),
    );
    await assert.rejects(edit, /did not accept/);
    assert.equal(document.text, 'theirs');
  });

  it('undoes and redoes the edits of one name together', async () => {
    for (const [text, name] of ['1A', '2A', '3B', '4B']) await append(text, name);
    const texts = [];
    for (const direction of ['undo', 'undo', 'redo', 'undo', 'redo', 'redo', 'redo']) {
      texts.push(await travel(direction));
    }
    assert.deepEqual(texts, ['12', '', '12', '', '12', '1234', '1234']);
  });

  it('skips a waiting draft for a later one, but no other edit', async () => {
    await Promise.all([
      append('1'),
      append('2'),
      append('3', 'A'),
      append('4', 'B'),
      append('5', 'B'),
    ]);
    assert.equal(document.text, '1235');
  });

  it('undoes by name only that, and only once', async () => {
    await Promise.all([
      append('1'),
      append('2', 'A'),
      queue.edit(
        asJob(() => ({ edits: [] })),
        'B',
      ),
    ]);
    assert.equal(await travel('undo', 'B'), '12');
    assert.equal(await travel('undo', 'A'), '1');
    assert.equal(await travel('undo', 'A'), '1');
  });

  it("never undoes another writer's change in place of its own", async () => {
    for (const text of '12') await append(text, 'A');
    document.write('12 theirs');
    assert.equal(await travel('undo', 'A'), '12 theirs');
    assert.equal(await travel('undo'), '12');

    const edit = append('3', 'B');
    await Promise.resolve();
    document.write('12 theirs again');
    await Promise.all([edit, append('4', 'B')]);
    assert.match(await travel('undo', 'B'), /^12 theirs again/);
  });

  it('leaves a document alone that is no longer in front', async () => {
    await append('1', 'A');
    document.inFront = false;
    assert.equal(await travel('undo'), '1');
    document.inFront = true;
    assert.equal(await travel('undo'), '');
  });
});
