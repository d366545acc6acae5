// Chooses what to check among one student's files, and says what it left out.
import { dirname, join, relative, sep } from 'node:path';
import { couldBeSolution, isSolution } from './contents';
import { findHelpers, findSolutions } from './helpers';
import * as messages from './messages';
import { isCourseFile, isPython, isSetAside } from './names';
import type { Student } from './students';
import { type Entry, listLeaves } from './tree';

/** One row of the marks. */
export interface Submission {
  student: string;
  studentId?: string;
  /** The student's own folder, zip or first file, by the path that the user knows. */
  origin: string;
  /** The file to check or, if there is none, the entry that stands for the student. */
  file: Entry;
  /** Why there is nothing to check, as a message for the student. */
  problem?: string;
  /**
   * The student's own modules, if the file lies among other students' files. It is run with these
   * alone, each under its `name`. Without this field, all that lies beside it is the student's own.
   */
  helpers?: Entry[];
  /** For the teacher only, since a file's name may turn out to be another student's. */
  notes: string[];
  /** As `notes`, for what the teacher should look at by hand. */
  warnings: string[];
  /** The same on all rows of an entry that gives several: a message that says so. */
  severalRows: string[];
}

/** At least one, and more only if the student has several solutions with an equal right to a row. */
export function chooseSubmissions(student: Student): Submission[] {
  const { name, id, entry, folder } = student;
  const chosen = chooseFiles(folder);
  const describeSeveral = id ? messages.severalSolutions : messages.maybeASection;
  const severalRows = chosen.length > 1 ? [describeSeveral(entry.shown)] : [];
  const common = { student: name, studentId: id, origin: entry.shown, severalRows };
  if (chosen.length === 0) {
    const place = entry.entries ? 'folder' : 'submission';
    const problem =
      (id ? undefined : messages.notPythonByName(entry.name)) ?? messages.noSolution(place);
    return [{ ...common, file: entry, problem, ...describeOtherFiles(student, [], []) }];
  }

  const helpersByFile = new Map(chosen.map((file) => [file, helpersOf(file, folder)]));
  const remarks = describeOtherFiles(student, chosen, [...helpersByFile.values()].flat());
  return [...helpersByFile].map(([file, helpers]) => {
    const needed = [file, ...helpers.flatMap(listLeaves)];
    const unreadable = needed.find(({ problem }) => problem !== undefined);
    const isLoose = folder.isVirtual && folder.entries?.includes(file);
    return {
      ...common,
      student: chosen.length > 1 && !id ? nameWithFolder(student, file) : name,
      file,
      problem: unreadable?.problem ?? messages.notPythonByName(file.name),
      helpers: isLoose ? modulesBeside(folder, file, helpers) : undefined,
      ...remarks,
    };
  });
}

/** The first of these kinds that the student has any of. */
function chooseFiles(folder: Entry): Entry[] {
  const files = listLeaves(folder);
  const kinds = [findSolutions(folder, isSetAside), findSolutions(folder)].flatMap((solutions) => [
    solutions.filter(({ name }) => isCourseFile(name)),
    solutions.filter(({ name }) => isPython(name)),
    solutions,
  ]);
  // Failing a solution, one file that lets the message say more than "no solution".
  kinds.push(files.filter(couldBeSolution).slice(0, 1));
  kinds.push(files.filter(({ problem }) => problem !== undefined).slice(0, 1));
  // A loose `ann.py` is what was handed in, even if it defines nothing.
  if (folder.isVirtual && files.length === 1 && isPython(files[0].name)) kinds.push(files);
  return kinds.find((kind) => kind.length > 0) ?? [];
}

function helpersOf(file: Entry, folder: Entry): Entry[] {
  const { entries = [] } = folder;
  if (entries.includes(file)) return findHelpers(entries).get(file) ?? [];
  return entries.flatMap((inner) => helpersOf(file, inner));
}

/** The student's other modules too, as a solution may import one in a way that the scan misses. */
function modulesBeside({ entries = [] }: Entry, file: Entry, helpers: Entry[]): Entry[] {
  return entries.filter(
    (entry) => entry !== file && (isPython(entry.name) || helpers.includes(entry)),
  );
}

/** `ann/final` for `ann/final/a1_partd.py`, so that the rows can be told apart. */
function nameWithFolder({ name, folder }: Student, file: Entry): string {
  return join(name, relative(folder.shown, dirname(file.shown))).replaceAll(sep, '/');
}

function describeOtherFiles(
  { id, entry, folder, superseded }: Student,
  chosen: Entry[],
  helpers: Entry[],
): Pick<Submission, 'notes' | 'warnings'> {
  const pathsOf = (files: Entry[]) => files.map(({ shown }) => relative(folder.shown, shown));
  const imported = helpers.flatMap(listLeaves);
  const accounted = new Set([...chosen, ...imported]);
  const others = listLeaves(folder).filter((file) => !accounted.has(file));
  const notChecked = others.filter((file) => !file.problem && couldBeSolution(file));
  const joinedByPrefix = folder.isVirtual && !id ? (folder.entries ?? []) : [];
  const joined = joinedByPrefix.filter(
    (file) => file.shown !== entry.shown && others.includes(file),
  );
  const earlierWork = superseded.flatMap(listLeaves).filter(couldBeSolution);
  const earlier = earlierWork.length > 0 ? earlierWork : superseded;

  const [notes, warnings]: string[][] = [[], []];
  if (earlier.length > 0) notes.push(messages.earlierAttempts(pathsOf(earlier)));
  if (imported.some(isSolution)) {
    notes.push(messages.runAsHelpers(pathsOf([...new Set(imported)].filter(isSolution))));
  }
  if (joined.length > 0) notes.push(messages.joinedByName(pathsOf(joined)));
  if (notChecked.length > 0) warnings.push(messages.notChecked(pathsOf(notChecked)));
  warnings.push(...others.flatMap(({ problem }) => problem ?? []));
  return { notes, warnings };
}
