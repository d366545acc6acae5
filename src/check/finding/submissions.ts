// Who handed in what. Where a folder can be read in two ways, it takes the one that loses no student.
import { relative, sep } from 'node:path';
import { NO_SOLUTION, notPythonByName } from '../wording/submissions';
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

/** One row of the marks: a file to check, or else the `trouble` that leaves nothing to check. */
export interface Submission extends Pick<Entry, 'shown' | 'path' | 'trouble'> {
  /** The student's own folder, zip or file, as it is shown. */
  student: string;
  /** What else the student has that looks like a solution, by its path from `student`. */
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
    const wide = all.filter((entry) => this.foldersIn(entry).length > 1).length;
    const isInSections = wide > all.filter((entry) => this.hasOwnSolution(entry)).length;
    return all.flatMap((entry) =>
      this.isGroup(entry) ||
      (isInSections && this.foldersIn(entry).length > 0) ||
      this.wrapsGroup(entry)
        ? this.ofGroup(entry)
        : this.ofStudent(entry),
    );
  }

  private ofStudent(student: Entry): Submission[] {
    const work = leavesOf(student).filter((file) => this.isWork(file));
    const chosen = student.entries ? this.bestOf(work, student) : [student];
    const passedOver = work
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
      return names.length + (names.some(isSetAside) ? 1000 : 0);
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

  /** As a zip does that holds one folder, with the class in that. */
  private wrapsGroup(folder: Entry): boolean {
    return this.foldersIn(folder).some((inner) => this.isGroup(inner) || this.wrapsGroup(inner));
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
  if (isSigned(entry.name) || numberedStart(entry.name)) return true;
  return (
    !!entry.entries && leavesOf(entry).some(({ name }) => isCourseFile(name) || isSigned(name))
  );
}
