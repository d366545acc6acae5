import { GridSyntaxError } from '../error';
import { isAmidDigits } from '../number';
import type { Delimiter, Piece } from '../form';
import { matchAt, matchesIn, type Span, Spans, textOf } from '../text';
import { Cells } from './cells';
import { BARS, Scanner, Token } from './tokens';

/** A line, from its first token to its last, without any comment. */
export interface Line extends Span {
  /** `empty` has delimiters and nothing between them; `blank` has no tokens at all. */
  kind: 'blank' | 'empty' | 'rule' | 'numbers' | 'text';
  delimiter: Delimiter;
  /** Whether a bar opens the line. */
  bordered: boolean;
  hasNumbers: boolean;
  hasBrackets: boolean;
  /** Where the following line starts. */
  next: number;
}

const NOT_IN_A_RULE = /[^-\s|¦+:=_~*`—–\u2500-\u257f]/;
/** What makes a line a table's rule: `--`, `|-` or `══`. Lone dashes, as in `- -`, may be cells. */
const STROKE = /[-+:=_~*`—–]{2}|\|-|[\u2500-\u257f]{2}/;
const BAR = new RegExp(`[${BARS}]`);
/** More than enough of a line to tell a row from a header or a sentence. */
const SAMPLE_LENGTH = 1 << 18;
/** Digits, signs and what separates them, up to the end of a token. */
const PLAIN_CELLS = /[-\d,[\] ]*[,[\] ]/y;
/** How much text is read between two pauses. */
const CHARACTERS_PER_SLICE = 1 << 15;

/** The text that is being read, and what has been found in it so far. */
export class Source {
  readonly cells: Cells;
  readonly comments = new Spans();
  /** The horizontal lines of tables, such as `+---+---+`. */
  readonly rules = new Spans();
  /** The lines, and parts of lines, above and below the grid that are not comments or rules. */
  readonly prose = new Spans();
  /** The nearest lines of prose. */
  above?: Line;
  furtherAbove?: Line;
  below?: Line;
  private nextPause = CHARACTERS_PER_SLICE;
  private readonly withCommas: Scanner;
  private readonly withDecimalCommas: Scanner;

  constructor(readonly text: string) {
    this.cells = new Cells(text);
    this.withCommas = new Scanner(text, false, this.comments);
    this.withDecimalCommas = new Scanner(text, true, this.comments);
  }

  /** Whether a job that has read up to `offset` should yield now. */
  isPauseDue(offset: number): boolean {
    if (offset < this.nextPause) return false;
    this.nextPause = offset + CHARACTERS_PER_SLICE;
    return true;
  }

  /** The tokens from `offset`. Where commas do not separate the cells, they are decimal ones. */
  scan(offset: number, delimiter: Delimiter = ','): Scanner {
    return (delimiter === ',' ? this.withCommas : this.withDecimalCommas).seek(offset);
  }

  /** Tells what kind of line starts at `offset`. */
  lineAt(offset: number): Line {
    const { text } = this;
    const scanner = this.scan(offset);
    let token = scanner.next();
    const { start } = scanner;
    const bordered = token === Token.Bar;
    let end = start;
    let seen = 0;
    // Both are bit sets of `Token` kinds: `seen` for the line, `between` for what separates
    // numbers.
    let between = 0;
    let previous = Token.LineEnd;
    let afterNumber = false;
    let looseComma = false;
    for (; token !== Token.LineEnd; previous = token, token = scanner.next()) {
      seen |= 1 << token;
      end = scanner.end;
      if (token === Token.Comma) looseComma ||= !isAmidDigits(text, end - 1);
      if (token === Token.Number && afterNumber) {
        between |= 1 << (previous === Token.Number ? Token.Space : previous);
      }
      afterNumber = token === Token.Number || (afterNumber && token === Token.Tab);
      if (end - start < SAMPLE_LENGTH) continue;
      // A whole grid may be on one line. More of the same would not change what kind of line it is.
      end += matchAt(PLAIN_CELLS, text, end)?.trimEnd().length ?? 0;
      scanner.seek(end);
      afterNumber = false;
    }

    const has = (kind: Token) => (seen & (1 << kind)) !== 0;
    const spaced = (between & (1 << Token.Space)) !== 0;
    let delimiter: Delimiter = ' ';
    if (has(Token.Bar) && !spaced) delimiter = '|';
    else if (has(Token.Semicolon)) delimiter = ';';
    // In `2,0 1,0` white space separates the cells, so the commas are decimal ones.
    else if (has(Token.Comma) && (looseComma || between === 0)) delimiter = ',';
    else if (has(Token.Tab) && !spaced) delimiter = '\t';

    const hasBrackets = has(Token.Open) || has(Token.Close);
    const hasNumbers = has(Token.Number);
    let kind: Line['kind'] = seen === 0 ? 'blank' : 'empty';
    if (hasNumbers) kind = 'numbers';
    if (has(Token.Word) || hasBrackets) {
      const content = text.slice(start, end);
      kind = !NOT_IN_A_RULE.test(content) && STROKE.test(content) ? 'rule' : 'text';
    }
    if (kind === 'rule') this.rules.add(start, end);
    return { start, end, kind, delimiter, bordered, hasNumbers, hasBrackets, next: scanner.end };
  }

  *linesFrom(offset: number): Generator<Line> {
    while (offset < this.text.length) {
      const line = this.lineAt(offset);
      offset = line.next;
      yield line;
    }
  }

  /**
   * Where a cell is. Its end is found again here, which is cheaper than storing millions of ends.
   */
  cellAt(cell: number, delimiter?: Delimiter): Required<Piece> {
    const [start, value] = [this.cells.startOf(cell), this.cells.values[cell]];
    if (this.cells.isEmpty(cell)) {
      const at = start - Number(this.text.endsWith('""', start));
      return { start: 2 * at - start, end: start, inner: { start: at, end: at }, value };
    }
    const scanner = this.scan(start, delimiter);
    const inner = scanner.next() === Token.Number ? scanner.numeral : scanner.takeName(delimiter);
    return { start, end: scanner.end, inner: { start: inner.start, end: inner.end }, value };
  }

  /** Makes the error for a span of the text, or for the cell with that index. */
  error(cause: string, place: Span | number): GridSyntaxError {
    const span = typeof place === 'number' ? this.cellAt(place).inner : place;
    return new GridSyntaxError(cause, this.text, span);
  }
}

/** The start of a line that may be very long. */
export function limitToSample({ start, end }: Span): Span {
  return { start, end: Math.min(end, start + SAMPLE_LENGTH) };
}

/** What a line of words has between its delimiters, without spaces or a table's borders. */
export function splitFields(text: string, whole: Span, delimiter: Delimiter): Span[] {
  const line = limitToSample(whole);
  if (delimiter === ' ') return matchesIn(text, line, /\S+/g);
  let offset = line.start;
  const pieces = textOf(text, line).split(delimiter === '|' ? BAR : delimiter);
  const fields = pieces.map((piece) => {
    const start = offset + piece.length - piece.trimStart().length;
    offset += piece.length + 1;
    return { start, end: start + piece.trim().length };
  });
  const bordered = delimiter === '|' && pieces[0] === '';
  return bordered ? fields.slice(1, pieces.at(-1) === '' ? -1 : undefined) : fields;
}

/** The fields of a line as strings, without quotes: `"A", B` gives `A` and `B`. */
export function splitNames(text: string, line: Span, delimiter: Delimiter): string[] {
  return splitFields(text, line, delimiter).map((at) => textOf(text, at).replace(/^"(.*)"$/, '$1'));
}
