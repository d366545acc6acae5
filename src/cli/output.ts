// Prints results on standard output, and messages on standard error.
import { fstatSync, writeFileSync } from 'node:fs';
import { styleText } from 'node:util';
import type { FlatGrid } from '../engine/grid';
import { overflows } from '../engine/rule';
import { inChunks } from '../export/chunks';
import { gridPieces, chooseStyle, widestIn } from '../format/write';
import { BAD_INPUT, explainSystemError } from './command-error';

type Style = Parameters<typeof styleText>[0];

const STDOUT = 1;
const printsToFile = isFile(STDOUT);

let survivesClosedPipe = false;
let hasPrintingFailed = false;

/** Writes a result, and waits if the reader is slower. */
export async function print(chunk: string | Uint8Array): Promise<void> {
  if (hasPrintingFailed) return;
  if (!printsToFile) return new Promise((resolve) => process.stdout.write(chunk, () => resolve()));
  try {
    // If a file takes only part of a chunk, process.stdout drops the rest and reports no error.
    writeFileSync(STDOUT, chunk);
  } catch (error) {
    printingFailed(error as NodeJS.ErrnoException);
  }
}

/** Writes a long result as it is made. */
export async function printPieces(...sources: Iterable<string>[]): Promise<void> {
  for (const chunk of inChunks(...sources)) await print(chunk);
}

/** Writes a line that is not part of the result, to standard error. */
export function printMessage(message: string): void {
  process.stderr.write(`${message}\n`);
}

export function handleOutputErrors(): void {
  process.stderr.on('error', () => undefined);
  process.stdout.on('error', printingFailed);
  // A write past the limit on file size then fails with an error, and does not kill the process.
  process.on('SIGXFSZ', () => undefined);
}

/** A closed pipe, as with `| head`, is not an error. Anything else, such as a full disk, is. */
function printingFailed(error: NodeJS.ErrnoException): void {
  hasPrintingFailed = true;
  // Windows has its own word for a closed pipe.
  if (error.code !== 'EPIPE' && error.code !== 'EOF') {
    printMessage((explainSystemError('<stdout>', error) as Error).message);
    // A command that goes on may set a status of its own.
    process.once('exit', () => (process.exitCode = BAD_INPUT));
  }
  if (!survivesClosedPipe) process.exit();
}

/** Keeps the command going when standard output fails, because it has other work, such as a file. */
export function surviveClosedPipe(): void {
  survivesClosedPipe = true;
}

function isFile(descriptor: number): boolean {
  try {
    return fstatSync(descriptor).isFile();
  } catch {
    return false; // On Windows, a console or a device may refuse the question.
  }
}

function inColour(): boolean {
  return process.stdout.isTTY && process.stdout.hasColors();
}

export function styled(style: Style, text: string): string {
  return inColour() ? styleText(style, text) : text;
}

/** Aligned rows. On a terminal each side has its colour, and overflowing cells are inverted. */
export function showGrid(grid: FlatGrid): Generator<string> {
  return inColour() ? paintGrid(grid) : gridPieces(grid, chooseStyle(grid, 'rows'));
}

function* paintGrid(grid: FlatGrid): Generator<string> {
  const { rows, columns, values } = grid;
  const width = widestIn(grid);
  const painted = new Map<string, string>(); // styleText is too slow to call for each cell.
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const value = values[row * columns + column];
      const overflowing = overflows(grid, row, column);
      const key = `${value}${overflowing ? '!' : ''}`;
      let cell = painted.get(key);
      if (cell === undefined) {
        cell = paint(value, overflowing, width);
        painted.set(key, cell);
      }
      yield cell + (column < columns - 1 ? ' ' : '\n');
    }
  }
}

function paint(value: number, overflowing: boolean, width: number): string {
  const colour = value > 0 ? 'blueBright' : value < 0 ? 'yellow' : 'dim';
  return styleText(overflowing ? [colour, 'inverse'] : colour, String(value).padStart(width));
}
