import assert from 'node:assert/strict';
import { type FlatGrid, flatten } from '../../../src/engine/grid';
import { Run } from '../../../src/engine/run';
import { luminance } from '../../../src/look/flash';
import { buildMosaic } from '../../../src/look/mosaic';
import { PAPER, makePalette, parseHex } from '../../../src/look/palette';
import { isOverflowing, shadeColours } from '../../../src/look/shades';
import { gridOf, nearlyFull } from './support';

/** The whole grid, in a pane of so many CSS pixels. */
function fitted(grid: FlatGrid, pane: number, ratio = 1) {
  const { rows, columns } = grid;
  const side = (pane * ratio) / Math.max(rows, columns);
  return buildMosaic(grid, { visible: { row: 0, column: 0, rows, columns }, side, ratio });
}

describe('cells too small for shapes', () => {
  for (const size of [512, 1024]) {
    it(`show one even diamond at steps 200 and 201 of ${size}×${size}, at any scale`, () => {
      const run = new Run(flatten(nearlyFull(size)), { maxSteps: 201 });
      run.finish();
      for (const grid of [run.frame(200), run.frame(201)]) {
        for (const pane of [97, 170, 256, 300, 341, 512, 700, 1400]) {
          for (const ratio of [1, 1.25, 2]) {
            const { block, width, shades } = fitted(grid, pane, ratio);
            const [inside, outside] = [new Set<number>(), new Set<number>()];
            const away = (index: number) => Math.abs((index + 0.5) * block - size / 2);
            shades.forEach((shade, at) => {
              const distance = away(at % width) + away(Math.floor(at / width));
              if (distance < 198 - block) inside.add(shade);
              if (distance > 204 + 4 * block) outside.add(shade);
            });
            assert.deepEqual([...inside].map(isOverflowing), [true], `${pane} × ${ratio}`);
            assert.deepEqual([...outside].map(isOverflowing), [false], `${pane} × ${ratio}`);
          }
        }
      }
    });
  }

  it('take account of every cell, whatever its place in a block and its kind of array', () => {
    for (const pane of [3, 5, 11, 40]) {
      for (let index = 0; index < 11 * 7; index++) {
        const numbers = Array.from({ length: 11 * 7 }, (_, at) => (at === index ? -1 : 0));
        for (const values of [numbers, Int8Array.from(numbers)]) {
          const { shades, block, width } = fitted({ rows: 7, columns: 11, values }, pane);
          const home = Math.floor(index / 11 / block) * width + Math.floor((index % 11) / block);
          assert.deepEqual(
            [...shades.keys()].filter((at) => shades[at] > 0),
            [home],
          );
        }
      }
    }
  });

  it('overflow by their own capacity, and at any size', () => {
    const { shades } = fitted(
      flatten([
        [2, 2, 1],
        [-3, 3, 256],
        [1, -1e15, 0],
      ]),
      30,
    );
    assert.deepEqual(
      Array.from(shades, (shade) => +isOverflowing(shade)),
      [1, 0, 0, 1, 0, 1, 0, 1, 0],
    );
  });

  it('keep their blocks through a pan', () => {
    const grid = gridOf(40, 40, (row, column) => ((row * 7 + column * column) % 5) - 2);
    const from = (first: number) =>
      buildMosaic(grid, {
        visible: { row: first, column: first, rows: 20 - first, columns: 20 - first },
        side: 0.3,
        ratio: 1,
      });
    assert.deepEqual(from(7), from(4));
  });

  it('let a lone overflow stand out on 2048×2048, among full cells, in light and dark', () => {
    const dark = makePalette({ ...PAPER, background: '#1f1f1f', foreground: '#cccccc' }, 'dark');
    const resting = Int8Array.from(flatten(nearlyFull(2048)).values, (value) => Math.min(value, 3));
    for (const index of [0, 777 * 2048 + 1301, 2048 * 2048 - 1]) {
      const grid = { rows: 2048, columns: 2048, values: resting.with(index, 4) };
      for (const [pane, ratio] of [
        [260, 1],
        [700, 2],
      ]) {
        const { shades, block } = fitted(grid, pane, ratio);
        const beacon = shades.filter(isOverflowing);
        const across = (Math.sqrt(beacon.length) * block * pane) / 2048;
        assert.ok(across >= 4 && across <= 7, `${across} pixels across`);
        for (const colours of [PAPER, dark].map(shadeColours)) {
          const [a, b] = [beacon[0], shades[shades.length >> 1]].map(
            (shade) => luminance(...parseHex(colours[shade])) + 0.05,
          );
          assert.ok(Math.max(a / b, b / a) >= 2.5, `a contrast of ${a / b}`);
        }
      }
    }
  });
});
