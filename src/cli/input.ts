// Reads the grid that a command is given, from a file or from standard input.
import { createReadStream, readFileSync, statSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { counted, listed } from '../engine/humanize';
import { GridSyntaxError, MAX_TEXT_LENGTH, TOO_LONG } from '../format/error';
import { readGrid } from '../format/read';
import type { GridSyntax } from '../format/syntax';
import { lineEnd, lineStart } from '../format/text';
import { CommandError, explainSystemError } from './command-error';

export const FILE_HELP = 'a grid file, or - for standard input';

export function displayName(file: string): string {
  return file === '-' ? '<stdin>' : file;
}

export async function loadGrid(file: string): Promise<GridSyntax> {
  try {
    return readGrid(legacyHookDecode(await readBytes(file), 'utf-8'));
  } catch (error) {
    if (!(error instanceof GridSyntaxError)) throw explainSystemError(displayName(file), error);
    throw new CommandError(`${displayName(file)}:${error.line}:${error.column}: ${error.message}`);
  }
}

/** Says what was read, so that a row taken for a title does not go unnoticed. */
export function describeInput(file: string, syntax: GridSyntax): string {
  const { text, grid, form } = syntax;
  const { prose } = syntax.surroundings;
  const above = prose.countBefore(lineStart(text, form.extent.start));
  const below = prose.length - prose.countBefore(lineEnd(text, form.extent.end));
  const hasHeader = form.kind === 'delimited' && form.header?.kind === 'names';
  const beside = prose.length - above - below - Number(hasHeader);
  const skipped: string[] = [];
  if (above + below > 0) skipped.push(`${counted(above + below, 'line')} of other text`);
  if (beside > 0) skipped.push('the text beside it');
  if (hasHeader) skipped.push('its header');
  if (syntax.hasLabels) skipped.push('its labels');
  const note = skipped.length > 0 ? `, without ${listed(skipped)}` : '';
  return `Read a ${grid.rows}×${grid.columns} grid from ${displayName(file)}${note}`;
}

async function readBytes(file: string): Promise<Uint8Array> {
  const stats = file === '-' ? undefined : statSync(file);
  if (stats?.isFile()) {
    refuseIfPastLimit(stats.size);
    return readFileSync(file);
  }
  // A pipe or a device may never end.
  const chunks: Buffer[] = [];
  let size = 0;
  const stream: AsyncIterable<Buffer> = stats ? createReadStream(file) : process.stdin;
  for await (const chunk of stream) {
    size += chunk.length;
    refuseIfPastLimit(size);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function refuseIfPastLimit(bytes: number): void {
  if (bytes > MAX_TEXT_LENGTH) throw new GridSyntaxError(TOO_LONG, '', { start: 0, end: 0 });
}
