// What the user is told about the files that were handed in.
import { dirname, join, sep } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { listed } from '../../engine/humanize';
import { ARCHIVE, COURSE_FILE, DOCUMENT, isZip, NOTEBOOK } from './names';

const HAND_IN = `Hand in the work as a plain Python file, ${COURSE_FILE}.`;

export const MISNAMED = `The name of this file does not end in .py, so a test could not import it. Name it ${COURSE_FILE}.`;

export function noSolution(place: 'folder' | 'submission'): string {
  return `No solution in this ${place}: no ${COURSE_FILE}, and no .py file that defines overflow or get_overflow_list. ${HAND_IN}`;
}

/** The system's words for a refusal. Any other error is a bug, and stays one. */
export function systemCause(error: unknown): string {
  const known = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0);
  if (!known) throw error;
  return known[1];
}

export function unfollowedLink(name: string): string {
  return `${name} is a link to another place, which is not followed here. Check that place by its own name.`;
}

export function unreadableFolder(name: string, cause: string): string {
  return `The folder ${name} cannot be read: ${cause}. Make it readable, and check again.`;
}

export function unreadableFile(name: string, cause: string): string {
  return `${name} cannot be read: ${cause}.`;
}

/** For a whole zip, or one entry of it. */
export function notUnpacked(name: string, error: Error): string {
  return `${unreadableFile(name, zipCause(error))} Unpack it by hand, or hand it in again.`;
}

function zipCause(error: Error & { code?: string }): string {
  if ('syscall' in error) return systemCause(error);
  if (/central directory/i.test(error.message)) return 'it is cut short, or is not a zip';
  // zlib and yauzl have many words for this, such as "invalid distance too far back".
  const isDamaged =
    error.code?.startsWith('Z_') ?? /bytes in the stream|signature/.test(error.message);
  return isDamaged ? 'it is damaged' : error.message;
}

export function notPythonByName(name: string): string | undefined {
  if (NOTEBOOK.test(name)) {
    return `This is a Jupyter notebook, not a Python file. Export its code as ${COURSE_FILE}.`;
  }
  const [, archive] = ARCHIVE.exec(name) ?? [];
  if (archive) {
    return `This is a .${archive} archive, which is not opened. Unpack it, and check again.`;
  }
  const [, kind] = DOCUMENT.exec(name) ?? [];
  return kind ? `This is a .${kind} file, not Python source. ${HAND_IN}` : undefined;
}

/** What a file that is meant to be Python really is, where Python's own message would not say. */
export function notPythonByContents(source: Buffer): string | undefined {
  const start = source.toString('latin1', 0, 4096);
  if (/^(\xFF\xFE|\xFE\xFF|[ -~]\0[ -~]\0|\0[ -~]\0[ -~])/.test(start)) {
    return 'This file is saved as UTF-16, which Python cannot read. Save it as UTF-8.';
  }
  if (/^\{\s*"(cells|metadata|nbformat)"/.test(start)) return notPythonByName('.ipynb');
  if (start.startsWith('{\\rtf')) return notPythonByName('.rtf');
  if (start.startsWith('%PDF')) return notPythonByName('.pdf');
  if (start.startsWith('PK\x03\x04')) {
    return `This is a zip or a Word document under another name. ${HAND_IN}`;
  }
  if (source.includes(0)) return `This file is not text. ${HAND_IN}`;
  if (source.toString().trim() !== '') return undefined;
  return 'This file is empty, so it is missing the functions get_overflow_list and overflow. Save the work in it, and check again.';
}

export function notChecked(paths: string[]): string {
  return `Not checked, since a student gets one verdict: ${listed(paths)}.`;
}

export function earlierAttempts(paths: string[]): string {
  return `Only the latest attempt counts. Handed in earlier: ${listed(paths)}.`;
}

export function runAsHelpers(paths: string[]): string {
  return `Checked as part of the solution, which imports it: ${listed(paths)}.`;
}

export function joinedByName(paths: string[]): string {
  return `Taken to be this student's too, going by the name: ${listed(paths)}.`;
}

export function severalSolutions(path: string): string {
  return `${path} holds several solutions, so each has a row.`;
}

/** As `severalSolutions`, for an entry that no learning system has said is one student's. */
export function maybeASection(path: string, withoutRow: string[] = []): string {
  const sentences = [severalSolutions(path)];
  if (withoutRow.length > 0) sentences.push(`These have no row: ${listed(withoutRow)}.`);
  const isInZip = dirname(path).split(sep).some(isZip);
  // The quotes keep a shell from leaving out names that begin with a full stop.
  const command = `overflow-grid check "${join(isInZip ? 'class' : dirname(path), '*')}"`;
  const step = isInZip ? 'unpack the sections into a folder named class, and run' : 'run';
  sentences.push(`If it is a section, ${step}: ${command}`);
  return sentences.join(' ');
}
