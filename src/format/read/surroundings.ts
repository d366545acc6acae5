// Checks the lines of prose that touch the rows. A title can be skipped, but skipping a mistyped
// row such as `2 -1 O` would silently change the grid. A "piece" is a word or number of such a
// line.
import { CODE, GridSyntaxError, explainUnexpected } from '../error';
import { matchAt, type Span, textOf } from '../text';
import { type Line, splitNames, type Source, limitToSample } from './source';
import type { RowSyntax } from './rows';
import { BARS, CAPTION, PROMPT, Token } from './tokens';

/** What the rows next to a line of text are like. */
interface RowShape {
  rowSyntax: RowSyntax;
  /** Cells in a row, with its label. */
  width: number;
  hasEmptyCells?: boolean;
}

/** A line of text that touches the rows. */
interface AdjacentLine extends RowShape {
  isAbove: boolean;
  content: string;
  pieces: string[];
}

const PUNCTUATION = new RegExp(`[\\s,;"()[\\]{}${BARS}]+`);
/** What may be typed or printed in place of a number: `O`, `-l`, `?`, `...`. */
const LOOKS_LIKE_A_DIGIT = /^[-+−]?[OolI\d?.…_·•∙⋅⋮-]+$/;
/** A word in place of a number: `NaN`, `None`, `<NA>`, `two`. */
const STANDS_FOR_A_VALUE =
  /^[-+−<]?(nan?|n\/a|none|null|nil|inf|true|false|zero|one|two|three|four|five)>?$/i;
/**
 * Two letters (`ab`), an ideograph, a size (`3x4`), or a wrongly decoded word (a run of U+FFFD).
 */
const WORD = /\p{L}{2}|\p{Lo}|\ufffd{3}|^[1-9]\d*[x×]\d+$/u;
/** `0xFF` and `10px` are numbers gone wrong, where `2nd` and `3-step` are words. */
const NUMBER_WITH_LETTERS = /^[-+−]?(0[xbo][\da-f]+|\d+(?!st|nd|rd|th)[a-z]{2})$/i;
/** Unlike a title with a capital or a longer word, `ab 2` may well be a mistyped row. */
const SLIP_AND_NUMBER = /^[a-z]{2,3}\s+\S+$/;
/** A date or a time: `2024-03-01`, `1/3/2024`, `9:30`. */
const DATE = /\d{4}[-/.]\d\d?[-/.]\d|\d[-/.]\d\d?[-/.]\d{4}|\d:\d\d/;
const SIZE = /\b[1-9]\d{0,6} ?[x×] ?\d{1,7}\b/;
const MEASURE = new RegExp(`^(${SIZE.source}|\\d+[a-z]{2})$`);
/** In a sentence, these numbers are plainly not cells: "1. Start", "a 3 x 4 board", "cell (0, 1)". */
const ASIDES = new RegExp(`^\\d+[.)] |${SIZE.source}|\\([^()]*\\)`, 'g');
/** A row that is code: `[0] * 3`, `[0 for _ in row]`. */
const COMPUTED_ROW = /^\s*\[([-\d, ]+\] *([-+*/@%] ?\w|\.\w)|-?\d+ for )/;
/** A row after its number: `Row 1: [2, 0]`. */
const CAPTIONED_ROW = new RegExp(`^${CAPTION.source}(?=\\[[^(]*\\]$)`, 'i');

const isPlaceholder = (piece: string) =>
  LOOKS_LIKE_A_DIGIT.test(piece) || STANDS_FOR_A_VALUE.test(piece);
const isWord = (piece: string) =>
  DATE.test(piece) ||
  (WORD.test(piece) && !isPlaceholder(piece) && !NUMBER_WITH_LETTERS.test(piece));
const isNumeric = (piece: string) => /^[^\p{L}\d]{0,2}\p{Nd}/u.test(piece) && !isWord(piece);
const areAllAlike = (pieces: string[]) => pieces.length > 1 && new Set(pieces).size === 1;
const sampleLine = (text: string, line: Line) => textOf(text, limitToSample(line));
const splitPieces = (content: string) => content.split(PUNCTUATION).filter(Boolean);

