// Decides whether the code around a list leaves its numbers alone, as `g = np.array([[2, 0]])` does
// and `g = np.flip([[2, 0]])` does not. Code is never run, so these are rules of thumb.
import { CODE, GridSyntaxError } from '../error';
import { lineStart, type Span } from '../text';
import { findMutation } from './mutations';
import { COLOUR_CODE, PROMPT } from './tokens';

/** How far the code around a list is followed. */
const REACH = 2000;

/** A library call that may compute, such as `np.cumsum`. Holding or saving a list is not that. */
const LIBRARY_CALL =
  /^(np|numpy|jnp|torch|tf|pd|pandas|scipy|math)\.(?!(\w+\.)*(\w*array|mat(rix)?|\w*tensor|constant|u?int\d*|float\d*|data_?frame|copy|save\w*|assert\w+|array_equal)$)/;
/** A name that promises another grid: `sorted`, `flip_rows`. Others are taken only to read it. */
const RESHAPING_CALL =
  /(^|[._])(flip|rot90|rotat|transpos|mirror|reflect|revers|sort|shuffl|negat|invert|swap|reshap|resiz|flatten|multipl|(roll|tile|pad|scale|shift|double|neg|abs|map|zip|filter)(_|$))\w*$/;
/** Methods that keep the numbers: `.astype(int)`, `.copy().tolist()`. */
const HARMLESS_METHODS =
  /^(\s*\.((astype|int|long|float|copy|clone|tolist|to_numpy|numpy|toBe|toEqual)\((?![^()]*bool)[^()]*\)|values\b))*/;

/**
 * What does not affect the code: comments, colour codes, prompts and line continuations. In
 * `np.array(g) // 2`, the slashes are Python's division and start no comment.
 */
