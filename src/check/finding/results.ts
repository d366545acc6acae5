// Has a submission checked apart from other students' files, and puts the verdict in the user's terms.
import { copyFile, mkdir, mkdtemp } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { type Place, type Verdict } from '../verdict';
import { MISNAMED } from './messages';
import { isPython } from './names';
import type { Submission } from './submission';
import type { Entry } from './tree';
import { unusedNames } from './unused-names';

export interface CheckedSubmission extends Submission {
  /** For the student: it calls their files by the names that they gave them. */
  studentVerdict: Verdict;
  /** For the teacher: it has the paths of the download, and the notes on the other files. */
  teacherVerdict: Verdict & Pick<Submission, 'student' | 'studentId'>;
}

/**
 * @param scratch A temporary folder, for a copy of a solution that lies among other students' files.
 * @param check Checks the solution at a path, with the modules that lie beside it there.
 */
export async function checkSubmission(
  submission: Submission,
  scratch: string,
  check: (path: string) => Promise<Verdict>,
): Promise<CheckedSubmission> {
  const { student, studentId, file, helpers, problem, notes, warnings, severalRows } = submission;
  const needsCopy = helpers !== undefined && problem === undefined;
  const originals = needsCopy
    ? await copyModules([file, ...helpers], await mkdtemp(join(scratch, 'student-')))
    : new Map([[file.path, file]]);
  const [path] = originals.keys();
  const verdict = await check(path);
  if (verdict.verdict !== 'error' && !isPython(file.name)) verdict.notes.push(MISNAMED);

  const ownName = (used: string) => (used === path ? file.name : relative(dirname(path), used));
  const shown = (used: string) =>
    originals.get(used)?.shown ?? join(dirname(file.shown), ownName(used));
  const teacherNotes = [...verdict.notes, ...warnings, ...notes, ...severalRows];
  return {
    ...submission,
    studentVerdict: renameFiles(verdict, ownName),
    teacherVerdict: { student, studentId, ...renameFiles(verdict, shown), notes: teacherNotes },
  };
}

/** Gives each copy's original, by the copy's path. The first entry is copied whatever its name. */
async function copyModules(entries: Entry[], folder: string): Promise<Map<string, Entry>> {
  const originals = new Map<string, Entry>();
  const unused = unusedNames();
  async function copy(entry: Entry, parent: string) {
    const path = unused(parent, entry.name);
    if (entry.entries) {
      await mkdir(path);
      for (const inner of entry.entries) await copy(inner, path);
    } else if (!entry.problem && (entry === entries[0] || isPython(entry.name))) {
      await copyFile(entry.path, path);
      originals.set(path, entry);
    }
  }
  for (const entry of entries) await copy(entry, folder);
  return originals;
}

function renameFiles(verdict: Verdict, rename: (path: string) => string): Verdict {
  const renamed = <Some extends Pick<Place, 'file'>>(some: Some): Some => ({
    ...some,
    file: rename(some.file),
  });
  const result = renamed(verdict);
  result.checks = result.checks.map((check) => (check.status === 'fail' ? renamed(check) : check));
  if (result.verdict !== 'pass' && result.crash) result.crash = renamed(result.crash);
  return result;
}
