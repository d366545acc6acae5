import { stringify } from 'csv-stringify/sync';
import type { Verdict } from '../check';
import { printable } from './check-text';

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
