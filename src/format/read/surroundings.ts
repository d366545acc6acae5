import type { Area } from '../../engine/grid';
import { CODE, type GridSyntaxError, whyNot } from '../error';
import type { Bracketed, Delimited, Delimiter } from '../syntax';
import { matchAt, type Span, textOf } from '../text';
import { fieldsOf, type Line, type Page, sampleOf, unquoted } from './lines';
import { BARS, Token } from './tokens';

/** A row to a line with this delimiter, a row to a pair of brackets, or those in one more pair. */
type Layout = Delimiter | 'lists' | 'nested';

/** Rows that have been read, before the text around them has been looked at. */
export interface Found {
  layout: Layout;
  /** Where they start, if that is within a line. */
  start?: number;
  /** Where the text after them starts. */
  next: number;
  /** The variable that holds them. */
  name?: string;
  describe(below: Line | undefined): Omit<Rows, 'layout'> & {
    form: Delimited | Bracketed;
    area: Area;
  };
}

/** What the rows next to a line of text are like. */
export interface Rows {
  layout: Layout;
  /** Cells in a row, with its label. */
  width: number;
  hasEmptyCells: boolean;
}

/** A line of text that touches the rows. */
interface Neighbour extends Rows {
  side: 'above' | 'below';
  content: string;
  pieces: string[];
}

/** Python's, IPython's and Jupyter's. */
export const PROMPT = /[ \t]{0,40}(?:>>>|\.\.\.:?(?!\S)|(?:In |Out)?\[[\d *]{1,9}\]:)/y;
/** A row's number before it: `Row 0: `, `1. `. */
const CAPTION =
  /(?:(?:(?:row|line|r) ?)?\d{1,7} ?[:.)]|(?:(?:row|line) )?\d{1,7}(?: ?(?:=|->?))?(?=[ \t]))[ \t]*/iy;

const PUNCTUATION = new RegExp(`[\\s,;"()[\\]{}${BARS}]+`);
const LOOKS_LIKE_A_DIGIT = /^[-+−]?[OolI\d?.…_·•∙⋅⋮-]+$/;
const STANDS_FOR_A_VALUE =
  /^[-+−<]?(nan?|n\/a|none|null|nil|inf|true|false|zero|one|two|three|four|five)>?$/i;
/** A run of U+FFFD is a word in some other encoding. */
const WORD = /\p{L}{2}|\p{Lo}|\ufffd{3}|^[1-9]\d*[x×]\d+$/u;
/** `0xFF` and `10px` are numbers gone wrong, where `2nd` and `3-step` are words. */
const NUMBER_WITH_LETTERS = /^[-+−]?(0[xbo][\da-f]+|\d+(?!st|nd|rd|th)[a-z]{2})$/i;
/** Unlike `Lab 2` or `example 2`, this is as likely a slip of the fingers as a title. */
const SLIP_AND_NUMBER = /^[a-z]{2,3}\s+\S+$/;
const DATE = /\d{4}[-/.]\d\d?[-/.]\d|\d[-/.]\d\d?[-/.]\d{4}|\d:\d\d/;
const SIZE = /\b[1-9]\d{0,6} ?[x×] ?\d{1,7}\b/;
/** In a sentence, these numbers are plainly not cells: "1. Start", "a 3 x 4 board", "cell (0, 1)". */
const ASIDES = new RegExp(`^\\d+[.)] |${SIZE.source}|\\([^()]*\\)`, 'g');
const COMPUTED_ROW = /^\s*\[([-\d, ]+\] *([-+*/@%] ?\w|\.\w)|-?\d+ for )/;
const ASSIGNS_A_CELL = /^\w+\[[-\w, [\]]{1,40}\] ?[-+*]?=[^=]/;

const standsIn = (piece: string) =>
  LOOKS_LIKE_A_DIGIT.test(piece) || STANDS_FOR_A_VALUE.test(piece);
const isWord = (piece: string) =>
  DATE.test(piece) || (WORD.test(piece) && !standsIn(piece) && !NUMBER_WITH_LETTERS.test(piece));
