import { type ExtensionContext, Uri, window } from 'vscode';
import { Boards } from './board/boards';
import { UntitledBackup } from './board/untitled-backup';
import { registerCommands } from './commands';
import { OpenGrids } from './document/open-grids';
import { reportProblems } from './language/problems';
import { registerTextEditorFeatures } from './language/text-editor';
import { BOARD_EDITOR } from './workbench/tabs';

export interface Editor {
  grids: OpenGrids;
  boards: Boards;
}

/** Registers the boards, the commands and the language features, which all work in a browser too. */
export function startEditor(context: ExtensionContext): Editor {
  const grids = new OpenGrids();
  const backup = new UntitledBackup(grids);
  const boards = new Boards(grids, backup, Uri.joinPath(context.extensionUri, 'dist', 'webview'));
  context.subscriptions.push(
    grids,
    backup,
    window.registerCustomEditorProvider(BOARD_EDITOR, boards, {
      supportsMultipleEditorsPerDocument: true,
    }),
    registerCommands(grids, boards, context),
    reportProblems(grids),
    registerTextEditorFeatures(grids),
  );
  return { grids, boards };
}
