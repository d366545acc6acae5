// Finds the stop rule that a text chooses. The usual form is a stop line, `# stop: takeover`.
// Looser wording is a "mention", which is followed if it is clear and refused if it might mean
// `takeover`.
import { STOP_RULES } from '../../engine/outcome';
import { GridSyntaxError, quote } from '../error';
import type { StopChoice, StopLine } from '../form';
import { lineStart, matchAt, type Spans } from '../text';

/** A spreadsheet or JSON may have put quotes around the words. */
const GAP = String.raw`[ \t\xa0\ufeff"']{0,40}`;
/** What may come before "stop": a `#` or `//` that is not in quotes, a line's start, or `{"`. */
const OPENING = String.raw`(?<!\S ["'\x60])(#|//)|^|[{,] ?["']`;
/**
 * `# stop: takeover`, `stop rule = stable` or `{"stop": "takeover"}`. The pattern begins with the
 * word and then looks behind, so that a text without the word is searched quickly.
 */
const STOP_LINE = new RegExp(
  String.raw`stop(?<=(?:${OPENING})${GAP}stop)(?:[ _-]rule)?${GAP}([:=]?)${GAP}([^\s,;.!?"'#(/|}]{0,40})(?=["']?(.{0,200}))`,
  'gim',
);
/** After the rule: nothing, or a remark that denies nothing, such as ` (the later edition)`. */
const ENDS_THERE = /^[\s,;.!"]*($|[#}]|\/\/|\*\/|([([]|[-–—]+ )(?!.*\b(not?|never)\b))/i;
/**
 * After the rule: words that discuss it and do not choose it, such as ` or stable?`,
 * ` is not used`.
 */
const DOUBTS =
  /^\s*([?|]|\/ ?\w|(is|was|would|does|did|can|or|not)(n.t)?\b)|^[^#]*\b(not used|unused)\b/i;
const DOUBTFUL =
  'This may or may not choose the stop rule. Write nothing but the rule, or reword the comment';

const TAKEOVER = /take[ -]?overs?(?!\p{L})/iu;
/** The word, and then a rule's name on the same line: `stop at the first takeover`. */
const MENTION = new RegExp(
  String.raw`stop(?<!\p{L}stop)(?:ping|rule)?(?!\p{L})(?=(.{0,80}?)(?<!\p{L})(stable\b|${TAKEOVER.source})(.{0,200}))`,
  'giu',
);
/** What stands between those in `stop - takeover` and `stopping rule is "takeover"`. */
const LINK = /^([ _-](rule|condition))?\s*([:=→]|[-–—=]+>?|is)[\s"']*$/i;
/** What stands before the word where it begins a clause that nothing denies: `# Week 3, `. */
const CLAUSE_START = /^(?!.*(\b(not?|never)|n.t)\b)(\P{L}*|.*[-–—,;.(]\s*)$/iu;
/** Text that `STOP_LINE` has dealt with, even if only to find that it merely begins like one. */
const BEGINS_LIKE_A_STOP_LINE = new RegExp(
  String.raw`(?<=(?:#|//|^)${GAP})stop(?:[ _-]rule)?${GAP}[:=]?${GAP}(?:stable|takeover)`,
  'imy',
);
const UNCLEAR =
  'This comment may or may not choose the stop rule. Add a line "# stop: takeover" or "# stop: stable"';

export function readStopRule(text: string, comments: Spans): StopChoice {
  // Finding that a letter is absent is many times faster than searching for the word.
  if (!text.includes('p') && !text.includes('P')) return { rule: undefined, lines: [] };
  const mentions = [...findMentions(text, comments)];
  const lines: StopLine[] = [...findStopLines(text), ...mentions.filter(({ isClear }) => isClear)];
  lines.sort((a, b) => a.start - b.start);

  if (lines.length > 0) {
    const [{ rule }] = lines;
    const other = lines.find((line) => line.rule !== rule);
    if (!other) return { rule, lines };
    throw new GridSyntaxError(`An earlier line already sets the stop rule to ${rule}`, text, other);
  }
  // `# stop when it is stable` gives the default, whether or not it was meant to choose.
  const unclear = mentions.find(({ namesTakeover }) => namesTakeover);
  if (unclear) throw new GridSyntaxError(UNCLEAR, text, unclear);
  return { rule: mentions.at(0)?.rule, lines };
}

function* findStopLines(text: string): Generator<StopLine> {
  for (const match of text.matchAll(STOP_LINE)) {
    const [whole, hash, colon, name, rest] = match;
    const end = match.index + whole.length;
    const span = { start: end - name.length, end };
    const refusal = (cause: string) => new GridSyntaxError(cause, text, span);
    const word = name.normalize('NFKC').toLowerCase();
    const rule = STOP_RULES.find((known) => known === word);
    // `# stop:` is meant whatever follows. Other lines may be prose, which sets nothing.
    const isMeant = Boolean(hash && colon);
    if (!isMeant && !ENDS_THERE.test(rest) && !(colon && /^\s*[,;.(]/.test(rest))) continue;
    if (!rule) {
      // `stop: takeovr` and `# stop: never` are mistakes, but `# stop: when it is full` is prose.
      const isSlip = (colon && /^(tak|stab)/.test(word)) || (isMeant && !/^( \S+){2}/.test(rest));
      if (isSlip) throw refusal(`The stop rules are stable and takeover, not ${quote(text, span)}`);
    } else if (DOUBTS.test(rest)) {
      if (isMeant) throw refusal(DOUBTFUL);
    } else {
      yield { ...span, rule };
    }
  }
}

/** A rule's name that the word "stop" leads up to, outside a stop line of the usual form. */
interface Mention extends StopLine {
  /** Whether it is as good as a stop line. */
  isClear: boolean;
  namesTakeover: boolean;
}

/** In a comment every mention counts. Elsewhere only a clear one that begins its line does. */
function* findMentions(text: string, comments: Spans): Generator<Mention> {
  for (const match of text.matchAll(MENTION)) {
    const { 0: word, 1: link, 2: name, 3: rest, index } = match;
    if (matchAt(BEGINS_LIKE_A_STOP_LINE, text, index)) continue;
    const comment = comments.findContaining(index);
    const nearby = text.slice(Math.max(comment?.start ?? 0, index - 200), index);
    const before = nearby.slice(lineStart(nearby, nearby.length));
    const isClear =
      CLAUSE_START.test(before) &&
      LINK.test(link) &&
      ENDS_THERE.test(rest.replace(/^["']?\)?/, ''));
    if (!comment && (!isClear || /\p{L}/u.test(before))) continue;
    const start = index + word.length + link.length;
    const rule = /^s/i.test(name) ? 'stable' : 'takeover';
    const namesTakeover = TAKEOVER.test(name + rest);
    yield { start, end: start + name.length, rule, isClear, namesTakeover };
  }
}
