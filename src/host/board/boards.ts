import {
  type CustomTextEditorProvider,
  type TextDocument,
  type Uri,
  ViewColumn,
  type WebviewPanel,
  window,
  workspace,
} from 'vscode';
import type { OpenGrids } from '../document/open-grids';
import { reportingErrors } from '../workbench/errors';
import { sameUri } from '../workbench/files';
import { saveUntitled } from '../workbench/new-files';
import { activeUri, isBoard, openBoard, findTabs } from '../workbench/tabs';
import { BoardPanel } from './panel';
import type { UntitledBackup } from './untitled-backup';

/** The custom editor, and the registry of its open panels. */
export class Boards implements CustomTextEditorProvider {
  private readonly panels = new Set<BoardPanel>();

  constructor(
    private readonly grids: OpenGrids,
    private readonly backup: UntitledBackup,
    readonly assets: Uri,
  ) {}

  get active(): BoardPanel | undefined {
    return [...this.panels].find(({ page }) => page.view.active);
  }

  resolveCustomTextEditor(document: TextDocument, view: WebviewPanel): void {
    const panel = new BoardPanel(this.grids.getOrCreate(document), view, this.assets);
    this.panels.add(panel);
    void reportingErrors(() => this.backup.offerCopy(document));
    view.onDidDispose(() => {
      this.panels.delete(panel);
      panel.dispose();
    });
  }

  /**
   * Brings a document's board into view. If the document's text is the active editor, the board
   * opens beside it, and the text keeps the focus unless `focus` is set.
   * @returns Undefined if the text is untitled and the user cancels saving it.
   */
  async show(uri: Uri, focus = false): Promise<BoardPanel | undefined> {
    const beside = sameUri(window.activeTextEditor?.document.uri, uri) && sameUri(activeUri(), uri);
    const preserveFocus = beside && !focus;
    const open = this.findVisible(uri);
    if (open) {
      if (!preserveFocus) open.page.view.reveal();
      return open;
    }
    if (uri.scheme === 'untitled') {
      const file = await saveUntitled(await workspace.openTextDocument(uri));
      return file ? this.open(file, ViewColumn.Beside, preserveFocus) : undefined;
    }
    // A board behind another tab is reused, unless showing it would cover the text.
    const hidden = findTabs(uri).find((tab) => isBoard(tab) && !(beside && tab.group.isActive));
    const column = hidden?.group.viewColumn ?? (beside ? ViewColumn.Beside : ViewColumn.Active);
    return this.open(uri, column, preserveFocus);
  }

  private async open(
    uri: Uri,
    viewColumn: ViewColumn,
    preserveFocus: boolean,
  ): Promise<BoardPanel> {
    await openBoard(uri, { viewColumn, preserveFocus });
    const opened = this.findVisible(uri) ?? this.findPanels(uri).at(-1);
    if (!opened) throw new Error('VS Code could not open the board.');
    return opened;
  }

  private findVisible(uri: Uri): BoardPanel | undefined {
    const visible = this.findPanels(uri).filter(({ page }) => page.view.visible);
    return visible.find(({ page }) => page.view.active) ?? visible.at(0);
  }

  private findPanels(uri: Uri): BoardPanel[] {
    return [...this.panels].filter(({ grid }) => sameUri(grid.document.uri, uri));
  }
}
