import { readdir, stat } from 'node:fs/promises';
import { basename, join, resolve, sep } from 'node:path';
import { readSource } from './sources';
import { COURSE_FILE, isClutter, pythonFilesIn } from './walk';

export const DEFINES_OVERFLOW = /^\uFEFF?def +overflow *\(/m;

export const NO_SOLUTION = `No solution in this folder: no ${COURSE_FILE}, and no .py file with a line that starts "def overflow(".`;

/** A solution's file, or a student's folder that has none. */
export interface Submission {
  path: string;
  found: boolean;
}

/** What the paths hold, each once, in the order given and by name within a folder. */
export async function findSubmissions(paths: readonly string[]): Promise<Submission[]> {
  const all: Submission[] = [];
  for (const path of paths) {
    all.push(...((await isFolder(path)) ? await searchClass(path) : [{ path, found: true }]));
  }
  return [...new Map(all.map((submission) => [resolve(submission.path), submission])).values()];
}

async function searchClass(folder: string): Promise<Submission[]> {
  const own = await solutionsIn(folder, 0);
  const students: Submission[] = [];
  for (const name of await readdir(folder).catch(() => [])) {
    const path = join(folder, name);
    if (isClutter(path) || !(await isFolder(path))) continue;
    const solutions = await solutionsIn(path);
    students.push(...(solutions.length > 0 ? solutions : [{ path, found: false }]));
  }
  // In one student's own project, the folders beside the solution are not other students.
  const isProject =
    own.some(({ path }) => isCourseFile(path)) && !students.some(({ found }) => found);
  const all = isProject ? own : [...own, ...students];
  return all.length > 0 ? all.sort(byPath) : [{ path: folder, found: false }];
}

async function solutionsIn(folder: string, depth?: number): Promise<Submission[]> {
  const solutions: Submission[] = [];
  for (const name of await pythonFilesIn(folder, depth)) {
    const path = join(folder, name);
    if (await isSolution(path)) solutions.push({ path, found: true });
  }
  return solutions;
}

async function isSolution(path: string): Promise<boolean> {
  if (isCourseFile(path)) return true;
  // A file that cannot be read may be somebody's work, so it gets a verdict that says so.
  const source = await readSource(path).catch(() => undefined);
  return !source || DEFINES_OVERFLOW.test(source.toString());
}

/** In any case, as Windows and macOS do not tell them apart. */
function isCourseFile(path: string): boolean {
  return basename(path).toLowerCase() === COURSE_FILE;
}

async function isFolder(path: string): Promise<boolean> {
  return (await stat(path).catch(() => undefined))?.isDirectory() ?? false;
}

function byPath(a: Submission, b: Submission): number {
  const [first, second] = [a, b].map(({ path }) => path.replaceAll(sep, ' '));
  return first.localeCompare(second, 'en', { numeric: true });
}