const NOISE = new RegExp(
  String.raw`#.*|(?!(?<=\) ?)// ?(\d+|\w) *$)//.*|/\*.*\*/|${COLOUR_CODE.source}|^${PROMPT.source}|\\\r?\n`,
  'gm',
);
/** A quote or Markdown emphasis just before the list, as in `"[[2, 0]]"` or `**[[2, 0]]**`. */
const QUOTE = /(\*\*|["'`$*_])$/;
/** Arithmetic just before the list: `2 * `, `g += `. */
const OPERATOR_BEFORE = /([-+*/%@~&^−–×÷]|[-+*/%@&|^]=)\s*$/;
/** What may follow on the line: nothing, `;`, ` == expected`, ` -> 3` or ` is the start`. */
const HARMLESS_AFTER =
  /^[ \t]*(>?$|[,;:?!|"`]|[^ -~×÷−–\t]|\*\/|<\/|\.+(\s|$)|=|-+>|→|<-|(?<= )[(\d]|(?!for .* in |if .* else |(x|times) ?\d)\p{L})/u;
/** A plain list cannot be subtracted, so `- ` before it is a bullet, and `Start - ` has a dash. */
const MARK_BEFORE = /^[\s>]*[-*+]+ +$|^[^=]*\S [-–]+ $|(<-|:\*\*) ?$/;
/** Likewise after a plain list: ` - the start`, ` ***`. */
const MARK_AFTER = /^ +([-–—/%&]+ \p{L}|[-*]{3,}$)/u;
/** What may come before an argument or a dictionary's value: `queue, `, `grid=` or `"grid": `. */
const BEFORE_ARGUMENT = /(^|,|(^\s*.*["'\w]|,\s*\S+) ?[=:])\s*$/;
/**
 * The name before a bracket: `solve`, or with a space `np.array ` or `g = solve `. Any other word
 * with a space after it is prose, as in `the grid (…)`.
 */
const CALLEE = /[\w.]+$|((?<== ?)\w+|\w+(\.\w+)+) +$/;
/** The left side of an assignment: `g = `, `self.g: Grid = `, `g[2][2] = `. */
const TARGET = String.raw`([\w.]+)(?:\[\w*\])*(?: ?:[^=\r\n]*)? ?=\s*`;
/** A word of a declaration: `const `, `int[][] `. */
const TYPE = String.raw`(?:const|let|var|val|auto|static|final|long|int|\S+[>\]]) `;
/** What a statement has before its list: `return `, `int[][] g = new int[][] `. */
const STATEMENT_START = new RegExp(
  String.raw`(?<=^|[\r\n])[ \t]*(?:return\s+|assert |(?:${TYPE}){0,3}${TARGET}(?:new [\w[\]]* ?|vec!)?)?$`,
);

/** The statement around a list. Refuses it, or a later one, if it may change the numbers. */
export function findEnclosingStatement(text: string, list: Span): Span {
  const from = Math.max(list.start - REACH, lineStart(text, 0));
  const to = Math.min(list.end + REACH, text.length);
  const codeIn = (start: number, end: number) =>
    text.slice(start, end).replace(NOISE, (noise) => ' '.repeat(noise.length));
  const rest = unwrap(codeIn(from, list.start), codeIn(list.end - 1, to).slice(1));
  if (!rest) throw new GridSyntaxError(CODE, text, list);
  const [before, after] = rest;
  const start = from + (STATEMENT_START.exec(before)?.index ?? before.length);
  const end = to - after.replace(/^[;,]?( *(?=[\r\n]|$))?/, '').length;
  const name = new RegExp(`${TARGET}$`).exec(before)?.[1].replaceAll('.', '\\.');
  let change = findMutation(after, name);
  if (name) change ??= findReassignment(after, name);
  if (!change) return { start, end };
  const offset = to - after.length;
  throw new GridSyntaxError(CODE, text, { start: offset + change.start, end: offset + change.end });
}

/** Finds `g = -g`, which gives the name to other numbers, unlike `g = np.array(g)`. */
function findReassignment(code: string, name: string): Span | undefined {
  const statement = String.raw`(?<=^\s*|[;:] *)${name}( ?=(?!=).*?)\b${name}\b(.*)`;
  for (const match of code.matchAll(new RegExp(statement, 'gm'))) {
    const [whole, before, after] = match;
    if (!unwrap(before, after, true)) {
      return { start: match.index, end: match.index + whole.length };
    }
  }
  return undefined;
}

/**
 * Given the code before and after a list, strips the quotes, methods, calls and dictionaries that
 * wrap it, and returns what is left on each side. So `g = np.array(` and `).copy()` give `g = ` and
 * nothing. Returns undefined if the code may change the numbers.
 */
function unwrap(before: string, after: string, isCall = false): [string, string] | undefined {
  const quote = QUOTE.exec(before)?.[0];
  if (quote && after.startsWith(quote)) {
    return unwrap(before.slice(0, -quote.length), after.slice(quote.length), isCall);
  }
  after = after.replace(HARMLESS_METHODS, '');

  const [open, close] = [findUnmatchedBracket(before, -1), findUnmatchedBracket(after, 1)];
  const [earlier, later] = [before.slice(open + 1), after.slice(0, Math.max(close, 0))];
  // In `void f() { … }` the brace opens a block, but in `{"grid": …}` it opens a dictionary.
  const isBlock = before[open] === '{' && !/:\s*$/.test(earlier);
  if (open >= 0 && (close >= 0 || earlier.trim() === '') && !isBlock) {
    const callee = findCallee(before, open);
    // `flipRows` becomes `flip_rows`, so that one pattern covers both styles.
    const words = callee
      .trim()
      .replace(/(?<=[a-z])[A-Z]/g, '_$&')
      .toLowerCase();
    if (LIBRARY_CALL.test(words) || RESHAPING_CALL.test(words)) return undefined;
    if (OPERATOR_BEFORE.test(earlier) || /\bfor .* in /.test(earlier + later)) return undefined;
    // In `(see [[2, 0]] above)` the brackets belong to a sentence, and are no call.
    const isRemark = !BEFORE_ARGUMENT.test(earlier.trimStart()) || /^ +\p{L}/u.test(later);
    if (!isRemark) {
      if (!/^\s*(,|$)/.test(later) || /dtype.{0,6}bool/.test(later)) return undefined;
      return unwrap(
        before.slice(0, open - callee.length),
        after.slice(close + 1),
        isCall || !!callee,
      );
    }
  }

  const lineBefore = /[^\r\n]*$/.exec(before)?.[0] ?? '';
  const lineAfter = /^[\])}]*([^\r\n]*)/.exec(after)?.[1] ?? '';
  const isStartHarmless =
    !OPERATOR_BEFORE.test(lineBefore) || (!isCall && MARK_BEFORE.test(lineBefore));
  const isEndHarmless = HARMLESS_AFTER.test(lineAfter) || (!isCall && MARK_AFTER.test(lineAfter));
  // A chain such as `.reverse()` may go on in the next line.
  const hasMethod = /^\s*\.[a-zA-Z]\w*(\(|\s*$)/.test(after);
  return isStartHarmless && isEndHarmless && !hasMethod ? [before, after] : undefined;
}

/** The function that the bracket at `open` calls, or else an empty string. */
function findCallee(code: string, open: number): string {
  if (code[open] !== '(') return '';
  return CALLEE.exec(code.slice(0, open).slice(-80))?.[0] ?? '';
}

/** The first bracket without a partner, going forwards from the start or back from the end. */
function findUnmatchedBracket(code: string, direction: 1 | -1): number {
  let depth = 0;
  for (let at = direction > 0 ? 0 : code.length - 1; at >= 0 && at < code.length; at += direction) {
    if ('([{'.includes(code[at])) depth += direction;
    else if (')]}'.includes(code[at])) depth -= direction;
    if (depth < 0) return at;
  }
  return -1;
}
