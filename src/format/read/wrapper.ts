import { CODE, GridSyntaxError } from '../error';
import { lineStart, type Span, textOf } from '../text';
import type { Page } from './lines';
import { PROMPT } from './surroundings';
import { COLOUR_CODE } from './tokens';

/** How far the code around a list is followed. */
const REACH = 2000;

/** Calls that leave a grid's numbers as they are written. */
const HARMLESS_CALLS = [
  // They hold it,
  String.raw`(?:as|asany|nd)?array|mat|matrix|tensor|constant|int\d*|float\d*|list|tuple|of|asList|\w+Of`,
  String.raw`(?:Game|Test)?(?:Grid|Board|Case|State)|Matrix|Array|DataFrame|\w*Tensor`,
  // pass it on,
  '(?:deep)?copy|str|repr|loads|dumps|parse|stringify|append|enqueue|push',
  // or show, run or test it.
  String.raw`log|simulate|(?:p?print|show|display|draw|(?:get_?)?[oO]verflow|run|assert|expect|check|test)\w*`,
];
const HARMLESS_CALL = String.raw`(?:\w+\.)*(?:${HARMLESS_CALLS.join('|')})`;
const HARMLESS_METHOD = 'astype|int|long|float|copy|clone|tolist|to_numpy|numpy|toBe|toEqual';
const HARMLESS_METHODS = String.raw`(?:\s*\.(?:(?:${HARMLESS_METHOD})\((?![^()]*bool)[^()]*\)|values\b))*`;
const CALLEE = new RegExp(`^${HARMLESS_CALL}$`);
const METHODS = new RegExp(`^${HARMLESS_METHODS}`);

