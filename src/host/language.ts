import { Disposable, Hover, languages, MarkdownString, type TextEditor, window } from 'vscode';
import { explainStep } from '../engine/explain';
import { cellAt, cellName } from '../engine/grid';
import { capacity } from '../engine/rule';
import { formatEdits } from '../format/edit';
import { GridSyntaxError } from '../format/error';
import type { OpenGrids } from './open-grids';
import { editorEdits, LANGUAGE, rangeOf } from './text';

/** What the text editor offers on a grid: hovers, formatting, and dimming of what was skipped. */
export function registerLanguageFeatures(grids: OpenGrids): Disposable {
  return Disposable.from(
    languages.registerHoverProvider(LANGUAGE, {
      provideHover(document, position) {
        const reading = grids.find(document)?.reading;
        if (!reading || reading instanceof GridSyntaxError) return undefined;
        const index = reading.indexAt(document.offsetAt(position));
        if (index === undefined) return undefined;
        const { grid } = reading;
        const cell = cellAt(grid, index);
        const text = new MarkdownString(
          `**Cell ${cellName(cell)}**, capacity ${capacity(grid, ...cell)}\n\nNext value ${explainStep(grid, cell)}`,
        );
        return new Hover(text, rangeOf(document, reading.spanOf(index)));
      },
    }),
    languages.registerDocumentFormattingEditProvider(LANGUAGE, {
      provideDocumentFormattingEdits(document) {
        const { reading } = grids.of(document);
        return reading instanceof GridSyntaxError
          ? []
          : editorEdits(document, formatEdits(reading));
      },
    }),
    dimSkippedText(grids),
  );
}

function dimSkippedText(grids: OpenGrids): Disposable {
  const dimmed = window.createTextEditorDecorationType({ opacity: '0.45', fontStyle: 'italic' });
  const dim = (editor: TextEditor): void => {
    const { document } = editor;
    const reading = grids.find(document)?.reading;
    const skipped = !reading || reading instanceof GridSyntaxError ? [] : reading.skipped;
    editor.setDecorations(
      dimmed,
      skipped.map((span) => rangeOf(document, span)),
    );
  };
  const dimAll = (): void => window.visibleTextEditors.forEach(dim);
  dimAll();
  return Disposable.from(
    dimmed,
    grids.onDidRead(dimAll),
    window.onDidChangeVisibleTextEditors(dimAll),
  );
}
