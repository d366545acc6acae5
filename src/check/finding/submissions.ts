// Who handed in what. Where a folder can be read in two ways, it takes the one that loses no student.
import { relative, sep } from 'node:path';
import { NO_SOLUTION, notPythonByName } from './messages';
import { type Claim, claimsIn, isRunnable } from './claims';
import {
  ARCHIVE,
  couldBeHandedIn,
  deliveryOf,
  isCourseFile,
  isPartOfAProject,
  isPython,
  isSetAside,
  isSigned,
  NOTEBOOK,
  numberedStart,
} from './names';
import { type Entry, leavesOf, readTree, type Search } from './tree';

/** Deeper than any folder. */
const FAR = 1000;

/** One row of the marks: a file to check, or else the `trouble` that leaves nothing to check. */
export interface Submission extends Pick<Entry, 'shown' | 'path' | 'trouble'> {
  /** The student's own folder, zip or file, as it is shown. */
  student: string;
  /** What else in there could be a submission, by its path from `student`. */
  passedOver: string[];
}

/** What the entries hold, in the order given and by name within a folder. */
export async function findSubmissions(roots: Entry[], search: Search): Promise<Submission[]> {
  const all: Submission[] = [];
  for (const root of roots) {
    if (await search.ignores?.(root.path)) continue;
    const tree = await readTree(root, search);
    const claims = await claimsIn(tree, (name) => /(\.py|\.txt|^[^.]+)$/i.test(name));
    all.push(...new Roll(claims).of(tree));
  }
  return all;
}

class Roll {
  constructor(private readonly claims: Map<Entry, Claim>) {}

  /** What the user named is a class, unless it is plainly one student's. */
  of(root: Entry): Submission[] {
    if (!root.entries) return this.ofStudent(root);
    const members = this.membersOf(root);
    const [only] = members;
    // As when a folder of loose files has been zipped.
    if (root.entries.length === 1 && members.length === 1 && only.entries && !namesAStudent(only)) {
      return this.of(only);
    }
    const isProject =
      hasCourseFile(root) &&
      !members.some(namesAStudent) &&
      members.filter((entry) => entry.entries && this.hasSolution(entry)).length < 2;
    return isProject || members.length === 0 ? this.ofStudent(root) : this.ofGroup(root);
  }

  private ofGroup(group: Entry): Submission[] {
    // A folder that is named like a part of a project is still someone's, if it has work in it.
    const members = new Set(this.membersOf(group));
    const all = (group.entries ?? []).filter(
      (entry) => members.has(entry) || (entry.entries && this.hasSolution(entry)),
    );
    // A section in which one student handed in looks like a student. Its neighbours tell which it is.
    const folders = all.filter(({ entries }) => entries);
    const wide = folders.filter((entry) => this.foldersIn(entry).length > 1).length;
    const isInSections =
      2 * wide >= folders.length && wide > folders.filter((one) => this.hasOwnSolution(one)).length;
    const isSection = (entry: Entry) =>
      this.holdsGroup(entry) ||
      (isInSections && this.foldersIn(entry).length > 0 && !numberedStart(entry.name));
    return all.flatMap((entry) => (isSection(entry) ? this.ofGroup(entry) : this.ofStudent(entry)));
  }

  private ofStudent(student: Entry): Submission[] {
    const work = leavesOf(student).filter((file) => this.isWork(file));
    const chosen = student.entries ? this.bestOf(work, student) : [student];
    // With no a1_partd.py to show that this is one project, a loose file may be somebody else's.
    const loose = hasCourseFile(student)
      ? []
      : this.membersOf(student).filter(({ entries }) => !entries);
    const passedOver = [...new Set([...work, ...loose])]
      .filter((file) => !chosen.includes(file))
      .map(({ shown }) => relative(student.shown, shown));
    const files = chosen.length > 0 ? chosen : [{ ...student, trouble: NO_SOLUTION }];
    return files.map(({ name, shown, path, trouble = notPythonByName(name) }) => ({
      student: student.shown,
      shown,
      path,
      trouble,
      passedOver,
    }));
  }

