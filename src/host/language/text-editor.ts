import { Disposable, Hover, languages, MarkdownString, type TextEditor, window } from 'vscode';
import { explainStep } from '../../engine/explain';
import { cellAt, cellName } from '../../engine/grid';
import { cancellable } from '../../engine/job';
import { capacity } from '../../engine/rule';
import { alignGrid } from '../../format/edit';
import { GridSyntaxError } from '../../format/error';
import type { OpenGrids } from '../document/open-grids';
import type { Reading } from '../document/reading';
import { inSlices } from '../document/time-slices';
import { toEditorEdits, LANGUAGE, toRange } from '../workbench/text-edits';

/** What the text editor offers on a grid: hovers, formatting, and dimming of what was skipped. */
export function registerTextEditorFeatures(grids: OpenGrids): Disposable {
  return Disposable.from(
    languages.registerHoverProvider(LANGUAGE, {
      async provideHover(document, position) {
        const reading = (await grids.find(document)?.text.read())?.reading;
        if (!reading || reading instanceof GridSyntaxError) return undefined;
        const index = reading.indexAt(document.offsetAt(position));
        if (index === undefined) return undefined;
        const { grid } = reading;
        const cell = cellAt(grid, index);
        const text = new MarkdownString(
          `**Cell ${cellName(cell)}**, capacity ${capacity(grid, ...cell)}\n\nNext value ${explainStep(grid, cell)}`,
        );
        return new Hover(text, toRange(document, reading.spanOf(index)));
      },
    }),
    languages.registerDocumentFormattingEditProvider(LANGUAGE, {
      async provideDocumentFormattingEdits(document) {
        const { reading } = await grids.getOrCreate(document).text.read();
        if (reading instanceof GridSyntaxError) return [];
        const { version } = document;
        const aligned = await inSlices(
          cancellable(() => document.version !== version, alignGrid(reading)),
        );
        return toEditorEdits(document, aligned?.edits ?? []);
      },
    }),
    dimSkippedText(grids),
  );
}

function dimSkippedText(grids: OpenGrids): Disposable {
  const dimmed = window.createTextEditorDecorationType({ opacity: '0.45', fontStyle: 'italic' });
  const shown = new WeakMap<TextEditor, Reading | undefined>();
  const dim = (editor: TextEditor): void => {
    const { document } = editor;
    const grid = grids.find(document);
    if (grid && !grid.text.isRead) return;
    const reading = grid?.reading;
    if (reading === shown.get(editor)) return;
    shown.set(editor, reading);
    const skipped = !reading || reading instanceof GridSyntaxError ? [] : reading.skipped;
    editor.setDecorations(
      dimmed,
      skipped.map((span) => toRange(document, span)),
    );
  };
  return Disposable.from(
    dimmed,
    grids.onDidChange(() => window.visibleTextEditors.forEach(dim)),
    window.onDidChangeVisibleTextEditors((editors) => editors.forEach(dim)),
  );
}
