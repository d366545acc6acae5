import type { TextDocument } from 'vscode';
import { DEFAULT_STOP } from '../../engine/outcome';
import { GridSyntaxError } from '../../format/error';
import type { GridContent, UnreadableContent } from '../../protocol';
import type { Reading } from '../document/reading';

const EXCERPT_LENGTH = 40;

/** What a page needs of a parsed text: the grid, or else the fault and the text around it. */
export function makeContent(
  document: TextDocument,
  reading: Reading,
): GridContent | UnreadableContent {
  if (!(reading instanceof GridSyntaxError)) {
    return { grid: reading.grid, stop: reading.stop ?? DEFAULT_STOP };
  }
  const { message: cause, line, column, span, blank } = reading;
  const at = document.positionAt(span.start);
  const { text } = document.lineAt(at);
  const end = at.character + Math.min(span.end - span.start, EXCERPT_LENGTH);
  const excerpt: UnreadableContent['excerpt'] = [
    text.slice(Math.max(0, at.character - EXCERPT_LENGTH), at.character),
    text.slice(at.character, end),
    text.slice(end, end + EXCERPT_LENGTH),
  ];
  return { cause, line, column, excerpt, blank };
}
