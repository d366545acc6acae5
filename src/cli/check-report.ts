import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { Marked, Submission } from '../check';
import { counted } from '../engine/words';
import { INDEX, OPENING, pageNames, pagesOf } from '../report/pages';
import { beginsWith, makeFolder, vetFolder, writeOutput } from './destination';
import { tell } from './output';

/** A report that lies among the submissions is not one of them. */
export function isReport(folder: string): Promise<boolean> {
  return beginsWith(join(folder, INDEX), OPENING);
}

export function vetReport(folder: string, submissions: Submission[]): Promise<void> {
  return vetFolder(folder, [INDEX, ...pageNames(submissions).map(({ link }) => link)], OPENING);
}

export async function writeReport(folder: string, marks: Marked[]): Promise<void> {
  await vetReport(folder, marks);
  makeFolder(folder);
  const others = new Set(await readdir(folder));
  for await (const [file, text] of pagesOf(marks)) {
    await writeOutput(join(folder, file), [text], []);
    others.delete(file);
  }
  tell(`Wrote ${join(folder, INDEX)}, and ${counted(marks.length, 'page')} to send`);
  let stale = 0;
  for (const file of others) stale += +(await beginsWith(join(folder, file), OPENING));
  if (stale > 0) tell(`That folder still has ${counted(stale, 'page')} of an earlier report`);
}
