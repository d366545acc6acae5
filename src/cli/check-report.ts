// `check --report`: writes the pages that src/report renders into a folder.
import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import type { CheckedSubmission, Submission } from '../check';
import { counted } from '../engine/humanize';
import { INDEX, OPENING, pageFileNames, renderPages } from '../report/pages';
import { beginsWith, makeFolder, validateFolder, writeOutput } from './destination';
import { printMessage } from './output';

/** A report that lies among the submissions is not one of them. */
export function isReport(folder: string): Promise<boolean> {
  return beginsWith(join(folder, INDEX), OPENING);
}

export function validateReportFolder(folder: string, submissions: Submission[]): Promise<void> {
  return validateFolder(folder, [INDEX, ...pageFileNames(submissions)], OPENING);
}

export async function writeReport(folder: string, submissions: CheckedSubmission[]): Promise<void> {
  await validateReportFolder(folder, submissions);
  makeFolder(folder);
  const others = new Set(await readdir(folder));
  for await (const [file, text] of renderPages(submissions)) {
    await writeOutput(join(folder, file), [text], []);
    others.delete(file);
  }
  printMessage(`Wrote ${join(folder, INDEX)}, and ${counted(submissions.length, 'page')} to send`);
  let stale = 0;
  for (const file of others) if (await beginsWith(join(folder, file), OPENING)) stale++;
  if (stale > 0) {
    printMessage(`That folder still has ${counted(stale, 'page')} of an earlier report`);
  }
}
