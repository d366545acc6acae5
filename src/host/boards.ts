import {
  commands,
  type CustomTextEditorProvider,
  type TextDocument,
  Uri,
  ViewColumn,
  type WebviewPanel,
  window,
} from 'vscode';
import { reportingErrors } from './errors';
import { sameUri } from './files';
import type { OpenGrids } from './open-grids';
import { BoardPanel } from './panel';
import { activeUri, BOARD_EDITOR, isBoard, tabsOf } from './tabs';
import type { UntitledTexts } from './untitled';

/** The custom editor, and the registry of its open panels. */
export class Boards implements CustomTextEditorProvider {
  private readonly panels = new Set<BoardPanel>();

  constructor(
    private readonly grids: OpenGrids,
    private readonly untitled: UntitledTexts,
    private readonly extensionUri: Uri,
  ) {}

  get active(): BoardPanel | undefined {
    return [...this.panels].find(({ view }) => view.active);
  }

  resolveCustomTextEditor(document: TextDocument, view: WebviewPanel): void {
    const assets = Uri.joinPath(this.extensionUri, 'dist', 'webview');
    const panel = new BoardPanel(this.grids.of(document), view, assets);
    this.panels.add(panel);
    void reportingErrors(() => this.untitled.restore(panel.grid));
    view.onDidDispose(() => {
      this.panels.delete(panel);
      panel.dispose();
    });
  }

  /** Brings a file's board into view. A new one opens beside the file's text, if that is in front. */
  async show(uri: Uri, options: { beside?: boolean; focus?: boolean } = {}): Promise<BoardPanel> {
    const isThis = (other?: Uri): boolean => sameUri(other, uri);
    const textInFront = isThis(window.activeTextEditor?.document.uri) && isThis(activeUri());
    const { beside = textInFront, focus = !textInFront } = options;
    const panels = (): BoardPanel[] =>
      [...this.panels].filter(({ grid }) => isThis(grid.document.uri));
    const inView = (): BoardPanel | undefined =>
      panels().find(({ view }) => view.active) ?? panels().find(({ view }) => view.visible);

    // Opening an untitled document's board again would empty the document, so it is only revealed.
    const open = inView() ?? (uri.scheme === 'untitled' ? panels().at(0) : undefined);
    if (open) {
      if (focus || !open.view.visible) open.view.reveal(undefined, !focus);
      return open;
    }
    const hidden = tabsOf(uri).find((tab) => isBoard(tab) && !(beside && tab.group.isActive));
    const viewColumn = hidden?.group.viewColumn ?? (beside ? ViewColumn.Beside : ViewColumn.Active);
    await commands.executeCommand('vscode.openWith', uri, BOARD_EDITOR, {
      viewColumn,
      preserveFocus: !focus,
      preview: false,
    });
    const opened = inView() ?? panels().at(-1);
    if (!opened) throw new Error('VS Code could not open the board.');
    return opened;
  }
}
