import { CHECK_IDS, type CheckId, failedChecks, TITLES, type Verdict } from '../check';
import { counted } from '../engine/words';

const MISTAKES_SHOWN = 10;

export interface Mistake {
  /** The cause's code or, where none was confirmed, the check's id. */
  code: string;
  words: string;
  /** How many submissions have it. */
  count: number;
}

/** What the terminal, the CSV and the report all say of a class. */
export function totalsOf(verdicts: Verdict[]) {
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

export function checksPassed({ checks }: Verdict): number {
  return checks.filter(({ status }) => status === 'pass').length;
}

export function causesIn({ checks }: Verdict): string[] {
  return [...new Set(failedChecks(checks).flatMap(({ cause }) => cause ?? []))];
}

function commonMistakes(verdicts: Verdict[]): Mistake[] {
  const mistakes = new Map<string, Mistake>();
  for (const { checks } of verdicts) {
    const own = failedChecks(checks).map(
      ({ id, cause, explanation }) => [cause ?? id, explanation ?? unexplained(id)] as const,
    );
    for (const [code, words] of new Map(own)) {
      const known = mistakes.get(code) ?? { code, words, count: 0 };
      // A longer explanation goes on to a second mistake, which the others may not share.
      const shortest = words.length < known.words.length ? words : known.words;
      mistakes.set(code, { code, words: shortest, count: known.count + 1 });
    }
  }
  return [...mistakes.values()].sort((a, b) => b.count - a.count).slice(0, MISTAKES_SHOWN);
}

function unexplained(id: CheckId): string {
  return `Fails the check ${id}, by no known mistake.`;
}