/** The kinds of line that may touch the rows. Any other line there is refused. */
const HARMLESS: Record<string, (line: AdjacentLine) => boolean> = {
  /** `Example 2`, `The cell with -4 spreads.` */
  sentence: (line) => line.pieces.some(isWord) && !holdsARow(line),
  /** `A B C` */
  columnNames: ({ isAbove, pieces }) =>
    isAbove &&
    2 * pieces.filter((piece) => /\p{L}/u.test(piece)).length > pieces.length &&
    !pieces.some(isNumeric) &&
    !areAllAlike(pieces) &&
    !(new Set(pieces).size === pieces.length
      ? pieces.every(isPlaceholder)
      : pieces.some(isPlaceholder)),
  /** `3 x 4`, `10ms` */
  measure: ({ content, pieces, width }) => pieces.length !== width && MEASURE.test(content),
  /** `g = """`, `=>`, `↓ ↓ ↓` */
  leadIn: ({ content, isAbove }) => isAbove && /^(\w+ ?=\D*|[-=]+>|[←-⇿ ]+)$/.test(content),
  /** `"""`, `]`, `* * *`: no numbers, and not as many marks as a row has cells. */
  marks: ({ isAbove, pieces, width }) =>
    pieces.length !== width &&
    !pieces.some((piece) => isNumeric(piece) || isWord(piece)) &&
    (pieces.length === 0 || !(isAbove ? pieces.every(isPlaceholder) : pieces.some(isPlaceholder))),
};

export function refuseMistypedRows(source: Source, rows: RowShape): void {
  const { text, above, furtherAbove, below } = source;
  const isDelimited = rows.rowSyntax !== 'lists' && rows.rowSyntax !== 'nested';
  // The second line above is checked too, since pandas has a header line between it and the rows.
  // It is refused if only one cell keeps it from being a row, as in `0 1 x`.
  const pieces = furtherAbove && isDelimited ? splitPieces(sampleLine(text, furtherAbove)) : [];
  const isRow = pieces.length === rows.width && pieces.filter(isNumeric).length === rows.width - 1;
  const nearest = [above, below].find((line) => line && !isHarmless(source, line, rows));
  const line = nearest ?? (isRow && rows.width > 2 ? furtherAbove : undefined);
  if (line) throw mistypedRowError(source, line, '. If this line is not a row, start it with #');
}

