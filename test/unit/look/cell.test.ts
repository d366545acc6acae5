import assert from 'node:assert/strict';
import { type Cell, flatten } from '../../../src/engine/grid';
import { cellFigures } from '../../../src/look/cell';
import { paperStyle, roughWidth } from '../../../src/look/diagram';
import { HALF_DIGIT, type Rectangle, type Text } from '../../../src/look/figure';
import { Projection } from '../../../src/look/projection';
import { contestMarks, differenceMarks } from '../../../src/look/marks';
import { PAPER } from '../../../src/look/palette';
import { gridSvg } from '../../../src/look/svg';
import { filled, gridOf } from './support';

const figuresOf = (value: number, side: number) =>
  cellFigures(value, true, [0, 0, side, side], paperStyle(side));
const numberOf = (value: number, side: number) => figuresOf(value, side).at(-1) as Text;

describe("a cell's number", () => {
  it('can be read where a wrong list has an empty cell, or lacks a full one', () => {
    assert.notEqual(numberOf(0, 48).fill, PAPER.background);
    const [face] = cellFigures(5, false, [0, 0, 48, 48], paperStyle(48));
    assert.equal(face.fill, cellFigures(3, false, [0, 0, 48, 48], paperStyle(48))[0].fill);
  });

  it('is legible, signed and clear of its circle, at every length and size', () => {
    for (let side = 16; side <= 160; side++) {
      for (let digits = 1; digits <= 16; digits++) {
        const value = -Number('1234567890123456'.slice(0, digits));
        const { text, size } = numberOf(value, side);
        const corner = size * Math.hypot(roughWidth(text) / 2, HALF_DIGIT);
        const circle = figuresOf(value, side)[1] as Rectangle;
        const clearance = circle.radius + circle.stroke.width / 2 - corner;
        assert.ok(clearance >= side / 20 && size >= 6, `${text} at ${size} in ${side}`);
        assert.match(text, new RegExp(`^−(${-value}|[\\d.]+([KMBT]|e15)|…)$`));
      }
    }
  });

  it('is as exact as there is room for', () => {
    const cases: [number, number, string][] = [
      [-12, 16, '−12'],
      [-999, 16, '−…'],
      [1234567, 72, '1234567'],
      [1234567, 48, '1.23M'],
      [-1234567, 32, '−1M'],
      [999_999, 32, '1M'],
      [-45_678, 40, '−46K'],
      [Number.MAX_SAFE_INTEGER, 48, '9e15'],
    ];
    for (const [value, side, text] of cases) assert.equal(numberOf(value, side).text, text);
  });
});

describe('outlines', () => {
  const grid = gridOf(500, 500, () => 0);
  const everyCell = filled(500, 500, () => 0).flatMap((cells, row) =>
    cells.map((_, column): Cell => [row, column]),
  );

  it('are made only for cells in view', () => {
    const projection = new Projection({ x: -2000, y: -1000, k: 20 }, 1, {
      row: 50,
      column: 100,
      rows: 3,
      columns: 4,
    });
    assert.equal(differenceMarks(projection, everyCell, PAPER).length, 12);
    assert.equal(contestMarks(projection, grid, everyCell, PAPER).length, 12);
  });

  it('have an arrow from each neighbour that claims a contested cell', () => {
    const cross = flatten([
      [0, 3, 0],
      [3, 0, -3],
      [0, 3, 0],
    ]);
    const projection = new Projection({ x: 0, y: 0, k: 40 }, 1, {
      row: 0,
      column: 0,
      rows: 3,
      columns: 3,
    });
    const kinds = contestMarks(projection, cross, [[1, 1]], PAPER).map(({ kind }) => kind);
    assert.deepEqual(kinds, ['rectangle', 'triangle', 'triangle', 'triangle', 'triangle']);
  });

  it('are no more than can be told apart', () => {
    const projection = new Projection({ x: 0, y: 0, k: 0.4 }, 2, {
      row: 0,
      column: 0,
      rows: 500,
      columns: 500,
    });
    assert.equal(differenceMarks(projection, everyCell, PAPER).length, (200 / 8) ** 2);
  });
});

describe('one grid as an SVG element', () => {
  it('outlines the cells that it is given, keeps its title as text, and stands alone', () => {
    const grid = gridOf(2, 3, (row, column) => row - column);
    const svg = gridSvg(grid, '<b> & co', { differing: [[1, 2]] });
    assert.match(svg, /^<svg xmlns[^]*<title>&lt;b> &amp; co<\/title>[^]*<\/svg>$/);
    assert.doesNotMatch(svg, / (id|class|style|href)=/);
    const corners = [...svg.matchAll(/translate\((\d+) (\d+)\)/g)];
    const outlines = [...svg.matchAll(/<rect x="([\d.]+)" y="([\d.]+)"[^>]*dasharray/g)];
    assert.deepEqual(
      outlines.map(([, x, y]) => [x - 1.5, y - 1.5]),
      [corners[5].slice(1).map(Number)],
    );
  });
});
