import type { Problem } from '../running/protocol';
import type { SourceFiles } from '../running/source-files';

/** What the code did, to follow its name: "raised KeyError on line 3: 'a'". */
export function describeProblem(problem: Problem, files: SourceFiles): string {
  const at = problem.place ? ` on ${files.nameLine(problem.place)}` : '';
  if ('text' in problem && problem.text.includes('null bytes')) {
    return 'met a module that is not plain text. If it is saved as UTF-16, save it as UTF-8';
  }
  switch (problem.kind) {
    case 'timeout':
      return 'did not finish in time, so it may loop forever';
    case 'died':
      return 'made Python end without an answer';
    case 'exit':
      return `called exit()${at}`;
    case 'input':
      return `asked for input${at}`;
    case 'memory':
      return 'used over 1,024 MB of memory';
    case 'recursion':
      return `raised RecursionError${at}`;
    case 'encoding':
      return `met a character that Python cannot read${at}. Save the file as UTF-8`;
    case 'refused':
      return `tried to ${oneLine(problem.text)}${at}. The checker does not allow that`;
    case 'syntax':
      return `ran into a syntax error${at}: ${oneLine(problem.text)}`;
    case 'exception': {
      const text = oneLine(problem.text);
      return `raised ${problem.name}${at}${text ? `: ${text}` : ''}`;
    }
  }
}

/** Addresses differ from run to run, and a verdict must not. */
function oneLine(text: string): string {
  return text
    .replace(/ at 0x[\da-f]+/gi, '')
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .replace(/^ |[. ]+$/g, '');
}
