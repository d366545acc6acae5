import { lineEnd, nextLine, type Span } from './text';

/** Text that does not hold exactly one grid. The message is the cause alone. */
export class GridSyntaxError extends Error {
  override readonly name = 'GridSyntaxError';
  /** Counted from 1. */
  readonly line: number;
  /** Counted from 1, in UTF-16 code units. */
  readonly column: number;
  readonly span: Span;

  constructor(
    message: string,
    text: string,
    { start, end }: Span,
    /** Whether the text holds only white space and comments. */
    readonly blank = false,
  ) {
    super(message);
    let line = 1;
    let first = 0;
    for (let last = lineEnd(text, 0); last < start; last = lineEnd(text, first)) {
      first = nextLine(text, last);
      line++;
    }
    this.line = line;
    this.column = Math.max(start - first, 0) + 1;
    this.span = { start, end };
  }
}

const LONGEST_QUOTE = 24;

/** The user's text for a message: short, and with nothing that a terminal would act on. */
export function quote(text: string, { start, end }: Span): string {
  const shown = text
    .slice(start, Math.min(end, start + LONGEST_QUOTE))
    .replace(/\p{C}/gu, '\ufffd');
  return `"${shown}${end - start > LONGEST_QUOTE ? '…' : ''}"`;
}

/** Explains why the word at `span` cannot stand where a number or a row should. */
export function whyNot(expected: 'number' | 'row', text: string, span: Span): string {
  return /^(\.\.+|…)$/.test(text.slice(span.start, span.end))
    ? 'Cells were left out here when the grid was printed. Print all of them'
    : `${quote(text, span)} is not a ${expected}`;
}

export const CODE =
  'This is code that computes a grid. Write its numbers out, or paste what it prints';
