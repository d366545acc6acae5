import { dirname, join, relative } from 'node:path';
import { type FailedCheck, failedChecks, type Place, type Verdict } from '../verdict';
import { describePassedOver, MISNAMED } from './messages';
import { isPython } from './names';
import type { Submission } from './submissions';

export interface Marked extends Submission {
  /** It names files as the user knows them, and not where they were unpacked. */
  result: Verdict;
}

export function marked(submission: Submission, verdict: Verdict): Marked {
  const { path, shown } = submission;
  const moved = <Some extends Pick<Place, 'file'>>(some: Some): Some => ({
    ...some,
    file: some.file === path ? shown : join(dirname(shown), relative(dirname(path), some.file)),
  });
  const result = moved(verdict);
  result.checks = result.checks.map((check) => (check.status === 'fail' ? moved(check) : check));
  if (result.verdict !== 'pass' && result.crash) result.crash = moved(result.crash);
  if (result.verdict !== 'error' && !isPython(shown)) result.notes = [...result.notes, MISNAMED];
  return { ...submission, result };
}

/** The verdict with what only the teacher should see, since it may name another student's file. */
export function forTeacher({ result, passedOver }: Marked): Verdict {
  if (passedOver.length === 0) return result;
  return { ...result, notes: [...result.notes, describePassedOver(passedOver)] };
}

/** The failing checks, with the one to read first in front. */
export function failuresInOrder({ checks, focus }: Verdict): FailedCheck[] {
  return failedChecks(checks).sort((a, b) => +(b.id === focus) - +(a.id === focus));
}