const isNumeric = (piece: string) => /^[^\p{L}\d]{0,2}\p{Nd}/u.test(piece) && !isWord(piece);
export const captionAt = (text: string, offset: number) => matchAt(CAPTION, text, offset) ?? '';
const piecesOf = (content: string) => content.split(PUNCTUATION).filter(Boolean);

/**
 * The text that may touch the rows. Passing over a mistyped row would silently change the grid,
 * so anything else is refused.
 */
const HARMLESS: Record<string, (line: Neighbour) => boolean> = {
  /** `Example 2`, `The cell with -4 spreads.` */
  sentence: (line) => line.pieces.some(isWord) && !holdsARow(line),
  /** `A B C` */
  columnNames: ({ side, pieces }) =>
    side === 'above' &&
    2 * pieces.filter((piece) => /\p{L}/u.test(piece)).length > pieces.length &&
    !pieces.some(isNumeric) &&
    new Set(pieces).size === pieces.length &&
    !pieces.every(standsIn),
  /** `3 x 4` */
  size: ({ content, pieces, width }) =>
    pieces.length !== width && SIZE.exec(content)?.[0] === content,
  /** `g = """` */
  assignment: ({ content, pieces }) => /^\w+ ?=/.test(content) && !pieces.some(isNumeric),
  /** `"""`, `]`, `* * *`: no numbers, and not as many marks as a row has cells. */
  marks: ({ side, pieces, width }) =>
    pieces.length !== width &&
    !pieces.some((piece) => isNumeric(piece) || isWord(piece)) &&
    (pieces.length === 0 || !(side === 'above' ? pieces.every(standsIn) : pieces.some(standsIn))),
};

