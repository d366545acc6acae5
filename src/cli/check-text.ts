// The checker's results, for a terminal and as JSON.
import {
  describeFailure,
  explainStatuses,
  type FailedCheck,
  isJudged,
  isRequired,
  orderFailures,
  type Paragraph,
  printable,
  showStatus,
  summarise,
  type Verdict,
} from '../check';
import type { StopRule } from '../engine/outcome';
import { computeTotals } from '../report/totals';
import { sideBySide } from './check-frames';
import { styled } from './output';

const COLOURS = {
  pass: 'green',
  fail: 'red',
  error: 'yellow',
  'not judged': 'dim',
  'not required': 'dim',
} as const;
const INDENT = ' '.repeat(7);

export function asText(verdicts: Verdict[], stop: StopRule): string {
  const entries = verdicts.map((verdict) => entry(verdict, verdicts.length === 1)).join('\n');
  return verdicts.length === 1 ? entries : `${entries}\n${summary(verdicts, stop).join('\n')}\n`;
}

export function asJson(verdicts: Verdict[]): string {
  return `${printable(JSON.stringify({ results: verdicts }))}\n`;
}

function summary(verdicts: Verdict[], stop: StopRule): string[] {
  const { tally, checks, mistakes } = computeTotals(verdicts);
  const row = (name: string, ...cells: (string | number)[]) =>
    name.padEnd(10) + cells.map((cell) => String(cell).padStart(12)).join('');
  const common = mistakes.map(
    ({ count, code, words }) => `${String(count).padStart(5)}  ${words} (${code})`,
  );
  const lines = [
    styled('bold', row('Check', 'pass', 'fail', 'not judged')),
    ...checks.map(({ id, pass, fail, unknown }) =>
      isRequired(id, stop) ? row(id, pass, fail, unknown) : `${row(id)}not required`,
    ),
  ];
  if (common.length > 0) lines.push('', styled('bold', 'Most common mistakes'), ...common);
  lines.push('', styled('bold', `${tally} (stop rule: ${stop})`));
  return lines;
}

/** In a class, a pass takes only two lines and its notes. */
function entry(result: Verdict, isAlone: boolean): string {
  const { verdict, file, otherRule, notes, comparison } = result;
  const lines = [printable(summarise(result).join(' '))];
  if (verdict === 'error' && result.crash) {
    lines.push(`At ${printable(result.crash.file)}:${result.crash.line}`);
  }
  if (otherRule) {
    lines.push(otherRule.message, `If that is your course's rule, add --stop ${otherRule.stop}`);
  }
  const showsChecklist = verdict === 'pass' ? isAlone : isJudged(result);
  if (showsChecklist) lines.push('', ...checklist(result));
  for (const failure of orderFailures(result)) lines.push('', ...failureLines(failure));
  if (comparison && verdict === 'pass' && isAlone) {
    lines.push('', ...sideBySide(comparison, comparison.frames.length).slice(0, -1));
  }
  if (notes.length > 0) lines.push('', ...notes.map((note) => `Note: ${printable(note)}`));
  const heading = `${styled(COLOURS[verdict], verdict.padEnd(INDENT.length))}${printable(file)}`;
  return `${[heading, ...indent(lines, INDENT)].join('\n')}\n`;
}

function checklist(result: Verdict): string[] {
  const rows = result.checks.map((check) => {
    const status = showStatus(check, result.stop);
    return `${styled(COLOURS[status], status.padEnd(14))}${check.id.padEnd(11)}${check.title}`;
  });
  const key = explainStatuses(result).map(({ text }) => text);
  return key.length > 0 ? [...rows, '', ...key] : rows;
}

function failureLines(failure: FailedCheck): string[] {
  const [first, ...others] = describeFailure(failure, failure.file).map(paragraphLine);
  const grids = failure.id === 'recursion' ? [] : sideBySide(failure, failure.step);
  const details = grids.length > 0 ? [first, '', ...grids, ...others] : [first, ...others];
  return [styled('red', `${failure.id}: ${failure.title}`), ...indent(details, '  ')];
}

function indent(lines: string[], margin: string): string[] {
  return lines.map((line) => (line === '' ? '' : margin + line));
}

function paragraphLine({ label, text }: Paragraph): string {
  return `${styled('bold', `${label}:`)} ${printable(text)}`;
}
