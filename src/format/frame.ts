import { DELIMITERS, type Line, linesIn } from './line';
import { BARS, Token } from './scanner';
import type { Sheet } from './sheet';
import { type Spacing, type Strip, stripOf } from './strip';
import { columnOf, lineStart, nextLine, type Span, textOf } from './text';

/** The lines that belong to a table without being rows of its grid. */
export interface Frame extends Span {
  header?: Strip;
  rules: Rule[];
}

export interface Rule extends Strip {
  /** Missing if the rule is one stroke along the whole table, rather than one for each column. */
  spacing?: Spacing;
}

const JUNCTION = new RegExp(`[+${BARS}\\u250c-\\u254b\\u2552-\\u2570]`);
const BETWEEN_JUNCTIONS = /[-=:_─━═—– ]+/g;
const BETWEEN_SPACES = /\S+/g;
const INNER_JUNCTIONS = new Map(
  '┌┬ ├┼ └┴ ╭┬ ╰┴ ┏┳ ┣╋ ┗┻ ╔╦ ╠╬ ╚╩ ╒╤ ╞╪ ╘╧'.split(' ').map(([side, inner]) => [side, inner]),
);

export function frameOf(sheet: Sheet): Frame {
  const { text, source } = sheet;
  const { body, above } = source.found;
  const frame: Frame = { ...body, rules: [] };
  if (!sheet.inLines) return frame;

  const headerLine = source.shape.top > 0 ? sheet.lineAt(body.start) : above;
  frame.header = headerLine && headerOf(sheet, headerLine);
  if (frame.header) frame.start = lineStart(text, frame.header.start);
  if (frame.start > 0) {
    const line = sheet.lineAt(frame.start - (text.endsWith('\r\n', frame.start) ? 2 : 1));
    if (ruleOf(sheet, line)) frame.start = lineStart(text, line.start);
  }
  const below = sheet.lineAt(nextLine(text, body.end));
  if (ruleOf(sheet, below)) frame.end = below.end;

  for (const line of linesIn(text, frame)) {
    const rule = ruleOf(sheet, line);
    if (rule) frame.rules.push(rule);
  }
  return frame;
}

/** Makes a rule's stroke another length, keeping its ends, which may be Markdown's colons. */
export function stretch(stroke: string, length: number): string {
  if (stroke.length === length) return stroke;
  const fill = /[^: ]/.exec(stroke)?.[0] ?? '-';
  return stroke[0] + fill.repeat(Math.max(length - 2, 1)) + stroke.slice(-1);
}

function ruleOf(sheet: Sheet, line: Line): Rule | undefined {
  if (line.kind !== 'rule') return undefined;
  const content = textOf(sheet.text, line);
  const joined = JUNCTION.test(content);
  const strokes = matchesIn(sheet.text, line, joined ? BETWEEN_JUNCTIONS : BETWEEN_SPACES);
  if (/[`~*]/.test(content)) return undefined;
  const strip = stripOf(sheet.text, strokes, false);
  if (strokes.length === sheet.width && joined) {
    return {
      ...strip,
      spacing: { joint: INNER_JUNCTIONS.get(content[0]) ?? content[0], shift: 0 },
    };
  }
  if (strokes.length === 1) return sheet.boxed ? strip : undefined;
  return strokes.length === sheet.width ? { ...strip, spacing: sheet.spacing } : undefined;
}

/** A line is the header if it has a name for each column; otherwise it is a title. */
function headerOf(sheet: Sheet, line: Line): Strip | undefined {
  const { text, labels, width, boxed } = sheet;
  const { delimiter } = sheet.source.found;
  if (delimiter === Token.Space && labels === 0) return undefined;
  const start = lineStart(text, line.start);
  let names =
    delimiter === Token.Space
      ? matchesIn(text, line, BETWEEN_SPACES)
      : splitAt(text, line, DELIMITERS[delimiter].pattern);
  if (boxed && line.framed) names = names.slice(1, width + 1);
  if (labels > 0 && names.length === width - 1) {
    const corner = Math.min(start + columnOf(text, sheet.strip(0, 0, 1).end), names[0].start);
    names.unshift({ start: corner, end: corner });
  }
  const named = boxed ? line.framed : names.slice(labels).every((name) => name.start < name.end);
  return named && names.length === width ? stripOf(text, names, boxed) : undefined;
}

function matchesIn(text: string, line: Span, pattern: RegExp): Span[] {
  return Array.from(textOf(text, line).matchAll(pattern), ({ 0: match, index }) => ({
    start: line.start + index,
    end: line.start + index + match.length,
  }));
}

/** The text between a line's delimiters, without the spaces around it. */
function splitAt(text: string, line: Span, delimiter: RegExp): Span[] {
  let offset = line.start;
  return textOf(text, line)
    .split(delimiter)
    .map((piece) => {
      const start = offset + piece.length - piece.trimStart().length;
      offset += piece.length + 1;
      return { start, end: start + piece.trim().length };
    });
}
