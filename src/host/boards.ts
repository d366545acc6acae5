import {
  commands,
  type CustomTextEditorProvider,
  type TextDocument,
  Uri,
  ViewColumn,
  type WebviewPanel,
  window,
  workspace,
} from 'vscode';
import type { OpenGrids } from './open-grids';
import { BoardPanel } from './panel';
import { activeUri, BOARD_EDITOR, isBoard, tabsOf } from './tabs';

/** The custom editor, and the registry of its open panels. */
export class Boards implements CustomTextEditorProvider {
  private readonly panels = new Set<BoardPanel>();

  constructor(
    private readonly grids: OpenGrids,
    private readonly extensionUri: Uri,
  ) {}

  get active(): BoardPanel | undefined {
    return [...this.panels].find(({ view }) => view.active);
  }

  resolveCustomTextEditor(document: TextDocument, view: WebviewPanel): void {
    const assets = Uri.joinPath(this.extensionUri, 'dist', 'webview');
    const panel = new BoardPanel(this.grids.of(document), view, assets);
    this.panels.add(panel);
    view.onDidDispose(() => {
      this.panels.delete(panel);
      panel.dispose();
    });
  }

  /** Brings a file's board into view. A new one opens beside the file's text, if that is in front. */
  async show(uri: Uri, options: { beside?: boolean; focus?: boolean } = {}): Promise<BoardPanel> {
    const document = await workspace.openTextDocument(uri);
    const find = (): BoardPanel | undefined => {
      const panels = [...this.panels].filter(
        ({ grid, view }) => grid.document === document && view.visible,
      );
      return panels.find(({ view }) => view.active) ?? panels.at(0);
    };
    const textInFront =
      window.activeTextEditor?.document === document && activeUri()?.toString() === uri.toString();
    const { beside = textInFront, focus = !textInFront } = options;

    const visible = find();
    if (visible) {
      if (focus) visible.view.reveal();
      return visible;
    }
    const hidden = tabsOf(uri).find((tab) => isBoard(tab) && !(beside && tab.group.isActive));
    const viewColumn = hidden?.group.viewColumn ?? (beside ? ViewColumn.Beside : ViewColumn.Active);
    await commands.executeCommand('vscode.openWith', uri, BOARD_EDITOR, {
      viewColumn,
      preserveFocus: !focus,
      preview: false,
    });
    const panel = find() ?? [...this.panels].findLast(({ grid }) => grid.document === document);
    if (!panel) throw new Error('VS Code could not open the board.');
    return panel;
  }
}
