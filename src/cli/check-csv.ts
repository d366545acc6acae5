import { stringify } from 'csv-stringify/sync';
import { printable, type Verdict } from '../check';
import { causesIn, checksPassed } from '../report/totals';

export function asCsv(verdicts: Verdict[]): string {
  const rows = verdicts.map((result) => ({
    file: printable(result.file),
    verdict: result.verdict,
    message: printable(result.message),
    grid: result.verdict === 'fail' ? JSON.stringify(result.grid) : '',
    stop: result.stop,
    notes: printable(result.notes.join(' ')),
    // Two of the checks have the names of columns above.
    ...Object.fromEntries(result.checks.map(({ id, status }) => [`check_${id}`, status])),
    passed: checksPassed(result),
    causes: causesIn(result).join(' '),
  }));
  // Some spreadsheets split at semicolons, so those are quoted as commas are.
  return stringify(rows, { bom: true, header: true, escape_formulas: true, quoted_match: ';' });
}
