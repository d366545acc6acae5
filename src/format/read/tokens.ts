// Splits text into tokens: numbers, words, delimiters, brackets and line ends.
import { type Numeral, readNumeral } from '../number';
import { lineEnd, matchAt, nextLine, type Span, type Spans } from '../text';

/** Every kind from `Space` on ends the word or number before it. */
export enum Token {
  Word,
  Number,
  Space,
  Tab,
  Comma,
  Semicolon,
  Bar,
  Open,
  Close,
  /** The end of a line or of the text, together with any comment before it. */
  LineEnd,
}

export const BARS = '|¦│┃║┆┊｜';

const ESCAPE = '\x1b';
export const COLOUR_CODE = new RegExp(`${ESCAPE}\\[[\\d;]{0,40}[mK]`, 'y');

/** A prompt of Python, IPython or Jupyter: `>>>`, `...`, `In [3]:`, `Out[3]:`. */
export const PROMPT = /[ \t]{0,40}(?:>>>|\.\.\.:?(?!\S)|(?:In |Out)?\[[\d *]{1,9}\]:)/y;
/** A row's number before it: `Row 0: `, `1. `. */
export const CAPTION =
  /(?:(?:(?:row|line|r) ?)?\d{1,7} ?[:.)]|(?:(?:row|line) )?\d{1,7}(?: ?(?:=|->?))?(?=[ \t]))[ \t]*/iy;

const KINDS = new Uint8Array(0x10000) as unknown as Token[];
for (const [kind, characters] of [
  [Token.Space, ' \f\x1a\xa0\u2002\u2003\u2007\u2009\u200b\u200e\u200f\u202f\u2060\u3000\ufeff'],
  [Token.Tab, '\t'],
  [Token.Comma, ','],
  [Token.Semicolon, ';'],
  [Token.Bar, BARS],
  [Token.Open, '[({'],
  [Token.Close, '])}'],
  [Token.LineEnd, `\r\n#${ESCAPE}`], // The last two only may be: a closer look decides.
] as const) {
  for (const character of characters) KINDS[character.charCodeAt(0)] = kind;
}

export function classifyCharacter(character: string): Token {
  return KINDS[character.charCodeAt(0)];
}

/** A hash that is plainly in a table's cell starts no comment: `| # | A |`, `#,A,B`. */
const HASH_IN_A_TABLE = /(?<=^ {0,40}\| {0,40})#|(?<=^\ufeff?)#[,;]\p{L}/muy;
/** A spreadsheet's error in quotes, such as `"#N/A"`. It is one word, and starts no comment. */
const QUOTED_ERROR = /"#[A-Z#][^\s"]{0,30}"/y;
/** What wraps the number in `**2**` and `np.int64(2)`. */
const NUMBER_OPENING = /\*\*|(np|numpy)\.(u?int|float)\d+\(/y;

/** A cursor over the tokens of a text. It allocates nothing, so a cell costs a few nanoseconds. */
export class Scanner implements Span {
  token = Token.LineEnd;
  start = 0;
  end = 0;
  /** The number itself, without the quotes or `np.int64(…)` that the token may include. */
  readonly numeral: Numeral = { start: 0, end: 0, value: NaN };

  constructor(
    readonly text: string,
    /** Whether `2,0` is one number. */
    private readonly decimalComma: boolean,
    /** Where to note the comments that are passed. */
    private readonly comments: Spans,
  ) {}

  get done(): boolean {
    return this.end >= this.text.length;
  }

  /** Makes the next token the first one from `offset`. */
  seek(offset: number): this {
    this.end = offset;
    return this;
  }

  next(): Token {
    const at = this.skipSpaces(this.end);
    const kind = this.kindAt(at);
    this.start = at;
    this.end = at + 1;
    if (kind === Token.LineEnd) return (this.token = this.scanLineEnd());
    return (this.token = kind === Token.Word ? this.scanOther() : kind);
  }

  /** Widens a word to the whole of a row's name, such as `Row 1`. */
  takeName(delimiter = ' '): Span {
    const { start } = this;
    let { end } = this;
    const stops = [classifyCharacter(delimiter), Token.LineEnd];
    while (delimiter !== ' ' && !stops.includes(this.next())) end = this.end;
    this.start = start;
    return this.seek(end);
  }

  private kindAt(at: number): Token {
    return at < this.text.length ? KINDS[this.text.charCodeAt(at)] : Token.LineEnd;
  }

  private scanLineEnd(): Token {
    const { text, start } = this;
    const first = text.charAt(start);
    if (first === ESCAPE || (first === '#' && matchAt(HASH_IN_A_TABLE, text, start))) {
      return this.scanWord();
    }
    const end = lineEnd(text, start);
    if (start < end) this.comments.add(start, end);
    this.end = nextLine(text, end);
    return Token.LineEnd;
  }

  private scanOther(): Token {
    const { text, start, numeral } = this;
    const first = text[start];
    if (first === '/' && text[start + 1] === '/') return this.scanLineEnd();
    const isQuoted = first === '"' || first === "'" || first === '`';
    let opening = isQuoted ? first : undefined;
    if (first === '*' || first === 'n') opening = matchAt(NUMBER_OPENING, text, start);
    let at = opening ? this.skipSpaces(start + opening.length) : start;
    if (!readNumeral(text, at, isQuoted || this.decimalComma, numeral)) {
      // A quoted empty cell is just an empty cell.
      const isEmptyCell =
        text.startsWith('""', start) && this.kindAt(this.skipSpaces(start + 2)) !== Token.Word;
      return isEmptyCell ? this.seek(start + 2).next() : this.scanWord();
    }
    at = numeral.end;
    if (opening) {
      const closing = first === 'n' ? ')' : opening;
      at = this.skipSpaces(at);
      if (!text.startsWith(closing, at)) return this.scanWord();
      at += closing.length;
    }
    if (this.kindAt(at) === Token.Word) return this.scanWord();
    this.end = at;
    return Token.Number;
  }

  private scanWord(): Token {
    let at = this.start + (matchAt(QUOTED_ERROR, this.text, this.start)?.length ?? 1);
    while (this.kindAt(at) === Token.Word) at++;
    this.end = at;
    return Token.Word;
  }

  /** In a terminal's log, colour codes are as good as spaces. */
  private skipSpaces(at: number): number {
    const { text } = this;
    for (let kind: Token; ;) {
      while ((kind = this.kindAt(at)) === Token.Space) at++;
      if (kind !== Token.LineEnd || text[at] !== ESCAPE) return at;
      const code = matchAt(COLOUR_CODE, text, at);
      if (!code) return at;
      at += code.length;
    }
  }
}
