import assert from 'node:assert/strict';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { RevertDetector } from '../../../src/host/document/revert-detector';

/** Plays events to a clean document. A change of text says whether the document was dirty then. */
async function countReverts(events: string): Promise<number> {
  let [reverts, version] = [0, 1];
  const detector = new RevertDetector(false, nextTurn, () => reverts++);
  const noted = events.split(', ').map((event) => {
    if (event === 'saved') return detector.noteSave();
    const hasNewText = /text|undo/.test(event);
    if (hasNewText) version++;
    const [isDirty, isUndoOrRedo] = [event.includes('dirty'), event.includes('undo')];
    return detector.noteChange({ version, isDirty, hasNewText, isUndoOrRedo });
  });
  await Promise.all(noted);
  return reverts;
}

describe('the revert detector', () => {
  const EDIT = 'text clean, dirty';
  for (const [name, events, reverts] of [
    ['a revert', `${EDIT}, text clean, clean`, 1],
    ['a revert to the same text', `${EDIT}, text dirty, clean`, 1],
    ['a revert that an edit overtakes', `${EDIT}, text clean, dirty`, 1],
    ['a revert after an undo', `${EDIT}, text dirty, undo dirty, text clean, clean`, 1],
    ['edits', `${EDIT}, text dirty`, 0],
    ['a save between edits', `${EDIT}, clean, clean, saved, ${EDIT}`, 0],
    ['an undo back to the saved text', `${EDIT}, undo dirty, clean, ${EDIT}`, 0],
    ['a change on disk', 'text clean', 0],
  ] as const) {
    it(`counts ${reverts} in ${name}`, async () =>
      assert.equal(await countReverts(events), reverts));
  }
});
