// `check --csv`: one row of marks for each submission.
import { existsSync } from 'node:fs';
import { stringify } from 'csv-stringify/sync';
import { type CheckedSubmission, printable } from '../check';
import { listCauses, countPassedChecks } from '../report/totals';
import { validateOutput, writeOutput } from './destination';
import { CommandError } from './command-error';

/** The system's words for a file that another program holds, which on Windows cannot be replaced. */
const LOCKED = /busy or locked|not permitted|permission denied|read-only/;

export async function writeCsv(
  path: string,
  submissions: CheckedSubmission[],
  inputs: string[],
): Promise<void> {
  await writeOutput(path, [asCsv(submissions)], inputs).catch((error: unknown) => {
    throw withAdvice(path, error);
  });
}

export async function validateCsvPath(path: string, inputs: string[]): Promise<void> {
  await validateOutput(path, inputs).catch((error: unknown) => {
    throw withAdvice(path, error);
  });
}

function withAdvice(path: string, error: unknown): unknown {
  if (!(error instanceof CommandError) || !LOCKED.test(error.message) || !existsSync(path)) {
    return error;
  }
  return new CommandError(
    `${error.message}. If it is open in Excel or another program, close the file and check again`,
  );
}

function asCsv(submissions: CheckedSubmission[]): string {
  const rows = submissions.map(({ student, studentId = '', teacherVerdict: result }) => ({
    file: printable(result.file),
    verdict: result.verdict,
    message: printable(result.message),
    grid: result.verdict === 'fail' ? JSON.stringify(result.grid) : '',
    stop: result.stop,
    notes: printable(result.notes.join(' ')),
    // Two of the checks have the names of columns above.
    ...Object.fromEntries(result.checks.map(({ id, status }) => [`check_${id}`, status])),
    passed: countPassedChecks(result),
    causes: listCauses(result).join(' '),
    student: printable(student),
    student_id: printable(studentId),
  }));
  // Some spreadsheets split at semicolons, so those are quoted as commas are.
  return stringify(rows, { bom: true, header: true, escape_formulas: true, quoted_match: ';' });
}
