import { type ExtensionContext, window } from 'vscode';
import { Boards } from './boards';
import { registerCommands } from './commands';
import { registerLanguageFeatures } from './language';
import { OpenGrids } from './open-grids';
import { BOARD_EDITOR } from './tabs';
import { UntitledTexts } from './untitled';

export interface Editor {
  grids: OpenGrids;
  boards: Boards;
}

/** Everything that works wherever VS Code runs. */
export function startEditor({ subscriptions, extensionUri }: ExtensionContext): Editor {
  const grids = new OpenGrids();
  const untitled = new UntitledTexts();
  const boards = new Boards(grids, untitled, extensionUri);
  subscriptions.push(
    grids,
    untitled,
    window.registerCustomEditorProvider(BOARD_EDITOR, boards, {
      supportsMultipleEditorsPerDocument: true,
    }),
    registerCommands(grids, boards, extensionUri),
    registerLanguageFeatures(grids),
  );
  return { grids, boards };
}
