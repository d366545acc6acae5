import {
  OverviewRulerLane,
  Range,
  type TextEditor,
  TextEditorRevealType,
  ThemeColor,
  Uri,
  ViewColumn,
  window,
} from 'vscode';
import type { Place } from '../../check';
import { sameUri } from '../workbench/files';

/** Shows a line of a solution, in a group other than the report's. */
export class SourceMarks {
  private readonly highlight = window.createTextEditorDecorationType({
    isWholeLine: true,
    backgroundColor: new ThemeColor('editor.stackFrameHighlightBackground'),
    outline: '1px solid',
    outlineColor: new ThemeColor('contrastActiveBorder'),
    overviewRulerColor: new ThemeColor('editorOverviewRuler.warningForeground'),
    overviewRulerLane: OverviewRulerLane.Full,
  });
  private marked: Place | undefined;
  private readonly listener = window.onDidChangeVisibleTextEditors(() => this.paint());

  constructor(private readonly reportColumn: () => ViewColumn | undefined) {}

  /** Puts the cursor there. */
  async goTo(place: Place): Promise<void> {
    const selection = lineRange(place.line);
    await window.showTextDocument(Uri.file(place.file), {
      viewColumn: this.chooseColumn(place),
      selection,
    });
  }

  /** Highlights it as a debugger would, and leaves the focus where it is. */
  async mark(place: Place | undefined): Promise<void> {
    this.marked = place;
    this.paint();
    if (!place || findEditor(place)) return;
    const viewColumn = this.chooseColumn(place);
    await window.showTextDocument(Uri.file(place.file), { viewColumn, preserveFocus: true });
  }

  dispose(): void {
    this.highlight.dispose();
    this.listener.dispose();
  }

  private paint(): void {
    const { marked } = this;
    const chosen = marked ? findEditor(marked) : undefined;
    for (const editor of window.visibleTextEditors) {
      editor.setDecorations(
        this.highlight,
        marked && editor === chosen ? [lineRange(marked.line)] : [],
      );
    }
    if (marked) {
      chosen?.revealRange(lineRange(marked.line), TextEditorRevealType.InCenterIfOutsideViewport);
    }
  }

  private chooseColumn(place: Place): ViewColumn {
    const elsewhere = this.reportColumn() === ViewColumn.One ? ViewColumn.Two : ViewColumn.One;
    return findEditor(place)?.viewColumn ?? elsewhere;
  }
}

/** The start of a line that is counted from 1. */
export function lineRange(line: number): Range {
  return new Range(line - 1, 0, line - 1, 0);
}

function findEditor({ file }: Place): TextEditor | undefined {
  return window.visibleTextEditors.find(({ document }) => sameUri(document.uri, Uri.file(file)));
}
