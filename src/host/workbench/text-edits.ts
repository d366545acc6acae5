// Converts spans and edits, which count offsets in the text, to VS Code's, and applies them.
import { Range, type TextDocument, TextEdit as EditorEdit, workspace, WorkspaceEdit } from 'vscode';
import { applyEdits, type TextEdit } from '../../format/edit';
import type { Span } from '../../format/text';

export const LANGUAGE = 'overflow-grid';

/** VS Code takes longer over more edits than this than over one that covers them all. */
const MAX_SEPARATE_EDITS = 2500;
/** VS Code would spend up to a second making an edit smaller, unless the edit has a label. */
const LABEL = { label: 'Grid', needsConfirmation: false };

export function toRange(document: TextDocument, { start, end }: Span): Range {
  return new Range(document.positionAt(start), document.positionAt(end));
}

export function toEditorEdits(document: TextDocument, edits: TextEdit[]): EditorEdit[] {
  const few = edits.length > MAX_SEPARATE_EDITS ? [mergeEdits(document.getText(), edits)] : edits;
  return few.map((edit) => new EditorEdit(toRange(document, edit), edit.text));
}

/** Makes the edits as one step of undo. False if the document changed in the meantime. */
export async function applyTextEdits(document: TextDocument, edits: TextEdit[]): Promise<boolean> {
  const edit = new WorkspaceEdit();
  for (const { range, newText } of toEditorEdits(document, edits)) {
    edit.replace(document.uri, range, newText, LABEL);
  }
  return workspace.applyEdit(edit);
}

function mergeEdits(text: string, edits: TextEdit[]): TextEdit {
  const { start } = edits[0];
  const { end } = edits[edits.length - 1];
  return { start, end, text: applyEdits(text.slice(0, end), edits).slice(start) };
}
