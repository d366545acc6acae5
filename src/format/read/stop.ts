import { STOP_RULES } from '../../engine/outcome';
import { quote } from '../error';
import type { StopLine } from '../syntax';
import { type Span, type Spans, textOf } from '../text';
import type { Page } from './lines';

const STOP = String.raw`stop(?:[ _-]rule)?`;
/** A spreadsheet may have put quotes around the line and delimiters after it. */
const LINE = new RegExp(
  String.raw`^(?<hash>#+|//+)?[\s"']{0,40}${STOP}[\s"']{0,40}(?<colon>[:=]?)[\s"']{0,40}(?<name>[^\s,;."'#]{0,40})[\s,;."']*(?<rest>.*)`,
  'di',
);
/** In JSON or a Python dictionary. */
const KEY = new RegExp(
  String.raw`[{,]\s{0,40}["']${STOP}["'] ?: ?["'] *(?<name>[^"']{0,40}?)[ .]*["']`,
  'dgi',
);

/** Every place that names the stop rule, in order. They must agree. */
export function readStopLines(page: Page, prose: Spans): StopLine[] {
  const { text, comments } = page;
  const lines: StopLine[] = [];
  const word = /stop/gi;
  while (word.test(text)) {
    const comment = comments.around(word.lastIndex);
    const span = comment ?? prose.around(word.lastIndex);
    if (!span) continue;
    for (const line of stopLinesIn(page, span, !comment)) lines.push(line);
    word.lastIndex = span.end;
  }
  const other = lines.find(({ rule }) => rule !== lines[0].rule);
  if (!other) return lines;
  throw page.error(`An earlier line already sets the stop rule to ${lines[0].rule}`, other);
}

function* stopLinesIn(page: Page, span: Span, isProse: boolean): Generator<StopLine, void> {
  const { text } = page;
  const content = textOf(text, span);
  const nameIn = ({ indices }: RegExpExecArray) => {
    const [start, end] = indices?.groups?.name ?? [0, 0];
    const name = { start: span.start + start, end: span.start + end };
    return { ...name, rule: STOP_RULES.find((rule) => rule === textOf(text, name).toLowerCase()) };
  };
  const known = ({ rule, ...name }: ReturnType<typeof nameIn>): StopLine => {
    if (rule) return { ...name, rule };
    throw page.error(`The stop rules are stable and takeover, not ${quote(text, name)}`, name);
  };

  if (isProse) for (const key of content.matchAll(KEY)) yield known(nameIn(key));
  const match = LINE.exec(content);
  if (!match?.groups) return;
  const { hash, colon, rest } = match.groups;
  const name = nameIn(match);
  const isWhole =
    /^($|#|\/\/|\}|\*\/)/.test(rest) || (isProse && content.startsWith('"') && rest.includes('":'));
  if (isWhole && name.rule) {
    yield known(name);
    return;
  }

  // Other words set nothing, but after `# stop:` they may be a slip, which must not pass unseen.
  const isQuoted = /\S\s+["'`]$/.test(text.slice(Math.max(span.start - 3, 0), span.start));
  if (!hash || !colon || isQuoted || (!name.rule && /\S\s+\S/.test(rest))) return;
  const { end } = known(name);
  const cause =
    'A stop line holds nothing but the rule. Put this remark after another #, or on a line of its own';
  throw page.error(cause, { start: Math.max(end, span.end - rest.length), end: span.end });
}
