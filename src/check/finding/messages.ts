// Why something that was handed in cannot be checked, and what to do about it.
import { getSystemErrorMap } from 'node:util';
import { listed } from '../../engine/words';
import { ARCHIVE, COURSE_FILE, NOTEBOOK } from './names';

const HAND_IN = `Hand in the work as a plain Python file, ${COURSE_FILE}.`;
const OTHERS_NAMED = 5;

export const NO_SOLUTION = `No solution in this folder: no ${COURSE_FILE}, and no .py file that defines overflow or get_overflow_list. ${HAND_IN}`;

export const UNFOLLOWED_LINK =
  'This is a link to a folder, which is not followed here. Check that folder by its own name.';

/** The system's words for a refusal. Any other error is a bug, and stays one. */
export function systemCause(error: unknown): string {
  const known = getSystemErrorMap().get((error as NodeJS.ErrnoException).errno ?? 0);
  if (!known) throw error;
  return known[1];
}

export function unlisted(cause: string): string {
  return `This folder cannot be read: ${cause}. Make it readable, and check again.`;
}

export function unreadableZip(error: Error): string {
  const cause = /central directory/i.test(error.message)
    ? 'it is cut short, or is not a zip'
    : 'syscall' in error
      ? systemCause(error)
      : error.message;
  return `This zip cannot be read: ${cause}. Unpack it by hand, or hand it in again.`;
}

export function notPythonByName(name: string): string | undefined {
  if (NOTEBOOK.test(name)) {
    return `This is a Jupyter notebook, not a Python file. Export its code as ${COURSE_FILE}.`;
  }
  const [, archive] = ARCHIVE.exec(name) ?? [];
  if (archive) {
    return `This is a .${archive} archive, which is not opened. Unpack it, and check again.`;
  }
  const [, kind] = /\.(pdf|docx?|odt|rtf|pages|png|jpe?g|heic|html?|pyc)$/i.exec(name) ?? [];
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

export function describePassedOver(paths: string[]): string {
  const more = paths.length - OTHERS_NAMED;
  const names = more > 0 ? [...paths.slice(0, OTHERS_NAMED), `${more} more`] : paths;
  return `Not checked, since a project gets one verdict: ${listed(names)}.`;
}

export const MISNAMED = `The name of this file does not end in .py, so a test could not import it. Name it ${COURSE_FILE}.`;
