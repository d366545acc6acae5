// Writes a grid as new text. To change text that exists, see edit/index.ts.
import type { FlatGrid } from '../engine/grid';
import type { StopRule } from '../engine/outcome';

export type Form = 'rows' | 'table' | 'python' | 'csv' | 'tsv';

/** How the rows of a grid are set out as text. */
export interface TextStyle {
  separator: string;
  /** Shorter numbers are padded to this length. */
  width: number;
  /** What stands before and after the cells of a row. */
  ends: (row: number) => [opening: string, closing: string];
  /** One column's share of the line above, between and below the rows of a ruled table. */
  stroke?: string;
}

/** The most cells in one piece of text. A single row may have millions. */
const CELLS_PER_PIECE = 3000;

export function writeGrid(grid: FlatGrid, form: Form): string {
  return [...gridPieces(grid, chooseStyle(grid, form))].join('');
}

/** Yields a grid's text in pieces. No piece runs past the end of a row. */
export function* gridPieces(grid: FlatGrid, style: TextStyle): Generator<string> {
  const { rows, columns } = grid;
  const { separator, ends, stroke } = style;
  const spell = createSpeller(grid, style);
  const rule = stroke ? rulePieces(stroke, columns) : [];
  yield* rule;
  for (let row = 0, first = 0; row < rows; row++, first += columns) {
    const [opening, closing] = ends(row);
    for (let start = 0; start < columns; start += CELLS_PER_PIECE) {
      const end = Math.min(start + CELLS_PER_PIECE, columns);
      const cells = spell(first + start, first + end);
      yield (start === 0 ? opening : separator) + cells + (end === columns ? closing : '');
    }
    if (stroke) yield* rule;
  }
}

/** A table's horizontal line, such as `|-----|-----|`, in pieces. */
export function rulePieces(stroke: string, columns: number): string[] {
  const fullPieces = Math.floor(columns / CELLS_PER_PIECE);
  const whole = Array<string>(fullPieces).fill(stroke.repeat(CELLS_PER_PIECE));
  return ['|', ...whole, `${stroke.repeat(columns % CELLS_PER_PIECE)}\n`];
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
  return [...jsonPieces(grid)].join('');
}

export function jsonPieces(grid: FlatGrid): Generator<string> {
  const last = grid.rows - 1;
  const ends: TextStyle['ends'] = (row) => [row === 0 ? '[[' : ',[', row === last ? ']]' : ']'];
  return gridPieces(grid, { separator: ',', width: 0, ends });
}

export function chooseStyle(grid: FlatGrid, form: Form): TextStyle {
  const bare: TextStyle['ends'] = () => ['', '\n'];
  switch (form) {
    case 'rows':
      return { separator: ' ', width: widestIn(grid), ends: bare };
    case 'csv':
      return { separator: ',', width: 0, ends: bare };
    case 'tsv':
      return { separator: '\t', width: 0, ends: bare };
    case 'python':
      return {
        separator: ', ',
        width: widestIn(grid),
        ends: (row) => [row === 0 ? '[[' : ' [', row === grid.rows - 1 ? ']]\n' : '],\n'],
      };
    case 'table': {
      const width = Math.max(widestIn(grid), 2);
      const stroke = `${'-'.repeat(width + 3)}|`;
      return { separator: '  | ', width, ends: () => ['| ', '  |\n'], stroke };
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

/**
 * Returns a function that writes a range of cells. The cost of `join` grows with the number of
 * strings, so cells are written three at a time, and groups of small values are cached.
 */
function createSpeller(
  { values }: FlatGrid,
  { separator, width }: TextStyle,
): (from: number, to: number) => string {
  const spell = (start: number, end: number): string => {
    const first = String(values[start]).padStart(width);
    return start + 1 < end ? first + separator + spell(start + 1, end) : first;
  };
  const spelled = new Array<string | undefined>(16 ** GROUP);
  return (from, to) => {
    const groups = new Array<string>(Math.ceil((to - from) / GROUP));
    for (let group = 0, start = from; start < to; group++, start += GROUP) {
      const end = Math.min(start + GROUP, to);
      const key = cacheKey(values, start, end);
      groups[group] = key < 0 ? spell(start, end) : (spelled[key] ??= spell(start, end));
    }
    return groups.join(separator);
  };
}

/** One hexadecimal digit from 1 to 15 for each value, or −1 if a value is not small. */
function cacheKey(values: FlatGrid['values'], start: number, end: number): number {
  let key = 0;
  for (let index = start; index < end; index++) {
    const value = values[index];
    if (value < -SMALL || value > SMALL) return -1;
    key = (key << 4) | (value + SMALL + 1);
  }
  return key;
}
