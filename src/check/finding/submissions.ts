import { readdir, stat } from 'node:fs/promises';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { filesOf, readSource } from '../running/sources';
import { findDefinitions } from './definitions';
import { COURSE_FILE, isClutter, pythonFilesIn } from './walk';

export const NO_SOLUTION = `No solution in this folder: no ${COURSE_FILE}, and no .py file that defines overflow or get_overflow_list.`;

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

/**
 * The solutions that someone means who has this file in front: the file itself, or those beside it
 * that it is a helper of, or else any beside it.
 */
export async function solutionsFor(file: string): Promise<string[]> {
  const claim = await claimOf(file);
  if (claim === 'solution') return [file];
  const beside = (await solutionsIn(dirname(file), 0)).map(({ path }) => path);
  const users: string[] = [];
  for (const path of beside) {
    if ((await filesOf(path)).some((used) => resolve(used) === resolve(file))) users.push(path);
  }
  return users.length > 0 ? users : claim ? [file] : beside;
}

async function solutionsIn(folder: string, depth?: number): Promise<Submission[]> {
  const files = { solution: [] as string[], attempt: [] as string[] };
  for (const name of await pythonFilesIn(folder, depth)) {
    const claim = await claimOf(join(folder, name));
    if (claim) files[claim].push(join(folder, name));
  }
  const helpers = files.attempt.length > 0 ? await Promise.all(files.solution.map(filesOf)) : [];
  const attempts = files.attempt.filter((path) => !helpers.flat().includes(path));
  return [...files.solution, ...attempts].sort().map((path) => ({ path, found: true }));
}

/** An attempt has only the list, or a misspelt name. It counts unless a solution imports it. */
async function claimOf(path: string): Promise<'solution' | 'attempt' | undefined> {
  if (isCourseFile(path)) return 'solution';
  // A file that cannot be read may be somebody's work, so it gets a verdict that says so.
  const source = await readSource(path).catch(() => undefined);
  if (!source) return 'solution';
  const definitions = findDefinitions(source.toString());
  if (definitions.some(({ spelt }) => spelt === 'overflow')) return 'solution';
  return definitions.length > 0 ? 'attempt' : undefined;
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
