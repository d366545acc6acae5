import { DEFAULT_STOP, STOP_RULES, type StopRule } from '../engine/outcome';
import { GridSyntaxError, quote } from './error';
import { lineBreakOf, type Span, type TextEdit } from './text';

const GAP = '[ \\t\\xa0\\ufeff"]{0,40}';
/** Starts from the word, not the hash, so that a text without it is searched quickly. */
const STOP_LINE = new RegExp(
  `stop(?<=(?:(#|//)|^|[{,] ?")${GAP}stop)(?:[ _-]rule)?${GAP}([:=]?)${GAP}([^\\s,;."#]{0,40})`,
  'gim',
);

interface StopLine extends Span {
  rule: StopRule;
}

export function readStopRule(text: string): StopRule | undefined {
  let first: StopRule | undefined;
  for (const line of stopLines(text)) {
    first ??= line.rule;
    if (line.rule === first) continue;
    throw new GridSyntaxError(`An earlier line already sets the stop rule to ${first}`, text, line);
  }
  return first;
}

export function stopRuleEdits(text: string, stop: StopRule): TextEdit[] {
  const lines = [...stopLines(text)];
  if (lines.length > 0) {
    return lines
      .filter(({ rule }) => rule !== stop)
      .map(({ start, end }) => ({ start, end, text: stop }));
  }
  if (stop === DEFAULT_STOP) return [];
  const start = text.startsWith('\ufeff') ? 1 : 0;
  return [{ start, end: start, text: `# stop: ${stop}${lineBreakOf(text)}` }];
}

function* stopLines(text: string): Generator<StopLine> {
  for (const match of text.matchAll(STOP_LINE)) {
    const [whole, hash, colon, name] = match;
    const end = match.index + whole.length;
    const span = { start: end - name.length, end };
    const rule = STOP_RULES.find((known) => known === name.toLowerCase());
    if (rule) {
      yield { ...span, rule };
    } else if (hash && colon) {
      const cause = `The stop rules are stable and takeover, not ${quote(text, span)}`;
      throw new GridSyntaxError(cause, text, span);
    }
  }
}
