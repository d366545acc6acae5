import { CODE, GridSyntaxError } from '../error';
import { lineStart, type Span, textOf } from '../text';
import type { Page } from './lines';
import { PROMPT } from './surroundings';
import { COLOUR_CODE } from './tokens';

/** How far the code around a list is followed. */
const REACH = 2000;

/** Calls that leave a grid's numbers as they are written.  */
const HARMLESS_CALL = String.raw`(?:\w+\.)*(?:(?:as|asany|nd)?array|mat|matrix|tensor|constant|int\d*|float\d*|list|tuple|(?:deep)?copy|str|repr|log|loads|dumps|parse|stringify|of|asList|\w+Of|append|enqueue|push|simulate|(?:get_?)?[oO]verflow\w*|(?:p?print|show|display|draw|assert|expect|check|test|run)\w*|(?:Game|Test)?(?:Grid|Board|Case|State)|Matrix|Array|DataFrame|\w*Tensor)`;
const HARMLESS_METHODS = String.raw`(?:\s*\.(?:(?:astype|int|long|float|copy|clone|tolist|to_numpy|numpy|to(?:Be|Equal))\((?!['"]?(?:np\.)?bool)[^()]*\)|values\b))*`;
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
const DECLARATION =
  /(?<=^|[\r\n])[ \t]*(?:return\s+|assert |(?:(?:const|let|var|val|auto|static|final|long|int|\S+[>\]]) ){0,3}[\w.]+(?:\[\w*\])*(?: ?:[^=\r\n]*)? ?=\s*(?:new [\w[\]]+ ?|vec!)?)?$/;
const ASSIGNED_NAME = /([\w.]+)(?:\[\w*\])*(?: ?:[^=\r\n]*)? ?=\s*$/;

/**
 * The code around a list, and the name that it gives the list. Code is not run, so this refuses
 * any that is not known to leave the numbers alone.
 */
export function wrapperOf(text: string, list: Span): { span: Span; name?: string } {
  const from = Math.max(list.start - REACH, lineStart(text, 0));
  const to = Math.min(list.end + REACH, text.length);
  const codeIn = (start: number, end: number) =>
    text.slice(start, end).replace(NOISE, (noise) => ' '.repeat(noise.length));
  const refuseUnless = (isHarmless: boolean) => {
    if (!isHarmless) throw new GridSyntaxError(CODE, text, list);
  };

  // Peel off quotes, calls and objects from the inside out.
  let before = codeIn(from, list.start);
  let after = codeIn(list.end - 1, to).slice(1);
  let isCalled = false;
  for (;;) {
    const quote = QUOTE.exec(before)?.[0];
    if (quote && after.startsWith(quote)) {
      [before, after] = [before.slice(0, -quote.length), after.slice(quote.length)];
      continue;
    }
    after = after.replace(METHODS, '');
    const open = unmatchedIn(before, -1);
    const close = unmatchedIn(after, 1);
    if (open < 0) break;
    const earlier = before.slice(open + 1);
    const later = after.slice(0, close < 0 ? 0 : close);
    if (close < 0 && earlier.trim() !== '') break;
    const isArgument = /(^|,|^[^\r\n]*["'\w] ?[=:]|,\s*\S+ ?[=:])\s*$/.test(earlier.trimStart());
    const callee = before[open] === '(' && calleeIn(before.slice(0, open));
    if (!isArgument || (before[open] === '{' && !/:\s*$/.test(earlier))) {
      refuseUnless(
        before[open] === '{' || !(OPERATOR_BEFORE.test(earlier) || /\bfor .* in /.test(earlier)),
      );
      break;
    }
    if (!callee && /^ +(?!for .* in )\p{L}/u.test(later)) break; // A remark in brackets.
    refuseUnless(/^\s*(,|$)/.test(later) && !/dtype ?= ?(np\.)?bool/.test(later));
    refuseUnless(!callee || CALLEE.test(callee.trim()));
    isCalled ||= !!callee;
    before = before.slice(0, open - (callee ? callee.length : 0));
    after = after.slice(close + 1);
  }

  const lineBefore = /[^\r\n]*$/.exec(before)?.[0] ?? '';
  const lineAfter = /^[\])}]*([^\r\n]*)/.exec(after)?.[1] ?? '';
  refuseUnless(!OPERATOR_BEFORE.test(lineBefore) || (!isCalled && DASH_BEFORE.test(lineBefore)));
  refuseUnless(HARMLESS_AFTER.test(lineAfter) || (!isCalled && DASH_AFTER.test(lineAfter)));
  refuseUnless(!/^\s*\.[a-zA-Z]\w*(\(|\s*$)/.test(after));
  const start = from + (DECLARATION.exec(before)?.index ?? before.length);
  const end = to - after.replace(/^[;,]?( *(?=[\r\n]|$))?/, '').length;
  return { span: { start, end }, name: ASSIGNED_NAME.exec(before)?.[1] };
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
