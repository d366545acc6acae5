import { styleText } from 'node:util';
import type { FlatGrid } from '../engine/grid';
import { overflows } from '../engine/rule';
import { widestIn, writeGrid } from '../format/write';
import { BAD_INPUT, systemFailure } from './failure';

type Style = Parameters<typeof styleText>[0];

/** Writes a result, and waits if the reader is slower. */
export async function print(chunk: string | Uint8Array): Promise<void> {
  if (process.stdout.write(chunk)) return;
  await new Promise((resolve) => process.stdout.once('drain', resolve));
}

export function tell(message: string): void {
  process.stderr.write(`${message}\n`);
}

/** A reader such as `head` has all that it wants. A full disk, though, is worth a message. */
export function endQuietlyOnClosedPipe(): void {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code === 'EPIPE') process.exit();
    tell((systemFailure('<stdout>', error) as Error).message);
    process.exit(BAD_INPUT);
  });
}

function inColour(): boolean {
  return process.stdout.isTTY && process.stdout.hasColors();
}

export function styled(style: Style, text: string): string {
  return inColour() ? styleText(style, text) : text;
}

/** Aligned rows. On a terminal each side has its colour, and overflowing cells are inverted. */
export function showGrid(grid: FlatGrid): string {
  if (!inColour()) return writeGrid(grid, 'rows');
  const width = widestIn(grid);
  const painted = new Map<string, string>(); // styleText is too slow to call for each cell.
  const showCell = (row: number, column: number) => {
    const value = grid.values[row * grid.columns + column];
    const overflowing = overflows(grid, row, column);
    const key = `${value}${overflowing ? '!' : ''}`;
    let cell = painted.get(key);
    if (cell === undefined) painted.set(key, (cell = paint(value, overflowing, width)));
    return cell;
  };
  const showRow = (row: number) =>
    Array.from({ length: grid.columns }, (_, column) => showCell(row, column));
  return Array.from({ length: grid.rows }, (_, row) => `${showRow(row).join(' ')}\n`).join('');
}

function paint(value: number, overflowing: boolean, width: number): string {
  const colour = value > 0 ? 'blueBright' : value < 0 ? 'yellow' : 'dim';
  return styleText(overflowing ? [colour, 'inverse'] : colour, String(value).padStart(width));
}