  /** The a1_partd.py nearest the top, or else every other solution, or else what stands for one. */
  private bestOf(work: Entry[], student: Entry): Entry[] {
    const distance = ({ shown }: Entry) => {
      const names = relative(student.shown, shown).split(sep);
      return names.length + (names.some(isSetAside) ? FAR : 0);
    };
    const named = work.filter(({ name }) => isCourseFile(name));
    const nearest = Math.min(...named.map(distance));
    const runnable = work.filter((file) => isRunnable(this.claims.get(file)));
    const choices = [
      named.filter((file) => distance(file) === nearest),
      runnable.filter(({ name }) => isPython(name)),
      runnable,
    ];
    return choices.find((files) => files.length > 0) ?? work.slice(0, 1);
  }

  /** Whether a folder holds work that cannot be taken for one student's. */
  private isGroup(folder: Entry): boolean {
    const members = this.membersOf(folder);
    if (!hasCourseFile(folder)) {
      return members.filter((entry) => namesAStudent(entry) || this.hasSolution(entry)).length > 1;
    }
    // A project may keep a copy of its solution, but not under a learning system's name.
    return members.filter(namesAStudent).length > 1 || members.some(({ name }) => deliveryOf(name));
  }

  private holdsGroup(folder: Entry): boolean {
    return this.isGroup(folder) || this.foldersIn(folder).some((inner) => this.holdsGroup(inner));
  }

  /** The folders that would be students, if this one were a section. */
  private foldersIn(folder: Entry): Entry[] {
    if (this.hasOwnSolution(folder)) return [];
    return this.membersOf(folder).filter(({ entries, trouble }) => entries ?? trouble);
  }

  /** The entries that would be students, if this folder were a class. */
  private membersOf({ entries = [] }: Entry): Entry[] {
    const deliveries = new Set(entries.map(({ name }) => deliveryOf(name)));
    return entries.filter((entry) => {
      const { name } = entry;
      if (entry.entries ?? entry.trouble) return !isPartOfAProject(name);
      if (!deliveryOf(name) && deliveries.has(numberedStart(name) ?? '')) return false;
      const claim = this.claims.get(entry);
      return claim ? claim !== 'helper' : couldBeHandedIn(name);
    });
  }

  private hasOwnSolution({ entries = [] }: Entry): boolean {
    return entries.some((file) => isRunnable(this.claims.get(file)));
  }

  private hasSolution(entry: Entry): boolean {
    return leavesOf(entry).some((file) => isRunnable(this.claims.get(file)));
  }

  /** Whether a file is a solution, or may hide one. */
  private isWork(file: Entry): boolean {
    const { name, trouble } = file;
    const isOpaque = trouble !== undefined || NOTEBOOK.test(name) || ARCHIVE.test(name);
    return (
      isRunnable(this.claims.get(file)) || isOpaque || isSigned(name) || /^a1_partd/i.test(name)
    );
  }
}

/** At its top, or in a folder such as src. */
function hasCourseFile({ entries = [] }: Entry): boolean {
  return entries
    .flatMap((entry) => (isPartOfAProject(entry.name) ? leavesOf(entry) : [entry]))
    .some(({ name }) => isCourseFile(name));
}

/** Whether names alone show that an entry is somebody's work. */
function namesAStudent(entry: Entry): boolean {
  const { name, entries } = entry;
  const isCode =
    !!entries || /\.py(\.txt)?$/i.test(name) || NOTEBOOK.test(name) || ARCHIVE.test(name);
  if (isCode && (isSigned(name) || numberedStart(name))) return true;
  return !!entries && leavesOf(entry).some(({ name }) => isCourseFile(name) || isSigned(name));
}
