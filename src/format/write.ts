import type { FlatGrid } from '../engine/grid';

export type Form = 'rows' | 'table' | 'python' | 'csv' | 'tsv';

/** A grid's text in pieces, so that comments can be put back between them. */
export interface GridLines {
  /** One line for each row. */
  rows: string[];
  /** The line above, between and below the rows of a ruled table. */
  rule?: string;
}

export function writeGrid(grid: FlatGrid, form: Form): string {
  const { rows, rule } = gridLines(grid, form);
  return rule ? `${rule}\n${rows.join(`\n${rule}\n`)}\n${rule}\n` : `${rows.join('\n')}\n`;
}

/** A grid as a JSON array of rows. */
export function writeJson(grid: FlatGrid): string {
  return `[[${joinCells(grid, ',', 0).join('],[')}]]`;
}

export function gridLines(grid: FlatGrid, form: Form): GridLines {
  switch (form) {
    case 'rows':
      return { rows: joinCells(grid, ' ', widestIn(grid)) };
    case 'csv':
      return { rows: joinCells(grid, ',', 0) };
    case 'tsv':
      return { rows: joinCells(grid, '\t', 0) };
    case 'python': {
      const last = grid.rows - 1;
      const bracket = (row: string, at: number) =>
        `${at === 0 ? '[' : ' '}[${row}]${at === last ? ']' : ','}`;
      return { rows: joinCells(grid, ', ', widestIn(grid)).map(bracket) };
    }
    case 'table': {
      const width = Math.max(widestIn(grid), 2);
      return {
        rows: joinCells(grid, '  | ', width).map((row) => `| ${row}  |`),
        rule: `|${`${'-'.repeat(width + 3)}|`.repeat(grid.columns)}`,
      };
    }
  }
}

/** The length of the longest number. */
export function widestIn({ values }: FlatGrid): number {
  let least = 0;
  let most = 0;
  for (let index = 0; index < values.length; index++) {
    least = Math.min(least, values[index]);
    most = Math.max(most, values[index]);
  }
  return Math.max(String(least).length, String(most).length);
}

/** After one step every value is within ±7, so those are spelled once rather than per cell. */
const SMALL = 7;

function joinCells(
  { rows, columns, values }: FlatGrid,
  separator: string,
  width: number,
): string[] {
  const spell = (value: number) => String(value).padStart(width);
  const small = Array.from({ length: 2 * SMALL + 1 }, (_, index) => spell(index - SMALL));
  const cells = new Array<string>(columns);
  return Array.from({ length: rows }, (_, row) => {
    for (let column = 0; column < columns; column++) {
      const value = values[row * columns + column];
      cells[column] = Math.abs(value) <= SMALL ? small[value + SMALL] : spell(value);
    }
    return cells.join(separator);
  });
}
