import { type ExtensionContext, Uri, window } from 'vscode';
import { Boards } from './board/boards';
import { Rescue } from './board/rescue';
import { registerCommands } from './commands';
import { OpenGrids } from './document/open-grids';
import { reportProblems } from './language/problems';
import { registerTextEditorFeatures } from './language/text-editor';
import { BOARD_EDITOR } from './workbench/tabs';

export interface Editor {
  grids: OpenGrids;
  boards: Boards;
}

/** Everything that works wherever VS Code runs. */
export function startEditor(context: ExtensionContext): Editor {
  const grids = new OpenGrids();
  const rescue = new Rescue(grids);
  const boards = new Boards(grids, rescue, Uri.joinPath(context.extensionUri, 'dist', 'webview'));
  context.subscriptions.push(
    grids,
    rescue,
    window.registerCustomEditorProvider(BOARD_EDITOR, boards, {
      supportsMultipleEditorsPerDocument: true,
    }),
    registerCommands(grids, boards, context),
    reportProblems(grids),
    registerTextEditorFeatures(grids),
  );
  return { grids, boards };
}
