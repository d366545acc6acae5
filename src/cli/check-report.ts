import { stringify } from 'csv-stringify/sync';
import type { Verdict } from '../check/verdict';
import { flatten } from '../engine/grid';
import type { StopRule } from '../engine/outcome';
import { counted } from '../engine/words';
import { showGrid, styled } from './output';

const COLOURS = { pass: 'green', fail: 'red', error: 'yellow' } as const;
const INDENT = ' '.repeat(7);

/** Spells out the characters in a student's text that could move the cursor or reorder a line. */
export function printable(text: string): string {
  const escape = (character: string) =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
  return text.replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, escape);
}

export function asText(verdicts: Verdict[], stop: StopRule): string {
  const entries = verdicts.map(entry).join('\n');
  if (verdicts.length === 1) return entries;
  const count = (kind: string) => verdicts.filter(({ verdict }) => verdict === kind).length;
  const tally = `${count('pass')} passed, ${count('fail')} failed, ${counted(count('error'), 'error')}`;
  return `${entries}\n${styled('bold', `${tally} (stop rule: ${stop})`)}\n`;
}

function entry(result: Verdict): string {
  const { verdict, file, message, notes } = result;
  const lines = [printable(message)];
  if (verdict === 'fail') lines.push(...showGrid(flatten(result.grid)).trimEnd().split('\n'));
  if (verdict !== 'pass' && result.crash) {
    lines.push(`At ${printable(result.crash.file)}:${result.crash.line}`);
  }
  if (verdict === 'fail' && result.passesUnder) {
    lines.push(`If that is your course's rule, add --stop ${result.passesUnder}`);
  }
  lines.push(...notes.map((note) => `Note: ${printable(note)}`));
  const heading = `${styled(COLOURS[verdict], verdict.padEnd(INDENT.length))}${printable(file)}`;
  return `${[heading, ...lines].join(`\n${INDENT}`)}\n`;
}

export function asJson(verdicts: Verdict[]): string {
  return `${printable(JSON.stringify({ results: verdicts }))}\n`;
}

export function asCsv(verdicts: Verdict[]): string {
  const rows = verdicts.map((result) => ({
    file: printable(result.file),
    verdict: result.verdict,
    message: printable(result.message),
    grid: result.verdict === 'fail' ? JSON.stringify(result.grid) : '',
    stop: result.stop,
    notes: printable(result.notes.join(' ')),
  }));
  // Some spreadsheets split at semicolons, so those are quoted as commas are.
  return stringify(rows, { header: true, escape_formulas: true, quoted_match: ';' });
}
