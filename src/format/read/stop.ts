import { STOP_RULES } from '../../engine/outcome';
import { GridSyntaxError, quote } from '../error';
import type { StopLine } from '../syntax';

/** A spreadsheet or JSON may have put quotes around the words. */
const GAP = String.raw`[ \t\xa0\ufeff"']{0,40}`;
/** A comment that is not being quoted, a line, or a key. */
const OPENING = String.raw`(?<!\S ["'\x60])(#|//)|^|[{,] ?["']`;
/** Starts from the word, so that a text without it is searched quickly. */
const STOP_LINE = new RegExp(
  String.raw`stop(?<=(?:${OPENING})${GAP}stop)(?:[ _-]rule)?${GAP}([:=]?)${GAP}([^\s,;.!?"'#(/|}]{0,40})(?=["']?(.{0,200}))`,
  'gim',
);
/** Nothing more, or a remark that is set off from the rule and denies nothing. */
const ENDS_THERE = /^[\s,;.!"]*($|[#}]|\/\/|\*\/|([([]|[-–—]+ )(?!.*\b(not?|never)\b))/i;
/** Words that make a sentence about the rule, and do not choose it. */
const DOUBTS =
  /^\s*([?|]|\/ ?\w|(is|was|would|does|did|can|or|not)(n.t)?\b)|^[^#]*\b(not used|unused)\b/i;
const DOUBTFUL =
  'This may or may not choose the stop rule. Write nothing but the rule, or reword the comment';

/** Every place that names the stop rule, in order. They must agree. */
export function readStopLines(text: string): StopLine[] {
  const lines: StopLine[] = [];
  // Finding that a letter is absent is many times faster than searching for the word.
  if (!text.includes('p') && !text.includes('P')) return lines;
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
      const isSlip = (colon && /^(take|stab)/.test(word)) || (isMeant && !/^( \S+){2}/.test(rest));
      if (isSlip) throw refusal(`The stop rules are stable and takeover, not ${quote(text, span)}`);
    } else if (DOUBTS.test(rest)) {
      if (isMeant) throw refusal(DOUBTFUL);
    } else if (rule === (lines.at(0)?.rule ?? rule)) {
      lines.push({ ...span, rule });
    } else {
      throw refusal(`An earlier line already sets the stop rule to ${lines[0].rule}`);
    }
  }
  return lines;
}
