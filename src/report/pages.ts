import { basename, dirname, relative, resolve, sep } from 'node:path';
import { type Marked, type Submission, unusedNames } from '../check';
import { classPage } from './class-page';
import { studentPage } from './student-page';

export { OPENING } from './page';
export const INDEX = 'index.html';

/** For each submission, what to call it, and the file name of its page. */
export function pageNames(submissions: Submission[]): { name: string; link: string }[] {
  const rows = new Map<string, number>();
  for (const { student } of submissions) rows.set(student, (rows.get(student) ?? 0) + 1);
  const paths = submissions.map(({ student, shown }) =>
    resolve(rows.get(student) === 1 ? student : shown),
  );
  const common = commonFolder(paths);
  const unused = unusedNames();
  unused('', INDEX);
  return paths.map((path) => {
    const names = relative(common, path).split(sep);
    const stem = names.join(' - ').replace(/(\.(py|txt|zip|ipynb))+$/i, '');
    return { name: names.join('/'), link: unused('', `${stem}.html`.replace(/^\./, '_')) };
  });
}

/** Each page's file name and text, one at a time. The index comes last. */
export async function* pagesOf(marks: Marked[]): AsyncGenerator<[file: string, text: string]> {
  const rows = pageNames(marks).map((names, index) => ({ ...marks[index], ...names }));
  for (const { link, student, result } of rows) {
    yield [link, await studentPage(basename(resolve(student)), result)];
  }
  yield [INDEX, await classPage(rows)];
}

function commonFolder(paths: string[]): string {
  let folder = dirname(paths[0]);
  const isOutside = (path: string) => !path.startsWith(folder + sep);
  while (paths.some(isOutside) && folder !== dirname(folder)) folder = dirname(folder);
  return folder;
}
