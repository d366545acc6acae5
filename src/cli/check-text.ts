import {
  type Check,
  type FailedCheck,
  failedChecks,
  failuresInOrder,
  printable,
  type Verdict,
} from '../check';
import type { StopRule } from '../engine/outcome';
import { totalsOf } from '../report/totals';
import { sideBySide } from './check-frames';
import { styled } from './output';

const COLOURS = { pass: 'green', fail: 'red', error: 'yellow', unknown: 'dim' } as const;
const INDENT = ' '.repeat(7);

export function asText(verdicts: Verdict[], stop: StopRule): string {
  const entries = verdicts.map((verdict) => entry(verdict, verdicts.length === 1)).join('\n');
  return verdicts.length === 1 ? entries : `${entries}\n${summary(verdicts, stop).join('\n')}\n`;
}

export function asJson(verdicts: Verdict[]): string {
  return `${printable(JSON.stringify({ results: verdicts }))}\n`;
}

function summary(verdicts: Verdict[], stop: StopRule): string[] {
  const { tally, checks, mistakes } = totalsOf(verdicts);
  const row = (name: string, ...cells: (string | number)[]) =>
    name.padEnd(10) + cells.map((cell) => String(cell).padStart(8)).join('');
  const common = mistakes.map(
    ({ count, code, words }) => `${String(count).padStart(5)}  ${words} (${code})`,
  );
  return [
    styled('bold', row('Check', 'pass', 'fail', 'unknown')),
    ...checks.map(({ id, pass, fail, unknown }) => row(id, pass, fail, unknown)),
    ...(common.length > 0 ? ['', styled('bold', 'Most common mistakes'), ...common] : []),
    '',
    styled('bold', `${tally} (stop rule: ${stop})`),
  ];
}

/** In a class, a pass takes only two lines and its notes. */
function entry(result: Verdict, alone: boolean): string {
  const { verdict, file, checks, otherRule, notes, comparison } = result;
  const lines = verdict === 'fail' ? [tally(checks, result)] : [printable(result.message)];
  if (verdict === 'error' && result.crash) {
    lines.push(`At ${printable(result.crash.file)}:${result.crash.line}`);
  }
  if (otherRule) {
    lines.push(otherRule.message, `If that is your course's rule, add --stop ${otherRule.stop}`);
  }
  if (verdict === 'pass' ? alone : checks.some(({ status }) => status !== 'unknown')) {
    lines.push('', ...checks.map(checkLine));
  }
  for (const failure of failuresInOrder(result)) lines.push('', ...failureLines(failure));
  if (comparison && verdict === 'pass' && alone) {
    lines.push('', ...sideBySide(comparison, comparison.frames.length).slice(0, -1));
  }
  if (notes.length > 0) lines.push('', ...notes.map((note) => `Note: ${printable(note)}`));
  const heading = `${styled(COLOURS[verdict], verdict.padEnd(INDENT.length))}${printable(file)}`;
  return `${[heading, ...lines.map((line) => line && INDENT + line)].join('\n')}\n`;
}

function tally(
  checks: Check[],
  { stop, passesUnder }: Extract<Verdict, { verdict: 'fail' }>,
): string {
  const fails = `Fails ${failedChecks(checks).length} of ${checks.length} checks under the stop rule ${stop}`;
  return passesUnder ? `${fails}, but passes under ${passesUnder}.` : `${fails}.`;
}

function checkLine({ id, title, status }: Check): string {
  return `${styled(COLOURS[status], status.padEnd(9))}${id.padEnd(11)}${title}`;
}

function failureLines(failure: FailedCheck): string[] {
  const { id, message, explanation, file, line, source, evidence } = failure;
  const details = [
    ...(id === 'recursion' ? [] : sideBySide(failure, failure.step)),
    ...(explanation ? [`Cause: ${explanation}`] : []),
    `${styled('bold', `${printable(file)}:${line}:`)} ${printable(source)}`,
    printable(evidence),
  ];
  return [
    `${styled('red', `${id}:`)} ${printable(message)}`,
    ...details.map((text) => text && `  ${text}`),
  ];
}
