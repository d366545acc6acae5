import { frameOf } from './frame';
import { commentsIn } from './scanner';
import type { Sheet } from './sheet';
import { lineEnd, lineStart, type TextEdit, textOf } from './text';
import { type Form, gridLines } from './write';

const CODE_BEFORE = /^$|[=(]$|^\{|^>>>|^(In |Out)\[/;
const CODE_AFTER = /^$|^[)},;]/;

/** Writes the grid in another form. Each comment stays by its row. */
export function convert(sheet: Sheet, form: Form): TextEdit[] {
  const { text, source } = sheet;
  const frame = frameOf(sheet);
  const start = Math.max(lineStart(text, frame.start), text.startsWith('\ufeff') ? 1 : 0);
  const end = lineEnd(text, frame.end);
  const comments = commentsIn(text, { start, end }).reverse();
  const commentsBefore = (offset: number) => {
    const taken: string[] = [];
    for (; comments.length > 0 && comments[comments.length - 1].start < offset; comments.pop()) {
      taken.push(textOf(text, comments[comments.length - 1]));
    }
    return taken;
  };

  // Words that shared a line with the grid, or named its columns, get lines of their own.
  const before = text.slice(start, Math.max(start, frame.start)).trim();
  const after = text.slice(frame.end, sheet.lineAt(frame.end).end).trim();
  const names =
    source.shape.top === 0 ? frame.header?.fields.map((field) => field.text) : undefined;
  const lines = CODE_BEFORE.test(before) ? [] : [before];
  if (names?.some(Boolean)) lines.push(names.join(' ').trim());

  const { rows, rule } = gridLines(source.grid, form);
  let extent = sheet.extentOf(0);
  rows.forEach((cells, row) => {
    for (const comment of commentsBefore(extent.end)) lines.push(comment);
    const next = row + 1 < rows.length ? sheet.extentOf(row + 1) : undefined;
    const upcoming = comments.at(-1)?.start ?? Infinity;
    const ownsComment = upcoming < (next?.start ?? end) && lineStart(text, upcoming) <= extent.end;
    if (rule) lines.push(rule);
    lines.push(ownsComment ? `${cells}  ${commentsBefore(upcoming + 1)[0]}` : cells);
    extent = next ?? extent;
  });
  if (rule) lines.push(rule);
  if (!CODE_AFTER.test(after)) lines.push(after);
  return [{ start, end, text: lines.concat(commentsBefore(end)).join(sheet.lineBreak) }];
}
