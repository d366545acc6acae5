import { commands, Disposable, type ExtensionContext, Uri, workspace } from 'vscode';
import type { Cell } from '../../engine/grid';
import { BOARD_COMMANDS } from '../../protocol';
import type { Boards } from '../board/boards';
import { SHOW_CELL } from '../language/diagnostics';
import { reportingErrors } from '../workbench/errors';
import type { OpenGrid } from '../document/open-grid';
import type { OpenGrids } from '../document/open-grids';
import { activeUri, isBoard, findTabs } from '../workbench/tabs';
import { LANGUAGE } from '../workbench/text-edits';
import { openExample } from './examples';
import { exportGrid } from './export';
import { convertDocument } from './forms';
import { newGrid, newGridFromSelection } from './new-grid';
import { openText } from './open-text';

/** Registers a command whose errors are shown to the user. */
export function registerCommand(name: string, action: (...args: never[]) => unknown): Disposable {
  return commands.registerCommand(name, (...args: never[]) =>
    reportingErrors(() => action(...args)),
  );
}

/** The grid that a command is about: the one that a menu passed, or else the one in front. */
export async function findTargetGrid(grids: OpenGrids, argument: unknown): Promise<OpenGrid> {
  const uri = argument instanceof Uri ? argument : activeUri();
  if (uri) {
    const document = await workspace.openTextDocument(uri);
    const isGrid = document.languageId === LANGUAGE || findTabs(document.uri).some(isBoard);
    if (isGrid) return grids.getOrCreate(document);
  }
  throw new Error('Open a .grid file first.');
}

export function registerCommands(
  grids: OpenGrids,
  boards: Boards,
  context: ExtensionContext,
): Disposable {
  const onGrid = (action: (grid: OpenGrid) => unknown) => async (argument: unknown) =>
    action(await findTargetGrid(grids, argument));

  async function simulate(grid: OpenGrid): Promise<void> {
    const panel = await boards.show(grid.document.uri);
    await panel?.grid.simulate();
    panel?.page.send({ type: 'playFromStart' });
  }

  async function showCell(uri: string, cell: Cell, step: number): Promise<void> {
    const panel = await boards.show(Uri.parse(uri), true);
    panel?.page.send({ type: 'showCell', cell, step });
  }

  return Disposable.from(
    registerCommand('overflowGrid.simulate', onGrid(simulate)),
    registerCommand('overflowGrid.openText', onGrid(openText)),
    registerCommand(
      'overflowGrid.openBoard',
      onGrid(({ document }) => boards.show(document.uri)),
    ),
    registerCommand('overflowGrid.convert', onGrid(convertDocument)),
    registerCommand('overflowGrid.export', onGrid(exportGrid)),
    registerCommand('overflowGrid.newGrid', newGrid),
    registerCommand('overflowGrid.newGridFromSelection', newGridFromSelection),
    registerCommand('overflowGrid.openExample', () => openExample(context)),
    registerCommand(SHOW_CELL, showCell),
    ...BOARD_COMMANDS.map((name) =>
      registerCommand(`overflowGrid.${name}`, () =>
        boards.active?.page.send({ type: 'command', command: name }),
      ),
    ),
  );
}
