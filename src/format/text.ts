/** A stretch of text, in UTF-16 offsets. */
export interface Span {
  start: number;
  end: number;
}

export interface TextEdit extends Span {
  text: string;
}

const isLineBreak = (code: number) => code === 10 || code === 13;

export function lineStart(text: string, offset: number): number {
  while (offset > 0 && !isLineBreak(text.charCodeAt(offset - 1))) offset--;
  return offset;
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

export function lineBreakOf(text: string): string {
  return /\r\n?|\n/.exec(text)?.[0] ?? '\n';
}

export function textOf(text: string, { start, end }: Span): string {
  return text.slice(start, end);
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
export function minimize(text: string, edits: TextEdit[]): TextEdit[] {
  return edits
    .sort((a, b) => a.start - b.start || a.end - b.end)
    .map((edit) => trim(text, edit))
    .filter((edit) => edit.start < edit.end || edit.text !== '');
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
