import assert from 'node:assert/strict';
import fc from 'fast-check';
import { flatten, toRows } from '../../../src/engine/grid';
import { encodeContent } from '../../../src/host/board/encode-content';
import { applySnapshot } from '../../../webview/state/snapshot';
import { initialState } from '../../../webview/state/state';
import { zeros } from '../../support/grids';

const side = fc.constantFrom(1, 2, 3, 33);
const value = fc.oneof(
  { weight: 30, arbitrary: fc.integer({ min: -8, max: 8 }) },
  { weight: 1, arbitrary: fc.constantFrom(127, 128, -128, -129, 2 ** 53 - 1) },
);
const exactly = (length, item) => fc.array(item, { minLength: length, maxLength: length });
const grids = fc
  .tuple(side, side)
  .chain(([rows, columns]) => exactly(rows, exactly(columns, value)));

/** Tells a page of each grid in turn, and gives the messages. */
function tell(...texts: number[][][]) {
  let state = initialState('page');
  let shown;
  return texts.map((grid) => {
    const content = { grid: flatten(grid), stop: 'stable' };
    const news = encodeContent(shown, content);
    shown = content;
    state = applySnapshot(state, { content: structuredClone(news), readOnly: false, answered: 0 });
    assert.deepEqual(toRows(state.first.grid), grid);
    return news;
  });
}

describe('a grid on its way to a page', () => {
  it('arrives with every value, whatever the page had before', () => {
    const property = fc.property(fc.noBias(fc.tuple(grids, grids, grids)), (three) => {
      tell(...three);
    });
    fc.assert(property, { seed: 2027, numRuns: 200 });
  });

  it('goes as bit planes, unless a great many cells are too full for them', () => {
    const filled = (items) => zeros(40, 40).map((cells) => cells.fill(items));
    const [sevens, eights] = tell(filled(7), filled(8));
    assert.equal(sevens.cells.length, 4 * 39);
    assert.ok(sevens.base);
    assert.ok(eights.grid);
  });
});
