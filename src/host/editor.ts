import { type ExtensionContext, window } from 'vscode';
import { Boards } from './boards';
import { registerCommands } from './commands';
import { registerLanguageFeatures } from './language';
import { OpenGrids } from './open-grids';
import { BOARD_EDITOR } from './tabs';

export interface Editor {
  grids: OpenGrids;
  boards: Boards;
}

/** Everything that works wherever VS Code runs. */
export function startEditor({ subscriptions, extensionUri }: ExtensionContext): Editor {
  const grids = new OpenGrids();
  const boards = new Boards(grids, extensionUri);
  subscriptions.push(
    grids,
    window.registerCustomEditorProvider(BOARD_EDITOR, boards, {
      supportsMultipleEditorsPerDocument: true,
    }),
    registerCommands(grids, boards, extensionUri),
    registerLanguageFeatures(grids),
  );
  return { grids, boards };
}