/** Whether a line that touches the rows is known not to be one of them. */
export function isHarmless({ text, above }: Source, line: Line, rows: RowShape): boolean {
  const content = sampleLine(text, line);
  const isAbove = line === above;
  if (isPromptLine(text, line)) return true;
  // A nested list is the whole grid, unless it was closed too early: `[[2, 0]],⏎ [0, 3]]`.
  if (rows.rowSyntax === 'nested') {
    return !/^[\s,]*[[({]/.test(content) || !isMostlyNumbers(content);
  }
  if ((line.bordered && !isAbove) || hasFieldsOfARow(text, line, rows)) return false;
  const adjacent = { ...rows, isAbove, content, pieces: splitPieces(content) };
  return Object.values(HARMLESS).some((rule) => rule(adjacent));
}

/**
 * A prompt, alone or with code, such as `>>> print(g)`. A lone `...` may stand for rows that were
 * left out, so it is a prompt only under a line such as `>>> for row in g: print(row)`.
 */
function isPromptLine(text: string, line: Line): boolean {
  const prompt = matchAt(PROMPT, text, line.start);
  if (prompt === undefined) return false;
  const rest = sampleLine(text, line).slice(prompt.length).trim();
  if (rest !== '') return /^[a-z_]/i.test(rest) && !isPlaceholder(splitPieces(rest)[0]);
  const earlier = text.slice(Math.max(line.start - 400, 0), line.start);
  return !prompt.includes('...') || /^ *(>>>|\.\.\.:?) +[a-z_].*\s*$(?![^])/im.test(earlier);
}

/** Whether a line with words in it has the numbers of a row among them. */
function holdsARow({ content, pieces, width, rowSyntax }: AdjacentLine): boolean {
  if (pieces.length === width && areAllAlike(pieces)) return true;
  const amidLists = rowSyntax === 'lists';
  if (amidLists && (COMPUTED_ROW.test(content) || CAPTIONED_ROW.test(content))) return true;
  const opensLikeARow = amidLists && /^\s*[[({]/.test(content);
  const bare = opensLikeARow ? pieces : splitPieces(content.replace(ASIDES, ' aside '));
  const isRow = (run: string[]) =>
    width > 1 &&
    run.length === width &&
    2 * run.filter(isNumeric).length > width &&
    run.every((piece) => isNumeric(piece) || isPlaceholder(piece));
  // A whole row with a remark: `2 -1 0 top row`, `top 2 -1 0`. But `Cell 1 2:` is a caption.
  if (isRow(bare.slice(0, width))) return true;
  if (content.endsWith(':')) return false;
  if (isRow(bare.slice(-width))) return true;

  const numeric = bare.map(isNumeric);
  const numbers = numeric.filter(Boolean).length;
  const others = numeric.length - numbers;
  if (width === 2 && numeric[1] && SLIP_AND_NUMBER.test(content)) return true;
  // Mostly numbers, as in `2 oops 0`.
  if (numbers >= 2 * others && (numeric[0] || numeric.length >= width)) return true;
  // Half numbers, and as long as a row, as in `2 oops` beside two columns.
  return numeric[0] && numbers === others && numeric.length === width;
}

/** Whether a line has the rows' delimiter and a number in a cell's place, as `2,oops,0` has. */
function hasFieldsOfARow(text: string, line: Line, { rowSyntax, width, hasEmptyCells }: RowShape) {
  if (rowSyntax === ' ' || rowSyntax === 'nested') return false;
  const fields = splitNames(text, line, rowSyntax === 'lists' ? ',' : rowSyntax);
  const isCell = (field: string) => !field.includes(' ') && isNumeric(field);
  if (fields.length < 2 || !fields.some(isCell)) return false;
  if (line.bordered || isCell(fields[0])) return true;
  return (hasEmptyCells ? fields : fields.filter(Boolean)).length === width;
}

/** Whether a line is mostly numbers: the best clue there is when no row could be read at all. */
function isMostlyNumbers(content: string): boolean {
  const pieces = splitPieces(content);
  const numbers = pieces.filter(isNumeric).length;
  return pieces.some(isWord) ? 2 * numbers > pieces.length : numbers > 0;
}

/** Whether a line's first word is a mistyped number (`O`, `2x`, `#N/A`), and not a row's name. */
export function startsLikeANumber(text: string, line: Line): boolean {
  const [first = ''] = splitPieces(sampleLine(text, line));
  return isNumeric(first) || isPlaceholder(first) || first.startsWith('#');
}

/** Points at what keeps a line from being a row: a label, a word, or else a bracket. */
export function mistypedRowError(source: Source, line: Line, advice = ''): GridSyntaxError {
  const { text } = source;
  const content = sampleLine(text, line);
  const label = matchAt(/((row|line) ?\d+ ?[:.)=]?|\d+[:)])(?= +[-\d])/iy, text, line.start);
  const span = { start: line.start, end: line.start + (label?.length ?? 0) };
  if (label) return source.error(`This row starts with a label. Remove the labels${advice}`, span);
  if (COMPUTED_ROW.test(content)) return source.error(CODE + advice, line);
  let bracket: Span | undefined;
  const from = line.start + (CAPTIONED_ROW.exec(content)?.[0].length ?? 0);
  for (const scanner = source.scan(from); scanner.next() !== Token.LineEnd;) {
    const { token, start, end } = scanner;
    if (token === Token.Open || token === Token.Close) bracket ??= { start, end };
    if (token === Token.Word) {
      return source.error(explainUnexpected('number', text, scanner) + advice, scanner);
    }
  }
  return source.error(
    `These brackets do not hold a whole row of numbers${advice}`,
    bracket ?? line,
  );
}

/** How far to look for a line that was meant as a row. */
const LINES_TO_BLAME = 100;

export function noGridError(source: Source): GridSyntaxError {
  const { text } = source;
  let first: Line | undefined;
  let count = 0;
  for (const line of source.linesFrom(0)) {
    const content = sampleLine(text, line);
    if (content.trim() === '') continue;
    if (line.kind === 'text' && isMostlyNumbers(content)) return mistypedRowError(source, line);
    first ??= line;
    if (++count === LINES_TO_BLAME) break;
  }
  if (first) return source.error('There is no grid here: no line is a row of numbers', first);
  const cause = text.trim() ? 'There is no grid outside the comments' : 'There is no grid';
  return new GridSyntaxError(cause, text, { start: 0, end: 0 }, true);
}
