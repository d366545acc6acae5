import { CODE, GridSyntaxError } from '../error';
import { lineStart, type Span } from '../text';
import { findMutation } from './mutations';
import { COLOUR_CODE, PROMPT } from './tokens';

/** How far the code around a list is followed. */
const REACH = 2000;

/** An array library computes with a list, but for the few calls that hold, copy or save it. */
const LIBRARY_CALL =
  /^(np|numpy|jnp|torch|tf|pd|pandas|scipy|math)\.(?!(\w+\.)*(\w*array|mat(rix)?|\w*tensor|constant|u?int\d*|float\d*|data_?frame|copy|save\w*|assert\w+|array_equal)$)/;
/** Any other call is given the grid, as in `solve(…)`, unless its name says that it makes another. */
const RESHAPING_CALL =
  /(^|[._])(flip|rot90|rotat|transpos|mirror|reflect|revers|sort|shuffl|negat|invert|swap|reshap|resiz|flatten|multipl|(roll|tile|pad|scale|shift|double|neg|abs|map|zip|filter)(_|$))\w*$/;
const HARMLESS_METHODS =
  /^(\s*\.((astype|int|long|float|copy|clone|tolist|to_numpy|numpy|toBe|toEqual)\((?![^()]*bool)[^()]*\)|values\b))*/;

/** What means nothing to the code. After a call, `// 2` is Python's division and no comment. */
const NOISE = new RegExp(
  String.raw`#.*|(?!(?<=\) ?)// ?(\d+|\w) *$)//.*|/\*.*\*/|${COLOUR_CODE.source}|^${PROMPT.source}|\\\r?\n`,
  'gm',
);
const QUOTE = /(\*\*|["'`$*_])$/;
const OPERATOR_BEFORE = /([-+*/%@~&^−–×÷]|[-+*/%@&|^]=)\s*$/;
/** What may follow on the line: nothing, punctuation, a comparison, an arrow or a remark. */
const HARMLESS_AFTER =
  /^[ \t]*(>?$|[,;:?!|"`]|[^ -~×÷−–\t]|\*\/|<\/|\.+(\s|$)|=|-+>|→|<-|(?<= )[(\d]|(?!for .* in |if .* else |(x|times) ?\d)\p{L})/u;
/** Beside a plain list, which cannot be subtracted or divided, these are bullets, dashes and ornaments. */
const MARK_BEFORE = /^[\s>]*[-*+]+ +$|^[^=]*\S [-–]+ $|(<-|:\*\*) ?$/;
const MARK_AFTER = /^ +([-–—/%&]+ \p{L}|[-*]{3,}$)/u;
/** What may come before an argument or a dictionary's value: others, or its own name. */
const BEFORE_ARGUMENT = /(^|,|(^\s*.*["'\w]|,\s*\S+) ?[=:])\s*$/;
/** The name before a bracket. With a space between them, a plain word is prose. */
const CALLEE = /[\w.]+$|((?<== ?)\w+|\w+(\.\w+)+) +$/;
const TARGET = String.raw`([\w.]+)(?:\[\w*\])*(?: ?:[^=\r\n]*)? ?=\s*`;
const TYPE = String.raw`(?:const|let|var|val|auto|static|final|long|int|\S+[>\]]) `;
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
  const change = findMutation(after, name) ?? (name && findReassignment(after, name));
  if (!change) return { start, end };
  const offset = to - after.length;
  throw new GridSyntaxError(CODE, text, { start: offset + change.start, end: offset + change.end });
}

/** Finds `g = -g`, which gives the name to other numbers, unlike `g = np.array(g)`. */
function findReassignment(code: string, name: string): Span | undefined {
  const statement = String.raw`(?<=^\s*|[;:] *)${name}( ?=(?!=).*?)\b${name}\b(.*)`;
  for (const match of code.matchAll(new RegExp(statement, 'gm'))) {
    const [whole, before, after] = match;
    if (!unwrap(before, after, true))
      return { start: match.index, end: match.index + whole.length };
  }
  return undefined;
}

/**
 * Takes quotes, methods, calls and dictionaries off both sides of a list, and returns what is left.
 * Code is not run, so this returns nothing if the code may change the numbers.
 */
function unwrap(before: string, after: string, isCall = false): [string, string] | undefined {
  const quote = QUOTE.exec(before)?.[0];
  if (quote && after.startsWith(quote)) {
    return unwrap(before.slice(0, -quote.length), after.slice(quote.length), isCall);
  }
  after = after.replace(HARMLESS_METHODS, '');

  const [open, close] = [findUnmatchedBracket(before, -1), findUnmatchedBracket(after, 1)];
  const [earlier, later] = [before.slice(open + 1), after.slice(0, Math.max(close, 0))];
  const isBlock = before[open] === '{' && !/:\s*$/.test(earlier);
  if (open >= 0 && (close >= 0 || earlier.trim() === '') && !isBlock) {
    const callee =
      (before[open] === '(' && CALLEE.exec(before.slice(0, open).slice(-80))?.[0]) || '';
    const words = callee
      .trim()
      .replace(/(?<=[a-z])[A-Z]/g, '_$&')
      .toLowerCase();
    if (LIBRARY_CALL.test(words) || RESHAPING_CALL.test(words)) return undefined;
    if (OPERATOR_BEFORE.test(earlier) || /\bfor .* in /.test(earlier + later)) return undefined;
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
  const standsAlone =
    (!OPERATOR_BEFORE.test(lineBefore) || (!isCall && MARK_BEFORE.test(lineBefore))) &&
    (HARMLESS_AFTER.test(lineAfter) || (!isCall && MARK_AFTER.test(lineAfter))) &&
    !/^\s*\.[a-zA-Z]\w*(\(|\s*$)/.test(after);
  return standsAlone ? [before, after] : undefined;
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
