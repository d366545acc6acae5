import { grouped } from '../../engine/words';
import { MAX_WAIT, MEGABYTES } from '../limits';
import type { Problem } from '../running/reply';
import type { Place } from '../verdict';

/** "line 3", or "line 3 of helper.py". */
export type LineName = (place: Place) => string;

export const TOO_SLOW = `The solution is too slow to check: it had not finished after ${MAX_WAIT} seconds.`;

/** What the code did, to follow its name: "raised KeyError on line 3: 'a'". */
export function describeProblem(problem: Problem, lineName: LineName): string {
  const at = problem.place ? ` on ${lineName(problem.place)}` : '';
  if ('text' in problem && problem.text.includes('null bytes')) {
    return 'met a module that is not plain text. If it is saved as UTF-16, save it as UTF-8';
  }
  switch (problem.kind) {
    case 'time':
      return 'did not finish in time, so it may loop forever';
    case 'died':
      return 'made Python end without an answer';
    case 'syntax':
      return `ran into a syntax error${at}: ${oneLine(problem.text)}`;
    case 'exception':
      if (problem.name === 'SystemExit') return `called exit()${at}`;
      if (problem.name === 'EOFError') return `asked for input${at}`;
      if (problem.name === 'MemoryError') return `used over ${grouped(MEGABYTES)} MB of memory`;
      return `raised ${problem.name}${at}${problem.text && `: ${oneLine(problem.text)}`}`;
  }
}

/** Addresses differ from run to run, and a verdict must not. */
function oneLine(text: string): string {
  return text
    .replace(/ at 0x[\da-f]+/gi, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/^ |[. ]+$/g, '');
}
