import { MAX_CELLS } from '../engine/grid';
import { grouped } from '../engine/humanize';
import { lineEnd, matchAt, nextLine, type Span, textOf } from './text';

export const MAX_TEXT_LENGTH = 32 * 1024 * 1024;

export const TOO_LONG = 'The text is past the limit of 32 MiB';
export const TOO_MANY_CELLS = `The grid is past the limit of ${grouped(MAX_CELLS)} cells (2048×2048)`;
export const VALUE_LIMIT = `the limit of ±${grouped(Number.MAX_SAFE_INTEGER)} (2^53 − 1)`;
export const SECOND_GRID = 'A second grid starts here. Keep one grid in a file';
export const CODE =
  'This is code that computes a grid. Write its numbers out, or paste what it prints';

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

/**
 * Explains why the word at `span` cannot stand where a number or a row should. It recognises code
 * (the `* 3` of `[[0] * 3]`) and cells that a printer left out (`...`).
 */
export function explainUnexpected(expected: 'number' | 'row', text: string, span: Span): string {
  const word = textOf(text, span);
  // Decoders put U+FFFD for such a byte, and UTF-16 taken for UTF-8 is full of NULs.
  if (word.includes('\ufffd') || word.includes('\0')) {
    return `${quote(text, span)} has a byte that is not UTF-8 text. Save the file as UTF-8`;
  }
  if (matchAt(/[*+][ \d[]|(\w+ )?for .{1,40} in |[a-z][\w.]*[[(]/y, text, span.start)) return CODE;
  return /^(\.\.+|…)$/.test(word)
    ? 'Cells were left out here when the grid was printed. Print all of them'
    : `${quote(text, span)} is not a ${expected}`;
}
