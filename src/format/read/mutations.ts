// Finds code that changes a list in place, by its own name or by another name for it or its rows.
import type { Span } from '../text';

const INDICES = String.raw`(?:\.\w+)?(?:\[[^=;\r\n]*\])`;
const STATEMENT_START = String.raw`(?<=^\s*|[;:{)] *|=> *)`;
const WORD_START = String.raw`(?<![\w.])`;
const MUTATING_METHOD =
  'append|extend|insert|pop|remove|clear|reverse|sort|fill|resize|push|splice|shift|unshift';
const MUTATING_FUNCTION = 'shuffle|fill_diagonal|copyto|put|place';

/** With no name for the list, `g[0][1] = 5` and `for row in g` may be about it, whatever `g` is. */
const ANY_GRID = String.raw`\w+(?=\[-?\d+(?:\]\[|,))`;
const ANY_NAME = String.raw`(?!range\b)\w+`;

/** @param name A pattern for the list's name, if it has one. */
export function findMutation(code: string, name: string | undefined): Span | undefined {
  const names = [name ?? ANY_GRID, ...findAliases(code, name ?? ANY_NAME)];
  const list = `(?:${names.join('|')})\\b`;
  const mutations = [
    // `g[0][1] = 5`
    String.raw`${STATEMENT_START}${list}${INDICES} *=(?!=)`,
    // `g *= -1`, `row[0]++`
    String.raw`${STATEMENT_START}${list}(?:\.\w+)?${INDICES}?(?: *[-+*/%@]{1,2}=|\+\+|--)`,
    // `del g[0]`
    String.raw`${STATEMENT_START}del ${list}\[`,
    // `g[0].reverse()`
    String.raw`${WORD_START}${list}(?:\.\w+)?${INDICES}?\.(?:${MUTATING_METHOD})\(`,
    // `random.shuffle(g)`
    String.raw`\b(?:${MUTATING_FUNCTION})\(${list}`,
  ];
  const match = new RegExp(`(?:${mutations.join('|')}).*`, 'm').exec(code);
  return match ? { start: match.index, end: match.index + match[0].length } : undefined;
}

/** Follows aliases two levels deep, as in `h = g` and then `for row in h`. */
function findAliases(code: string, name: string): string[] {
  const direct = findDirectAliases(code, name);
  return direct.length > 0 ? [...direct, ...findDirectAliases(code, direct.join('|'))] : [];
}

function findDirectAliases(code: string, name: string): string[] {
  const list = `(?:${name})\\b`;
  const bindings = [
    // `for row in g`, `for i, row in enumerate(g)`, `for (const row of g)`, `for (auto& row : g)`
    String.raw`\bfor\b[^:\r\n]{0,40}?(\w+)\)? (?:in|of|:) (?:(?:enumerate|reversed|zip)\()?${list}`,
    // `g.forEach((row) => …)`
    String.raw`${WORD_START}${list}\.(?:forEach|map)\((?:function ?)?\(?(\w+)`,
    // `h = g`, `top = g[0]`
    String.raw`\b(\w+) *= *${list}(?:\[[-\w]+\])? *(?:;|$)`,
  ];
  return bindings.flatMap((binding) =>
    Array.from(code.matchAll(new RegExp(binding, 'gm')), (match) => match[1]),
  );
}
