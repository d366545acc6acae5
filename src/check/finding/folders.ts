// What a folder is, going by what it holds: a wrapper, one project, or a section of a class.
import { couldHoldSolution } from './contents';
import { findHelpers, findSolutions } from './helpers';
import { parseDownloadName } from './learning-systems';
import { hasCourseName, isCourseFile, isPartOfAProject, isSetAside } from './names';
import { isNobodys } from './students';
import { type Entry, listLeaves } from './tree';

/** The folder inside any that only wrap it, such as `export` in `class.zip/export`. */
export function unwrap(folder: Entry): Entry {
  return listLayers(folder).at(-1) ?? folder;
}

/** The folder that a project is named after: `ann` in `class/ann/src`. */
export function projectFolder(folder: Entry): Entry {
  return listLayers(folder).findLast(({ name }) => !isPartOfAProject(name)) ?? folder;
}

/** A folder, then the folder or zip that is all that it holds, and so on inwards. */
function listLayers(folder: Entry): Entry[] {
  const inner = (folder.entries ?? []).filter((entry) => !isNobodys(entry));
  const isWrapper = inner.length === 1 && inner[0].entries && !parseDownloadName(inner[0].name);
  return isWrapper ? [folder, ...listLayers(inner[0])] : [folder];
}

/** It has an `a1_partd.py` of its own, and nothing beside that could be somebody else's solution. */
export function isOneProject(folder: Entry): boolean {
  if (!hasOwnCourseFile(folder)) return false;
  const { entries = [] } = folder;
  const own = [...findHelpers(entries)].filter(([{ name }]) => isCourseFile(name)).flat(2);
  const isAnothers = (entry: Entry) =>
    parseDownloadName(entry.name) !== undefined ||
    (couldHoldSolution(entry) && !isPartOfAProject(entry.name) && !own.includes(entry));
  return !entries.some(isAnothers);
}

/** It has no `a1_partd.py` of its own, but a learning system's entries or several solutions. */
export function isSection(folder: Entry): boolean {
  if (hasOwnCourseFile(folder)) return false;
  const entries = (folder.entries ?? []).filter((entry) => !isNobodys(entry));
  const downloaded = entries.filter(({ name }) => parseDownloadName(name));
  if (downloaded.some(couldHoldSolution)) return true;
  if (downloaded.length > 0 && downloaded.length === entries.length) return true;

  // Beside a file that is named for the assignment, `scratch/try.py` is not a second solution.
  const solutions = findSolutions(folder, isSetAside);
  const named = solutions.filter(({ name }) => hasCourseName(name));
  const counted = new Set(named.length > 0 ? named : solutions);
  const holders = entries.filter((entry) => listLeaves(entry).some((file) => counted.has(file)));
  if (holders.length > 0) return holders.length > 1 || isSection(holders[0]);
  return entries.some((entry) => !isSetAside(entry.name) && isSection(entry));
}

/** At its top, or in a folder such as `src`. */
function hasOwnCourseFile({ entries = [] }: Entry): boolean {
  return entries.some(
    (entry) =>
      isCourseFile(entry.name) ||
      (isPartOfAProject(entry.name) && !isSetAside(entry.name) && hasOwnCourseFile(entry)),
  );
}
