// Which files are not solutions of their own, because a solution beside them imports them.
import { isSolution } from './contents';
import { hasCourseName, isCourseFile, isPython } from './names';
import { type Entry, listLeaves } from './tree';

/**
 * Each solution among the entries of one folder, with the modules and packages there that it
 * imports, directly or through each other.
 * @param findPrefix What is in front of the names of a solution's files, as in `ann_helpers.py`.
 */
export function findHelpers(
  entries: Entry[],
  findPrefix: (name: string) => string = () => '',
): Map<Entry, Entry[]> {
  const byName = new Map(entries.map((entry) => [entry.name, entry]));
  const helpersBySolution = new Map<Entry, Entry[]>();
  const allHelpers = new Set<Entry>();
  // Where two files import each other, the likelier solution must get its turn first.
  for (const solution of entries.filter(isSolution).sort((a, b) => rank(b) - rank(a))) {
    if (allHelpers.has(solution)) continue;
    const prefix = findPrefix(solution.name);
    const used = new Set([solution]);
    // A set's iterator also visits what is added on the way.
    for (const user of used) {
      for (const module of listLeaves(user).flatMap(({ imports = [] }) => imports)) {
        const entry = byName.get(`${prefix}${module}.py`) ?? byName.get(prefix + module);
        if (entry && !helpersBySolution.has(entry) && canHelp(entry, solution)) used.add(entry);
      }
    }
    used.delete(solution);
    helpersBySolution.set(solution, [...used]);
    for (const helper of used) allHelpers.add(helper);
  }
  return helpersBySolution;
}

/** Every solution in a folder and below it that is not a helper, those nearest the top first. */
export function findSolutions(
  folder: Entry,
  isSkipped: (name: string) => boolean = () => false,
): Entry[] {
  const { entries = [] } = folder;
  const helpersBySolution = findHelpers(entries);
  const helpers = new Set([...helpersBySolution.values()].flat());
  const below = entries.filter((entry) => !helpers.has(entry) && !isSkipped(entry.name));
  return [
    ...entries.filter((entry) => helpersBySolution.has(entry)),
    ...below.flatMap((entry) => findSolutions(entry, isSkipped)),
  ];
}

function rank({ name, defines }: Entry): number {
  if (isCourseFile(name)) return 4;
  return (hasCourseName(name) ? 2 : 0) + (defines === 'overflow' ? 1 : 0);
}

/**
 * An `a1_partd.py` may leave `overflow` to a helper. But if `ann.py` has `import copy`, and
 * `copy.py` defines `overflow`, that file is a solution of its own.
 */
function canHelp(entry: Entry, solution: Entry): boolean {
  const modules = listLeaves(entry).filter(({ name }) => isPython(name));
  if (modules.length === 0 || modules.some(({ name }) => isCourseFile(name))) return false;
  const complete = modules.filter(({ defines }) => defines === 'overflow');
  return complete.every(({ name }) => hasCourseName(solution.name) && !hasCourseName(name));
}
