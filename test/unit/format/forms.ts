import fc from 'fast-check';
import { flatten } from '../../../src/engine/grid';
import { writeGrid } from '../../../src/format/write';

type Rows = number[][];

const lines = (grid: Rows, spell: (cells: number[], row: number) => string) =>
  `${grid.map(spell).join('\n')}\n`;
const wide = (cells: (number | string)[]) => cells.map((cell) => String(cell).padStart(4));
const upTo = (cells: number[]) => cells.map((_, index) => index);
const names = (cells: number[]) => cells.map((_, index) => `c${index}`);
const rule = (cells: number[], [left, stroke, inner, right]: string) =>
  left + cells.map(() => stroke.repeat(6)).join(inner) + right;

/** The same grid as each kind of program or person would write it. */
export const FORMS: Record<string, (grid: Rows) => string> = {
  rows: (grid) => writeGrid(flatten(grid), 'rows'),
  table: (grid) => writeGrid(flatten(grid), 'table'),
  python: (grid) => writeGrid(flatten(grid), 'python'),
  csv: (grid) => writeGrid(flatten(grid), 'csv'),
  tsv: (grid) => writeGrid(flatten(grid), 'tsv'),
  'unaligned rows with no last line end': (grid) => grid.map((row) => row.join(' ')).join('\n'),
  'rows with comments': (grid) =>
    `# top\n${lines(grid, (cells, row) => `${wide(cells).join('')} # row ${row}\n# under ${row}`)}`,
  'rows in a handout': (grid) =>
    `Example 2\n\nStart here:\n${lines(grid, (cells) => `    ${cells.join(' ')}`)}\nThat is all.\n`,
  'double-spaced rows': (grid) => lines(grid, (cells) => `${cells.join(' ')}\n`),
  'numpy.savetxt': (grid) =>
    lines(grid, (cells) => cells.map((cell) => cell.toExponential(18)).join(' ')),
  'semicolons with decimal commas': (grid) =>
    `sep=;\n${lines(grid, (cells) => cells.map((cell) => `${cell},00;`).join(''))}`,
  'quoted csv': (grid) => lines(grid, (cells) => cells.map((cell) => `"${cell}"`).join(',')),
  'padded csv': (grid) => `,,\n${lines(grid, (cells) => `,${cells.join(',')},,`)},,\n`,
  'pandas csv': (grid) =>
    `,${upTo(grid[0]).join(',')}\n${lines(grid, (cells, row) => [row, ...cells].join(','))}`,
  'pandas csv with names': (grid) =>
    `,${names(grid[0]).join(',')}\n${lines(grid, (cells, row) => [row, ...cells].join(','))}`,
  'pandas csv with named rows': (grid) =>
    `,${names(grid[0]).join(',')}\n${lines(grid, (cells, row) => [`Row ${row}`, ...cells].join(','))}`,
  'pandas print with named rows': (grid) =>
    `  ${wide(upTo(grid[0])).join('')}\n${lines(grid, (cells, row) => `r${row}${wide(cells).join('')}`)}`,
  'list of arrays': (grid) =>
    `[${grid.map((cells) => `array([${cells.join(', ')}], dtype=int8)`).join(', ')}]`,
  'pandas print': (grid) =>
    ` ${wide(upTo(grid[0])).join('')}\n${lines(grid, (cells, row) => row + wide(cells).join(''))}`,
  markdown: (grid) =>
    `| ${names(grid[0]).join(' | ')} |\n|${'--:|'.repeat(grid[0].length)}\n` +
    lines(grid, (cells) => `| ${cells.join(' | ')} |`),
  'markdown without outer bars': (grid) =>
    `${names(grid[0]).join(' | ')}\n${grid[0].map(() => '---').join('|')}\n` +
    lines(grid, (cells) => cells.join(' | ')),
  'box drawing with comments': (grid) =>
    `${rule(grid[0], '┌─┬┐')}\n` +
    grid
      .map((cells, row) => `│ ${wide(cells).join(' │ ')} │ # ${row}\n`)
      .join(`${rule(grid[0], '├─┼┤')}\n`) +
    `${rule(grid[0], '└─┴┘')}\n`,
  'one-line list': (grid) => `after step 1: ${JSON.stringify(grid).replaceAll(',', ', ')}\n`,
  'compact json': (grid) => JSON.stringify({ grid }),
  'indented json': (grid) => JSON.stringify(grid, null, 2),
  'list with comments': (grid) =>
    `grid = [ # open\n${lines(grid, (cells, row) => `  [${cells.join(', ')}], # ${row}`)}]\n`,
  'list with a comment on each cell': (grid) =>
    `[${grid.map((cells) => `[${cells.map((cell) => `${cell}, # cell\n`).join('')}]`).join(',\n')}]`,
  tuples: (grid) => `(${grid.map((cells) => `(${cells.join(', ')},),`).join(' ')})\n`,
  'one list a line': (grid) => lines(grid, (cells) => `[${cells.join(', ')}]`),
  'numbered lists': (grid) => lines(grid, (cells, row) => `Row ${row}: [${cells.join(', ')}]`),
  'a loop at the prompt': (grid) =>
    `>>> for row in g:\n...     print(*row)\n...\n${lines(grid, (cells) => cells.join(' '))}>>> `,
  'numpy print': (grid) => `[${grid.map((cells) => `[${wide(cells).join(' ')}]`).join('\n ')}]\n`,
  'numpy scalars': (grid) =>
    `[${grid.map((cells) => `[${cells.map((cell) => (cell % 2 ? `np.int64(${cell})` : cell)).join(', ')}]`).join(', ')}]`,
  'python prompt': (grid) =>
    `>>> np.array([${grid.map((cells) => `[${cells.join(', ')}]`).join(',\n...           ')}])\n`,
};

export function gridsUpTo(rows: number, columns: number): fc.Arbitrary<Rows> {
  const cell = fc.oneof(fc.integer({ min: -4, max: 4 }), fc.integer({ min: -99, max: 999 }));
  return fc.integer({ min: 1, max: columns }).chain((length) =>
    fc.array(fc.array(cell, { minLength: length, maxLength: length }), {
      minLength: 1,
      maxLength: rows,
    }),
  );
}

export const lineBreaks = fc.constantFrom('\n', '\r\n', '\r');