/** Whether a line that touches the rows is known not to be one of them. */
export function isHarmless(text: string, line: Line, side: Neighbour['side'], rows: Rows): boolean {
  const content = contentOf(text, line);
  if (isPromptLine(text, line)) return true;
  if (rows.layout === 'nested') {
    // A closed list is the whole grid, unless it was closed too early or code goes on to change it.
    const isStrayRow = /^[\s,]*[[({]/.test(content) && isMostlyNumbers(text, line);
    return !isStrayRow && !(side === 'below' && ASSIGNS_A_CELL.test(content));
  }
  if ((line.bordered && side === 'below') || hasFieldsOfARow(text, line, rows)) return false;
  const neighbour = { ...rows, side, content, pieces: piecesOf(content) };
  return Object.values(HARMLESS).some((rule) => rule(neighbour));
}

/** A prompt, alone or with code. Dots alone may be rows left out, unless they end a statement. */
function isPromptLine(text: string, line: Line): boolean {
  const prompt = matchAt(PROMPT, text, line.start);
  if (prompt === undefined) return false;
  const rest = contentOf(text, line).slice(prompt.length).trim();
  if (rest !== '') return /^[a-z_]/i.test(rest) && !standsIn(piecesOf(rest)[0]);
  const earlier = text.slice(Math.max(line.start - 400, 0), line.start);
  return !prompt.includes('...') || /^ *(>>>|\.\.\.:?) +[a-z_].*\s*$(?![^])/im.test(earlier);
}

/** Whether a line with words in it has the numbers of a row among them. */
function holdsARow({ content, pieces, width, layout }: Neighbour): boolean {
  if (width > 1 && pieces.length === width && new Set(pieces).size === 1) return true;
  const opensLikeARow = layout === 'lists' && /^\s*[[({]/.test(content);
  if (layout === 'lists' && (COMPUTED_ROW.test(content) || isCaptionedRow(content))) return true;
  const bare = opensLikeARow ? pieces : piecesOf(content.replace(ASIDES, ' aside '));
  const isRow = (run: string[]) =>
    width > 1 &&
    run.length === width &&
    2 * run.filter(isNumeric).length > width &&
    run.every((piece) => isNumeric(piece) || standsIn(piece));
  // A whole row, with a remark after or before it. A colon makes `Cell 1 2:` a caption.
  const isCaption = content.endsWith(':');
  if (isRow(bare.slice(0, width))) return true;
  if (isRow(bare.slice(-width)) && (width > 2 || !isCaption)) return true;
  if (isCaption) return false;

  const numeric = bare.map(isNumeric);
  const numbers = numeric.filter(Boolean).length;
  const others = numeric.length - numbers;
  if (width === 2 && numeric[1] && SLIP_AND_NUMBER.test(content)) return true;
  if (numbers >= 2 * others && (numeric[0] || numeric.length >= width)) return true;
  return numeric[0] && numbers === others && numeric.length === width;
}

function isCaptionedRow(content: string): boolean {
  const { length } = captionAt(content, 0);
  return length > 0 && /^\[[^(]*\]$/.test(content.slice(length));
}

function hasFieldsOfARow(
  text: string,
  line: Line,
  { layout, width, hasEmptyCells }: Rows,
): boolean {
  if (layout === ' ' || layout === 'nested') return false;
  const fields = fieldsOf(text, line, layout === 'lists' ? ',' : layout).map((field) =>
    unquoted(text, field),
  );
  const isCell = (field: string) => !field.includes(' ') && isNumeric(field);
  if (fields.length < 2 || !fields.some(isCell)) return false;
  if (line.bordered || isCell(fields[0])) return true;
  return (hasEmptyCells ? fields : fields.filter(Boolean)).length === width;
}

/**
 * The test for a line with more text between it and the rows. pandas prints its column numbers
 * there when both axes have names, and its row numbers would pass for cells.
 */
export function isRowButForOneCell(text: string, line: Line, { layout, width }: Rows): boolean {
  const pieces = piecesOf(contentOf(text, line));
  if (layout === 'lists' || layout === 'nested' || width < 3) return false;
  return pieces.length === width && pieces.filter(isNumeric).length === width - 1;
}

/** Whether a line is mostly numbers: the best clue there is when no row could be read at all. */
export function isMostlyNumbers(text: string, line: Line): boolean {
  const pieces = piecesOf(contentOf(text, line));
  const numbers = pieces.filter(isNumeric).length;
  return pieces.some(isWord) ? 2 * numbers > pieces.length : numbers > 0;
}

/** Whether a line's first word is a slip for a number, rather than a row's name. */
export function startsLikeANumber(text: string, line: Line): boolean {
  const [first = ''] = piecesOf(contentOf(text, line));
  return isNumeric(first) || standsIn(first) || first.startsWith('#');
}

/** Points at what keeps a line from being a row: a label, a word, or else a bracket. */
export function mistypedRowError(page: Page, line: Line, advice = ''): GridSyntaxError {
  const { text } = page;
  const content = contentOf(text, line);
  const label = /^((row|line) ?\d+ ?[:.)=]?|\d+[:)]) (?= *[-\d])/i.exec(content)?.[0];
  if (label) {
    const span = { start: line.start, end: line.start + label.length - 1 };
    return page.error(`This row starts with a label. Remove the labels${advice}`, span);
  }
  if (COMPUTED_ROW.test(content)) return page.error(CODE + advice, line);
  let bracket: Span | undefined;
  const from = line.start + (isCaptionedRow(content) ? captionAt(content, 0).length : 0);
  for (const scanner = page.scan(from); scanner.next() !== Token.LineEnd;) {
    const { token, start, end } = scanner;
    if (token === Token.Open || token === Token.Close) bracket ??= { start, end };
    if (token !== Token.Word) continue;
    const isCall = /\w[[(]/.test(text.slice(end - 1, end + 1));
    return page.error((isCall ? CODE : whyNot('number', text, scanner)) + advice, scanner);
  }
  return page.error(`These brackets do not hold a whole row of numbers${advice}`, bracket ?? line);
}

function contentOf(text: string, line: Line): string {
  return textOf(text, sampleOf(line));
}
