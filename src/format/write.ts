import type { FlatGrid } from '../engine/grid';
import type { StopRule } from '../engine/outcome';

export type Form = 'rows' | 'table' | 'python' | 'csv' | 'tsv';

/** A grid's text in pieces, so that comments can be put back between them. */
export interface GridLines {
  /** One line for each row, made as it is asked for. */
  rows: Iterable<string>;
  /** The line above, between and below the rows of a ruled table. */
  rule?: string;
}

export function writeGrid(grid: FlatGrid, form: Form): string {
  return [...linesOf(grid, form)].join('');
}

/** A grid's text a line at a time, each with its line break. */
export function* linesOf(grid: FlatGrid, form: Form): Generator<string> {
  const { rows, rule } = gridLines(grid, form);
  const ruled = rule && `${rule}\n`;
  if (ruled) yield ruled;
  for (const row of rows) {
    yield `${row}\n`;
    if (ruled) yield ruled;
  }
}

/** The text of a new `.grid` file. */
export function writeNewFile(grid: FlatGrid, stop?: StopRule): string {
  return (stop ? `${stopLine(stop)}\n` : '') + writeGrid(grid, 'rows');
}

export function stopLine(stop: StopRule): string {
  return `# stop: ${stop}`;
}

/** A grid as a JSON array of rows. */
export function writeJson(grid: FlatGrid): string {
  return `[[${[...joinCells(grid, ',', 0)].join('],[')}]]`;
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
      return { rows: joinCells(grid, ', ', widestIn(grid), bracket) };
    }
    case 'table': {
      const width = Math.max(widestIn(grid), 2);
      return {
        rows: joinCells(grid, '  | ', width, (row) => `| ${row}  |`),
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

/** After one step every value is within ±7, so three of them fit in twelve bits. */
const SMALL = 7;
const GROUP = 3;

/** Joining costs by the piece, so cells are spelled in groups, and each small group only once. */
function* joinCells(
  { rows, columns, values }: FlatGrid,
  separator: string,
  width: number,
  enclose?: (cells: string, row: number) => string,
): Generator<string> {
  const spell = (start: number, end: number): string => {
    const first = String(values[start]).padStart(width);
    return start + 1 < end ? first + separator + spell(start + 1, end) : first;
  };
  const spelled = new Array<string | undefined>(16 ** GROUP);
  const pieces = new Array<string>(Math.ceil(columns / GROUP));
  for (let row = 0; row < rows; row++) {
    const rowEnd = (row + 1) * columns;
    for (let piece = 0, start = row * columns; start < rowEnd; piece++, start += GROUP) {
      const end = Math.min(start + GROUP, rowEnd);
      const key = keyOf(values, start, end);
      pieces[piece] = key < 0 ? spell(start, end) : (spelled[key] ??= spell(start, end));
    }
    const cells = pieces.join(separator);
    yield enclose ? enclose(cells, row) : cells;
  }
}

/** A digit from 1 to 15 for each value, or −1 if one is not small. */
function keyOf(values: FlatGrid['values'], start: number, end: number): number {
  let key = 0;
  for (let index = start; index < end; index++) {
    const value = values[index];
    if (value < -SMALL || value > SMALL) return -1;
    key = (key << 4) | (value + SMALL + 1);
  }
  return key;
}
