// From the paths that the user named to the rows of the marks. docs/marking.md has the rules.
import { basename, dirname, relative, resolve, sep } from 'node:path';
import { couldHoldSolution, readContents } from './contents';
import { isOneProject, isSection, projectFolder, unwrap } from './folders';
import { groupBy } from './group-by';
import { parseDownloadName } from './learning-systems';
import { maybeASection, notPythonByName } from './messages';
import {
  isCourseFile,
  isPartOfAProject,
  isPython,
  isSetAside,
  isZip,
  readStudentName,
} from './names';
import { divideAmongStudents, type Student, studentFromFolder } from './students';
import { chooseSubmissions, type Submission } from './submission';
import { type Entry, entryAt, listLeaves, list, readTree, type Search } from './tree';

/** A solution is sometimes saved as `a1_partd.py.txt`, or with no extension. */
const MAY_BE_SOURCE = /(\.py|\.txt|^[^.]+)$/i;

/** In the order given, and by name within a folder. A file that two of the paths lead to counts once. */
export async function findSubmissions(roots: Entry[], search: Search): Promise<Submission[]> {
  const trees: Entry[] = [];
  for (const root of uniqueByPath(roots, (entry) => entry)) {
    if (await search.ignores?.(root.path)) continue;
    const tree = await readTree({ ...root, name: basename(resolve(root.shown)) }, search);
    trees.push(await readContents(tree, (name) => MAY_BE_SOURCE.test(name)));
  }

  const readFolder = trees.length === 1 ? readOnlyPath : readOneOfSeveralPaths;
  const rowsByPath = new Map<Entry, Submission[]>();
  for (const [parent, siblings] of groupBy(trees, ({ shown }) => dirname(resolve(shown)))) {
    const listing = await list(entryAt(parent), search.scratch).catch(() => []);
    const loose = findLooseEntries(siblings, listing);
    for (const student of divideAmongStudents([...loose], [...listing, ...siblings])) {
      rowsByPath.set(student.entry, readStudent(student));
    }
    for (const tree of siblings.filter((sibling) => !loose.has(sibling))) {
      rowsByPath.set(tree, tree.entries ? readFolder(tree) : [submissionFromFile(tree)]);
    }
  }
  const submissions = trees.flatMap((tree) => rowsByPath.get(tree) ?? []);
  return distinguishNames(uniqueByPath(submissions, ({ file }) => file));
}

/**
 * The paths in one folder that are to be divided among students, as if that folder had been named.
 * A shell turns `class/*` into such paths. Files that were picked one by one are not among them.
 */
function findLooseEntries(siblings: Entry[], listing: Entry[]): Set<Entry> {
  const named = new Set(siblings.map(({ name }) => name));
  const isWholeFolder =
    named.size > 1 && listing.every(({ name }) => named.has(name) || !isPython(name));
  return new Set(
    siblings.filter(({ name, entries }) => parseDownloadName(name) ?? (isWholeFolder && !entries)),
  );
}

/** A path that is the only one given is a class, or else one project. */
function readOnlyPath(root: Entry): Submission[] {
  const folder = unwrap(root);
  const students = isOneProject(folder) ? [] : divideAmongStudents(folder.entries ?? []);
  return students.length > 0
    ? students.flatMap(readStudent)
    : chooseSubmissions(studentFromFolder(projectFolder(root)));
}

/**
 * One of several paths is as likely to be a student's as a section's, as with `check *.zip`. So its
 * name is kept where nothing in it has a better one.
 */
function readOneOfSeveralPaths(root: Entry): Submission[] {
  const folder = unwrap(root);
  const owner = studentFromFolder(isZip(root.name) ? root : projectFolder(root));
  const students = divideAmongStudents(folder.entries ?? []);
  const isLooseFile = ({ id, entry }: Student) => id === undefined && !entry.entries;
  const hasNoWork = students.every(
    (student) => isLooseFile(student) && !couldHoldSolution(student.folder),
  );
  if (isOneProject(folder) || hasNoWork) return chooseSubmissions(owner);
  return students
    .map((student) => (isLooseFile(student) ? within(owner, student) : student))
    .flatMap(readStudent);
}

/** Calls a student `monday/ann`, in case it is `monday` that is the student's name. */
function within(outer: Student, inner: Student): Student {
  return { ...inner, name: `${outer.name}/${inner.name}` };
}

/** A file that the user named is checked whatever it is called, with the modules beside it. */
function submissionFromFile(file: Entry): Submission {
  const origin = isCourseFile(file.name) ? dirname(resolve(file.shown)) : file.shown;
  return {
    student: readStudentName(basename(origin)),
    origin,
    file,
    problem: file.problem ?? notPythonByName(file.name),
    notes: [],
    warnings: [],
    severalRows: [],
  };
}

/** One entry of a class is one student, unless it turns out to be a section. */
function readStudent(student: Student): Submission[] {
  if (student.folder.isVirtual || !isSection(student.folder)) return chooseSubmissions(student);
  const { entries = [] } = unwrap(student.folder);
  const members = divideAmongStudents(entries);
  // This may yet be one student with two projects, whose `old` and `report.pdf` are not students.
  const hasRow = ({ id, entry }: Student) => {
    if (id !== undefined) return true;
    if (!entry.entries) return couldHoldSolution(entry);
    return !isSetAside(entry.name) && (!isPartOfAProject(entry.name) || couldHoldSolution(entry));
  };
  const rows = members
    .filter(hasRow)
    .map((member) => (member.id ? member : within(student, member)))
    .flatMap(readStudent);
  if (rows.length === 0) return chooseSubmissions(student);
  if (members.every(({ id }) => id !== undefined)) return rows;

  const withoutRow = members
    .filter((member) => !hasRow(member))
    .flatMap(({ folder }) => listLeaves(folder))
    .map(({ shown }) => relative(student.folder.shown, shown));
  const warning = maybeASection(student.folder.shown, withoutRow);
  return rows.map((row) => ({ ...row, severalRows: [...row.severalRows, warning] }));
}

/** Students with one name and no id are called by their paths instead: `a/ann` and `b/ann`. */
function distinguishNames(submissions: Submission[]): Submission[] {
  const withoutId = submissions.filter(({ studentId }) => studentId === undefined);
  const renamed = new Map<Submission, string>();
  for (const namesakes of groupBy(withoutId, ({ student }) => student).values()) {
    const paths = namesakes.map(({ origin }) => resolve(origin).split(sep));
    const firstDifference = paths[0].findIndex((name, at) =>
      paths.some((path) => path[at] !== name),
    );
    if (firstDifference < 0) continue;
    for (const [index, submission] of namesakes.entries()) {
      renamed.set(submission, paths[index].slice(firstDifference).join('/'));
    }
  }
  return submissions.map((row) => ({ ...row, student: renamed.get(row) ?? row.student }));
}

function uniqueByPath<Item>(items: Item[], entryOf: (item: Item) => Entry): Item[] {
  return [...groupBy(items, (item) => resolve(entryOf(item).shown)).values()].map(
    ([first]) => first,
  );
}
