import type { GridSyntax } from '../syntax';
import { lineBreakOf, lineEnd, lineStart, type TextEdit, textOf } from '../text';
import { type Form, gridLines, stopLine } from '../write';

/**
 * Writes the grid in another form. Each comment stays by its row. Words that shared a line with
 * the grid, or named its columns, get lines of their own, which start with `prefix`.
 */
export function conversion(syntax: GridSyntax, target: Form, prefix: string): TextEdit {
  const { text, form, surroundings } = syntax;
  const { extent } = form;
  const start = lineStart(text, extent.start);
  const end = lineEnd(text, extent.end);
  const comments = [...surroundings.comments.within(start, end)];
  const lastComment = surroundings.comments.around(end)?.start ?? end;
  let taken = 0;
  const takeComments = (before: number) => {
    const from = taken;
    while (taken < comments.length && comments[taken].start < before) taken++;
    return comments.slice(from, taken).map((comment) => textOf(text, comment));
  };
  const ownLine = (words: string) => (words.trim() === '' ? [] : [prefix + words.trim()]);

  const header = form.kind === 'delimited' && form.header?.kind === 'names' && form.header;
  const lostStop = surroundings.stopLines.find(
    (line) =>
      extent.start <= line.start &&
      line.end <= extent.end &&
      !surroundings.comments.around(line.start),
  );
  const lines = [
    ...(lostStop ? [stopLine(lostStop.rule)] : []),
    ...ownLine(text.slice(start, extent.start)),
    ...ownLine(header ? header.names.map((name) => textOf(text, name)).join(' ') : ''),
  ];

  const { rows, rule } = gridLines(syntax.grid, target);
  rows.forEach((cells, row) => {
    const rowEnd = syntax.rowSpan(row).end;
    for (const comment of takeComments(rowEnd)) lines.push(comment);
    const next = row + 1 < rows.length ? syntax.rowSpan(row + 1).start : end;
    const upcoming = comments.at(taken)?.start ?? Infinity;
    const ownsComment = upcoming < next && lineStart(text, upcoming) <= rowEnd;
    if (rule) lines.push(rule);
    lines.push(ownsComment ? `${cells}  ${takeComments(upcoming + 1)[0]}` : cells);
  });
  if (rule) lines.push(rule);
  lines.push(...ownLine(text.slice(extent.end, lastComment).replace(/^[\s,;.]+/, '')));
  return { start, end, text: lines.concat(takeComments(end)).join(lineBreakOf(text)) };
}
