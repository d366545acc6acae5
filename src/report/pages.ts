// The pages of a report, and their file names.
import { type CheckedSubmission, groupBy, type Submission, unusedNames } from '../check';
import { classPage } from './class-page';
import { studentPage } from './student-page';

export { OPENING } from './page';
export const INDEX = 'index.html';

/** The file name of each submission's page: the student's name, with the id only for namesakes. */
export function pageFileNames(submissions: Submission[]): string[] {
  const byName = groupBy(submissions, ({ student }) => student.toLowerCase());
  const unused = unusedNames();
  unused('', INDEX);
  return submissions.map(({ student, studentId }) => {
    const namesakes = byName.get(student.toLowerCase()) ?? [];
    const needsId = studentId && namesakes.some((other) => other.studentId !== studentId);
    const stem = needsId ? `${student} (${studentId})` : student;
    // A full stop in front would hide the file.
    return unused('', `${stem.replaceAll('/', ' - ').replace(/^\./, '_')}.html`);
  });
}

/** Each page's file name and text, one at a time. The index comes last. */
export async function* renderPages(
  submissions: CheckedSubmission[],
): AsyncGenerator<[file: string, text: string]> {
  const rows = pageFileNames(submissions).map((link, index) => ({ ...submissions[index], link }));
  for (const { link, student, studentVerdict } of rows) {
    yield [link, await studentPage(student, studentVerdict)];
  }
  yield [INDEX, await classPage(rows)];
}
