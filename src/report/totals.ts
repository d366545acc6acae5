// Counts a class's results, for the terminal, the CSV and the report.
import {
  CHECK_IDS,
  type CheckId,
  describeMistake,
  failedChecks,
  TITLES,
  type Verdict,
} from '../check';
import { counted } from '../engine/humanize';

const MISTAKES_SHOWN = 10;

export interface CommonMistake {
  /** The cause's code or, where none was confirmed, the check's id. */
  code: string;
  words: string;
  /** How many submissions have it. */
  count: number;
}

/** What the terminal, the CSV and the report all say of a class. */
export function computeTotals(verdicts: Verdict[]) {
  const count = (kind: Verdict['verdict']) =>
    verdicts.filter(({ verdict }) => verdict === kind).length;
  const tally = `${count('pass')} passed, ${count('fail')} failed, ${counted(count('error'), 'error')}`;
  const checks = CHECK_IDS.map((id, index) => {
    const having = (status: string) =>
      verdicts.filter(({ checks }) => checks[index].status === status).length;
    return {
      id,
      title: TITLES[id],
      pass: having('pass'),
      fail: having('fail'),
      unknown: having('unknown'),
    };
  });
  return { tally, checks, mistakes: commonMistakes(verdicts) };
}

export function countPassedChecks({ checks }: Verdict): number {
  return checks.filter(({ status }) => status === 'pass').length;
}

export function listCauses({ checks }: Verdict): string[] {
  return [...new Set(failedChecks(checks).flatMap(({ cause }) => cause ?? []))];
}

function commonMistakes(verdicts: Verdict[]): CommonMistake[] {
  const mistakes = new Map<string, CommonMistake>();
  for (const { checks } of verdicts) {
    // A mistake counts once for a student, however many checks it fails.
    const own = new Map<string, string>();
    for (const { id, mistakes: known } of failedChecks(checks)) {
      const first = known.at(0);
      own.set(first?.cause ?? id, first ? describeMistake(first) : unexplained(id));
    }
    for (const [code, words] of own) {
      mistakes.set(code, { code, words, count: (mistakes.get(code)?.count ?? 0) + 1 });
    }
  }
  return [...mistakes.values()].sort((a, b) => b.count - a.count).slice(0, MISTAKES_SHOWN);
}

function unexplained(id: CheckId): string {
  return `Fails the check ${id}, by no known mistake.`;
}
