// Spans, lines and edits of plain text. Nothing here knows about grids.
import { mapAsJob, type Job } from '../engine/job';

/** A stretch of text, in UTF-16 offsets. */
export interface Span {
  start: number;
  end: number;
}

export interface TextEdit extends Span {
  text: string;
}

/** Spans in the order of the text. A file may have millions, so they are not kept as objects. */
export class Spans {
  length = 0;
  private bounds = new Int32Array(16);

  /** Does nothing for a span that is not after the last, so text may be looked at twice. */
  add(start: number, end: number): void {
    const at = 2 * this.length;
    if (at > 0 && start <= this.bounds[at - 2]) return;
    if (at === this.bounds.length) {
      const bounds = new Int32Array(2 * at);
      bounds.set(this.bounds);
      this.bounds = bounds;
    }
    this.bounds[at] = start;
    this.bounds[at + 1] = end;
    this.length++;
  }

  at(index: number): Span {
    return { start: this.bounds[2 * index], end: this.bounds[2 * index + 1] };
  }

  /** The spans that start from `start` on and before `end`. */
  within(start: number, end = Infinity): Span[] {
    const first = this.countBefore(start);
    return Array.from({ length: this.countBefore(end) - first }, (_, at) => this.at(first + at));
  }

  /** The span that has the character at `offset`, if one does. */
  findContaining(offset: number): Span | undefined {
    const index = this.countBefore(offset + 1) - 1;
    return index >= 0 && offset < this.at(index).end ? this.at(index) : undefined;
  }

  countBefore(offset: number): number {
    return countWhile(this.length, (index) => this.bounds[2 * index] < offset);
  }
}

export function indicesBelow(count: number): Iterable<number> {
  return Array(count).keys();
}

/** Binary search: how many indices pass a test that, once failed, is failed by all later ones. */
export function countWhile(length: number, test: (index: number) => boolean): number {
  let low = 0;
  for (let high = length; low < high;) {
    const middle = (low + high) >>> 1;
    if (test(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

const isLineBreak = (code: number) => code === 10 || code === 13;

/** A byte-order mark is no part of the first line. */
export function lineStart(text: string, offset: number): number {
  while (offset > 0 && !isLineBreak(text.charCodeAt(offset - 1))) offset--;
  return offset === 0 && text.startsWith('\ufeff') ? 1 : offset;
}

export function lineEnd(text: string, offset: number): number {
  while (offset < text.length && !isLineBreak(text.charCodeAt(offset))) offset++;
  return offset;
}

/** Where the line after the one at `offset` starts. */
export function nextLine(text: string, offset: number): number {
  const end = lineEnd(text, offset);
  return Math.min(text.length, end + (text.startsWith('\r\n', end) ? 2 : 1));
}

export function columnOf(text: string, offset: number): number {
  return offset - lineStart(text, offset);
}

export function detectLineBreak(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}

export function textOf(text: string, { start, end }: Span): string {
  return text.slice(start, end);
}

/** What a sticky pattern matches at `offset`. */
export function matchAt(pattern: RegExp, text: string, offset: number): string | undefined {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.[0];
}

export function matchesIn(text: string, span: Span, pattern: RegExp): Span[] {
  return Array.from(textOf(text, span).matchAll(pattern), ({ 0: match, index }) => ({
    start: span.start + index,
    end: span.start + index + match.length,
  }));
}

/** Applies edits that are sorted and do not overlap. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = '';
  let done = 0;
  for (const edit of edits) {
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}

/** The same change as `edits`, sorted, and without the text that would only replace itself. */
export function* minimize(text: string, edits: TextEdit[]): Job<TextEdit[]> {
  edits.sort((a, b) => a.start - b.start || a.end - b.end);
  const trimmed = yield* mapAsJob(edits, (edit) => trim(text, edit));
  return trimmed.filter((edit) => edit.start < edit.end || edit.text !== '');
}

function trim(text: string, { start, end, text: fresh }: TextEdit): TextEdit {
  const most = Math.min(end - start, fresh.length);
  // Editors cannot place an edit inside a CRLF or a surrogate pair.
  const splits = (at: number) =>
    text.startsWith('\r\n', at - 1) || (text.codePointAt(at - 1) ?? 0) > 0xffff;
  let head = 0;
  while (head < most && text[start + head] === fresh[head]) head++;
  if (head > 0 && splits(start + head)) head--;
  let tail = 0;
  while (head + tail < most && text[end - 1 - tail] === fresh[fresh.length - 1 - tail]) tail++;
  if (tail > 0 && splits(end - tail)) tail--;
  return { start: start + head, end: end - tail, text: fresh.slice(head, fresh.length - tail) };
}
