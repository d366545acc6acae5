// What a report says, and in which order. The terminal, the editor and the student's page all
// take their words from here, and differ only in how they lay them out.
import { basename } from 'node:path';
import type { StopRule } from '../../engine/outcome';
import {
  type Check,
  type FailedCheck,
  failedChecks,
  isRequired,
  type Mistake,
  type Paragraph,
  type ShownStatus,
  type Verdict,
} from '../verdict';

const KEY: Partial<Record<ShownStatus, string>> = {
  'not judged':
    '"Not judged" means that another fault hides this check. Fix that fault, and check again.',
  'not required': '"Not required" means that your course does not ask for it.',
};

export function showStatus(
  { id, status }: Pick<Check, 'id' | 'status'>,
  stop: StopRule,
): ShownStatus {
  if (!isRequired(id, stop)) return 'not required';
  return status === 'unknown' ? 'not judged' : status;
}

/** Whether there is a checklist to show. There is none if the solution could not be imported. */
export function isJudged({ checks }: Verdict): boolean {
  return checks.some(({ status }) => status !== 'unknown');
}

/** "1 fails, 3 pass, 4 not judged yet" */
export function countChecks({ checks, stop }: Verdict): string {
  const statuses = checks.map((check) => showStatus(check, stop));
  const words: [ShownStatus, one: string, several: string][] = [
    ['fail', 'fails', 'fail'],
    ['pass', 'passes', 'pass'],
    ['not judged', 'not judged yet', 'not judged yet'],
    ['not required', 'not required', 'not required'],
  ];
  const parts = words.flatMap(([status, one, several]) => {
    const count = statuses.filter((shown) => shown === status).length;
    return count > 0 ? [`${count} ${count === 1 ? one : several}`] : [];
  });
  return parts.join(', ');
}

/** The sentences at the top of a report. They name the stop rule, which nothing below repeats. */
export function summarise(verdict: Verdict): string[] {
  if (verdict.verdict === 'pass' || !isJudged(verdict)) return [verdict.message];
  const sentences = [`Of the 8 checks, ${countChecks(verdict)} (stop rule: ${verdict.stop}).`];
  const failures = orderFailures(verdict);
  if (verdict.verdict === 'error') sentences.unshift(verdict.message);
  else if (verdict.passesUnder) sentences.push(`It passes under ${verdict.passesUnder}.`);
  if (failures.length > 1) sentences.push(`Start with the check "${failures[0].id}".`);
  return sentences;
}

/** What the less obvious statuses in a checklist mean. */
export function explainStatuses({
  checks,
  stop,
}: Verdict): { status: ShownStatus; text: string }[] {
  const statuses = new Set(checks.map((check) => showStatus(check, stop)));
  return [...statuses].flatMap((status) => (KEY[status] ? [{ status, text: KEY[status] }] : []));
}

/** The failing checks, with the one to start with first. */
export function orderFailures({ checks, focus }: Verdict): FailedCheck[] {
  const failures = failedChecks(checks);
  return [
    ...failures.filter(({ id }) => id === focus),
    ...failures.filter(({ id }) => id !== focus),
  ];
}

/**
 * The grids go after the first paragraph.
 * @param fileName A terminal needs the whole path, to make a link of it.
 */
export function describeFailure(
  failure: FailedCheck,
  fileName = basename(failure.file),
): Paragraph[] {
  const { symptom, mistakes, when, isAtFault, line, source, evidence } = failure;
  const paragraphs: Paragraph[] = [{ label: 'What happened', text: withoutBackticks(symptom) }];
  for (const { yourCode, theRule } of mistakes) {
    paragraphs.push({ label: 'Your code', text: yourCode }, { label: 'The rule', text: theRule });
  }
  if (when) paragraphs.push({ label: 'When', text: when });
  const place = `${withoutBackticks(fileName)}:${line}: \`${withoutBackticks(source) || ' '}\``;
  paragraphs.push({ label: isAtFault ? 'Look at' : 'Start at', text: place });
  paragraphs.push({ label: 'What ran', text: evidence });
  return paragraphs;
}

/** A student's own backticks would end a stretch of code, or begin one. */
function withoutBackticks(text: string): string {
  return text.replaceAll('`', "'");
}

export function describeMistake({ yourCode, theRule }: Mistake): string {
  return `Your code: ${yourCode} The rule: ${theRule}`;
}
