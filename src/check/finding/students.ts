// Divides the entries of one folder among students, by name. It does not look at other folders.
import { dirname } from 'node:path';
import { couldHoldSolution } from './contents';
import { groupBy } from './group-by';
import { findHelpers } from './helpers';
import { type DownloadName, parseDownloadName, parseDownloadNames } from './learning-systems';
import {
  isCourseFile,
  isCourseMaterial,
  isPartOfAProject,
  isZip,
  findPrefix,
  readStudentName,
} from './names';
import type { Entry } from './tree';

export interface Student {
  name: string;
  /** Given by a learning system, which also makes it certain that this is one student. */
  id?: string;
  /** The entry that stands for the student in the class's folder. */
  entry: Entry;
  /** Their own folder or zip, or else a virtual folder of their entries under the original names. */
  folder: Entry;
  /** The entries of earlier attempts. */
  superseded: Entry[];
}

/**
 * In the order of the entries. What is nobody's, such as `marks.csv`, is left out.
 * @param all All that the folder holds, if that is more. It shows what the names have in common.
 */
export function divideAmongStudents(entries: Entry[], all = entries): Student[] {
  const names = parseDownloadNames(all.map(({ name }) => name));
  const uploads = entries.flatMap((entry) => {
    const parsed = names.get(entry.name);
    return parsed ? [{ ...parsed, entry }] : [];
  });
  const students = [
    ...[...groupBy(uploads, ({ id }) => id).values()].map(studentFromUploads),
    ...divideOtherEntries(entries.filter(({ name }) => !names.has(name))),
  ];
  const positions = new Map(entries.map((entry, index) => [entry, index]));
  const position = ({ entry }: Student) => positions.get(entry) ?? 0;
  return students.sort((a, b) => position(a) - position(b));
}

export function studentFromFolder(folder: Entry): Student {
  const name = isZip(folder.name) ? readStudentName(folder.name) : folder.name;
  return { name, entry: folder, folder, superseded: [] };
}

/** Whether an entry is a file such as `README.md`, which gets no row. */
export function isNobodys({ name, entries, defines }: Entry): boolean {
  return !entries && !defines && isCourseMaterial(name) && !parseDownloadName(name);
}

type Upload = DownloadName & { entry: Entry };

function studentFromUploads(uploads: Upload[]): Student {
  const latestTime = Math.max(...uploads.map(({ time = 0 }) => time));
  const attempt = uploads.filter(({ time = 0 }) => time === latestTime);
  // Of the files that had one name, the last upload stays in the map.
  const latest = new Map<string, Entry>();
  for (const { file, entry } of attempt.sort((a, b) => (a.upload ?? 0) - (b.upload ?? 0))) {
    latest.set(file ?? entry.name, entry);
  }
  const kept = new Set(latest.values());
  const [{ student, id, entry }] = attempt;
  return {
    name: student,
    id,
    entry,
    folder: virtualFolder([...latest].map(([name, file]) => ({ ...file, name }))),
    superseded: uploads.map((upload) => upload.entry).filter((file) => !kept.has(file)),
  };
}

/** Each entry is one student, unless it belongs with a loose solution. */
function divideOtherEntries(entries: Entry[]): Student[] {
  const owners = findOwnersOfHelpers(entries);
  const unowned = entries.filter((entry) => !owners.has(entry));
  for (const [file, owner] of findOwnersByPrefix(unowned)) owners.set(file, owner);
  const extrasByOwner = groupBy(owners.keys(), (file) => owners.get(file));

  // Folders named like `docs` and `tests` are students only where other folders are.
  const hasStudentFolders = entries.some((entry) => entry.entries && !isPartOfAProject(entry.name));
  const isStudent = (entry: Entry) =>
    entry.entries ? hasStudentFolders || couldHoldSolution(entry) : !isNobodys(entry);

  const students = entries.filter((entry) => !owners.has(entry) && isStudent(entry));
  return students.map((entry) => {
    const extras = extrasByOwner.get(entry) ?? [];
    if (entry.entries && extras.length === 0) return studentFromFolder(entry);
    const prefix = findPrefix(entry.name);
    const renamed = extras.map((file) => ({ ...file, name: file.name.slice(prefix.length) }));
    const own = hasOnlyPrefixAdded(entry) ? { ...entry, name: ownName(entry) } : entry;
    const folder = virtualFolder([own, ...renamed]);
    return { name: readStudentName(entry.name), entry, folder, superseded: [] };
  });
}

/**
 * A helper belongs to the one solution that imports it. If several do, it belongs to the one that
 * was called `a1_partd.py`, as that is named like the helper, or else to none of them.
 */
function findOwnersOfHelpers(entries: Entry[]): Map<Entry, Entry> {
  const uses = [...findHelpers(entries, findPrefix)].flatMap(([solution, helpers]) =>
    helpers.map((helper) => ({ solution, helper })),
  );
  const owners = new Map<Entry, Entry>();
  for (const [helper, users] of groupBy(uses, (use) => use.helper)) {
    const use =
      users.length === 1 ? users[0] : users.find(({ solution }) => isCourseFile(ownName(solution)));
    if (use) owners.set(helper, use.solution);
  }
  return owners;
}

/**
 * `Ann_101_report.pdf` belongs with `Ann_101_a1_partd.py`. But a prefix that two possible solutions
 * share, such as `DSA_456_`, is not one student's, and joins nothing.
 */
function findOwnersByPrefix(entries: Entry[]): Map<Entry, Entry> {
  const owners = new Map<Entry, Entry>();
  for (const [prefix, group] of groupBy(entries, ({ name }) => findPrefix(name))) {
    const work = group.filter(couldHoldSolution);
    if (prefix === '' || work.length !== 1 || !hasOnlyPrefixAdded(work[0])) continue;
    for (const file of group) if (file !== work[0] && !file.entries) owners.set(file, work[0]);
  }
  return owners;
}

/** True of `Ann_101_a1_partd.py` and `ann_a1_partd.zip`, but not of `DSA_456_a1_partd_ann.py`. */
function hasOnlyPrefixAdded(entry: Entry): boolean {
  return /^a1_partd\./i.test(ownName(entry));
}

function ownName({ name }: Entry): string {
  return name.slice(findPrefix(name).length);
}

function virtualFolder(entries: Entry[]): Entry {
  const [{ shown, path }] = entries;
  return { name: '', shown: dirname(shown), path: dirname(path), entries, isVirtual: true };
}