/** What means nothing to the code. After a call, `// 2` is Python's division and no comment. */
const NOISE = new RegExp(
  String.raw`#.*|(?!(?<=\) ?)// ?(\d+|\w) *$)//.*|${COLOUR_CODE.source}|^${PROMPT.source}|\\\r?\n`,
  'gm',
);
const QUOTE = /(\*\*|["'`$*_])$/;
const OPERATOR_BEFORE = /([-+*/%@~&^−–×÷]|[-+*/%@&|^]=)\s*$/;
/** A bullet or a dash, as in `Board 2 - [[…]]`. Plain lists cannot be subtracted. */
const DASH_BEFORE = /^[\s>]*[-*+] +$|^[^=]*\S [-–] $/;
const DASH_AFTER = /^ +[-–—] \p{L}/u;
/** What may follow on the line: nothing, punctuation, a comparison, an arrow or a remark. */
const HARMLESS_AFTER =
  /^[ \t]*($|[,;:?!|"`]|[^ -~×÷−–\t]|\*\/|<\/|\.+(\s|$)|=|-+>|→|<-|(?<= )[(\d]|(?!for .* in |if .* else |(x|times) ?\d)\p{L})/u;
/** What may come before an argument or a dictionary's value: others, or its own name. */
const BEFORE_ARGUMENT = /(^|,|(^\s*.*["'\w]|,\s*\S+) ?[=:])\s*$/;
const TARGET = String.raw`([\w.]+)(?:\[\w*\])*(?: ?:[^=\r\n]*)? ?=\s*`;
const ASSIGNMENT = new RegExp(`${TARGET}$`);
const TYPE = String.raw`(?:const|let|var|val|auto|static|final|long|int|\S+[>\]]) `;
const STATEMENT_START = new RegExp(
  String.raw`(?<=^|[\r\n])[ \t]*(?:return\s+|assert |(?:${TYPE}){0,3}${TARGET}(?:new [\w[\]]+ ?|vec!)?)?$`,
);

/** The code on both sides of an expression. */
interface Sides {
  before: string;
  after: string;
  /** Whether the expression is a call, and so may be an array that arithmetic works on. */
  isCall: boolean;
}

/**
 * The code around a list, and the name that it gives the list. Code is not run, so this refuses
 * any that is not known to leave the numbers alone.
 */
export function wrapperOf(text: string, list: Span): { span: Span; name?: string } {
  const from = Math.max(list.start - REACH, lineStart(text, 0));
  const to = Math.min(list.end + REACH, text.length);
  const codeIn = (start: number, end: number) =>
    text.slice(start, end).replace(NOISE, (noise) => ' '.repeat(noise.length));
  let sides: Sides = {
    before: codeIn(from, list.start),
    after: codeIn(list.end - 1, to).slice(1),
    isCall: false,
  };
  let outer = peel(sides);
  for (; typeof outer === 'object'; outer = peel(sides)) sides = outer;
  if (outer === 'unknown' || !standsAlone(sides)) throw new GridSyntaxError(CODE, text, list);

  const { before, after } = sides;
  const start = from + (STATEMENT_START.exec(before)?.index ?? before.length);
  const end = to - after.replace(/^[;,]?( *(?=[\r\n]|$))?/, '').length;
  return { span: { start, end }, name: ASSIGNMENT.exec(before)?.[1] };
}

/** Takes the nearest quotes, methods, call or dictionary into the expression, if they are harmless. */
function peel({ before, after, isCall }: Sides): Sides | 'done' | 'unknown' {
  const quote = QUOTE.exec(before)?.[0];
  if (quote && after.startsWith(quote)) {
    return { before: before.slice(0, -quote.length), after: after.slice(quote.length), isCall };
  }
  const methods = METHODS.exec(after)?.[0];
  if (methods) return { before, after: after.slice(methods.length), isCall };

  const [open, close] = [unmatchedIn(before, -1), unmatchedIn(after, 1)];
  const [earlier, later] = [before.slice(open + 1), after.slice(0, Math.max(close, 0))];
  if (open < 0 || (close < 0 && earlier.trim() !== '')) return 'done';
  if (before[open] === '{' && !/:\s*$/.test(earlier)) return 'done'; // A block of statements.
  const callee = (before[open] === '(' && calleeIn(before.slice(0, open))) || '';
  if (OPERATOR_BEFORE.test(earlier) || /\bfor .* in /.test(earlier + later)) return 'unknown';
  if (callee && !CALLEE.test(callee.trim())) return 'unknown';
  if (!BEFORE_ARGUMENT.test(earlier.trimStart()) || /^ +\p{L}/u.test(later)) return 'done'; // A remark.
  if (!/^\s*(,|$)/.test(later) || /dtype.{0,6}bool/.test(later)) return 'unknown';
  return {
    before: before.slice(0, open - callee.length),
    after: after.slice(close + 1),
    isCall: isCall || callee !== '',
  };
}

/** Whether no operator, index or method works on the expression. */
function standsAlone({ before, after, isCall }: Sides): boolean {
  const lineBefore = /[^\r\n]*$/.exec(before)?.[0] ?? '';
  const lineAfter = /^[\])}]*([^\r\n]*)/.exec(after)?.[1] ?? '';
  return (
    (!OPERATOR_BEFORE.test(lineBefore) || (!isCall && DASH_BEFORE.test(lineBefore))) &&
    (HARMLESS_AFTER.test(lineAfter) || (!isCall && DASH_AFTER.test(lineAfter))) &&
    !/^\s*\.[a-zA-Z]\w*(\(|\s*$)/.test(after)
  );
}

/** The name before a bracket. With a space between them, a plain word is prose. */
function calleeIn(before: string): string | undefined {
  return /[\w.]+$|((?<== ?)\w+|\w+(\.\w+)+) +$/.exec(before.slice(-80))?.[0];
}

/** The first bracket without a partner, going forwards from the start or back from the end. */
function unmatchedIn(code: string, direction: 1 | -1): number {
  let depth = 0;
  for (let at = direction > 0 ? 0 : code.length - 1; at >= 0 && at < code.length; at += direction) {
    if ('([{'.includes(code[at])) depth += direction;
    else if (')]}'.includes(code[at])) depth -= direction;
    if (depth < 0) return at;
  }
  return -1;
}

/** Refuses a statement below a list that changes it: `g[0][1] = 5`, `g *= -1`, `g.reverse()`. */
export function refuseLaterChanges(page: Page, name: string, lines: Iterable<Span>): void {
  const own = name.replaceAll('.', '\\.');
  const statement = new RegExp(
    String.raw`(?:^(?:${PROMPT.source})?|[;:])\s{0,40}(del ${own}\[|${own}(?:\[[^=;]{0,80}\]|\.\w+)? ?(?:[-+*/%@]{0,2}=(?!=)|(?<=\.\w+)\(|\.\w+\())`,
  );
  const harmless = new RegExp(
    String.raw`^(?:${own} ?= ?)?(?:${HARMLESS_CALL}\()*${own}${HARMLESS_METHODS}(?:,[\w =.,]*)?\)*;?$`,
  );
  for (const line of lines) {
    const code = textOf(page.text, line);
    const match = statement.exec(code);
    const start = match && match.index + match[0].length - match[1].length;
    if (start === null || harmless.test(code.slice(start, start + REACH))) continue;
    throw page.error(CODE, { start: line.start + start, end: line.end });
  }
}
