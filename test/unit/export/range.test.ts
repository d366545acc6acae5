import assert from 'node:assert/strict';
import { readRange } from '../../../src/export/range';

describe('a range of steps', () => {
  it('is read however it is typed', () => {
    for (const text of ['5-2000', ' 5 – 2,000 ', '5..2_000', '5:2e3', '5 to 2000']) {
      assert.deepEqual(readRange(text), { from: 5, to: 2000 }, text);
    }
    assert.deepEqual(readRange('7'), { from: 7, to: 7 });
  });

  it('is never guessed', () => {
    for (const text of ['', '-5', '5-', '3-1', '1-2-3', '1,2', '1.5-2', '1 2', '0-1e99']) {
      assert.equal(readRange(text), undefined, text);
    }
  });
});
