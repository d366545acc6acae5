import { createReadStream, readFileSync, statSync } from 'node:fs';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { counted } from '../engine/words';
import { GridSyntaxError } from '../format/error';
import { MAX_TEXT_LENGTH, TOO_LONG } from '../format/limits';
import { readGrid } from '../format/read';
import type { GridSource } from '../format/source';
import { Failure, systemFailure } from './failure';

export const FILE_HELP = 'a grid file, or - for standard input';

export function nameOf(file: string): string {
  return file === '-' ? '<stdin>' : file;
}

export async function loadGrid(file: string): Promise<GridSource> {
  try {
    return readGrid(legacyHookDecode(await bytesOf(file), 'utf-8'));
  } catch (error) {
    if (!(error instanceof GridSyntaxError)) throw systemFailure(nameOf(file), error);
    throw new Failure(`${nameOf(file)}:${error.line}:${error.column}: ${error.message}`);
  }
}

/** Says what was read, so that a row taken for a title does not go unnoticed. */
export function describeInput(file: string, source: GridSource): string {
  const { rows, columns } = source.grid;
  let length = 0;
  for (const lines = source.prose(); !lines.next().done;) length++;
  const passed = [
    ...(length > 0 ? [`${counted(length, 'line')} of other text`] : []),
    ...(source.shape.labelled ? ['its labels'] : []),
  ];
  const note = passed.length > 0 ? `, without ${passed.join(' and ')}` : '';
  return `Read a ${rows}×${columns} grid from ${nameOf(file)}${note}`;
}

async function bytesOf(file: string): Promise<Uint8Array> {
  const stats = file === '-' ? undefined : statSync(file);
  if (stats?.isFile()) {
    refuseIfPastLimit(stats.size);
    return readFileSync(file);
  }
  // A pipe or a device may never end.
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of (stats
    ? createReadStream(file)
    : process.stdin) as AsyncIterable<Buffer>) {
    refuseIfPastLimit((size += chunk.length));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function refuseIfPastLimit(bytes: number): void {
  if (bytes > MAX_TEXT_LENGTH) throw new GridSyntaxError(TOO_LONG, '', { start: 0, end: 0 });
}
