import { ViewColumn, window } from 'vscode';
import { GridSyntaxError } from '../../format/error';
import type { OpenGrid } from '../document/open-grid';
import { toRange } from '../workbench/text-edits';

/** Opens the text beside the board, at the fault if it cannot be read. */
export async function openText({ document, reading }: OpenGrid): Promise<void> {
  const visible = window.visibleTextEditors.find((editor) => editor.document === document);
  await window.showTextDocument(document, {
    viewColumn: visible?.viewColumn ?? ViewColumn.Beside,
    selection: reading instanceof GridSyntaxError ? toRange(document, reading.span) : undefined,
  });
}
