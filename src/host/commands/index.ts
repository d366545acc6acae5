import { commands, Disposable, type ExtensionContext, Uri, workspace } from 'vscode';
import type { Cell } from '../../engine/grid';
import { BOARD_COMMANDS } from '../../protocol';
import type { Boards } from '../board/boards';
import { SHOW_CELL } from '../language/diagnostics';
import { reportingErrors } from '../workbench/errors';
import type { OpenGrid } from '../document/open-grid';
import type { OpenGrids } from '../document/open-grids';
import { activeUri, isBoard, tabsOf } from '../workbench/tabs';
import { LANGUAGE } from '../document/text';
import { openExample } from './examples';
import { exportGrid } from './export';
import { convertDocument } from './forms';
import { newGrid, newGridFromSelection } from './new-grid';
import { openText } from './open-text';

export function command(name: string, action: (...args: never[]) => unknown): Disposable {
  return commands.registerCommand(name, (...args: never[]) =>
    reportingErrors(() => action(...args)),
  );
}

/** The grid that a command is about: the one that a menu passed, or else the one in front. */
export async function targetGrid(grids: OpenGrids, argument: unknown): Promise<OpenGrid> {
  const uri = argument instanceof Uri ? argument : activeUri();
  const document = uri && (await workspace.openTextDocument(uri));
  if (!document || !(document.languageId === LANGUAGE || tabsOf(document.uri).some(isBoard))) {
    throw new Error('Open a .grid file first.');
  }
  return grids.of(document);
}

export function registerCommands(
  grids: OpenGrids,
  boards: Boards,
  context: ExtensionContext,
): Disposable {
  const onGrid = (action: (grid: OpenGrid) => unknown) => async (argument: unknown) =>
    action(await targetGrid(grids, argument));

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
    command('overflowGrid.simulate', onGrid(simulate)),
    command('overflowGrid.openText', onGrid(openText)),
    command(
      'overflowGrid.openBoard',
      onGrid(({ document }) => boards.show(document.uri)),
    ),
    command('overflowGrid.convert', onGrid(convertDocument)),
    command('overflowGrid.export', onGrid(exportGrid)),
    command('overflowGrid.newGrid', newGrid),
    command('overflowGrid.newGridFromSelection', newGridFromSelection),
    command('overflowGrid.openExample', () => openExample(context)),
    command(SHOW_CELL, showCell),
    ...BOARD_COMMANDS.map((name) =>
      command(`overflowGrid.${name}`, () =>
        boards.active?.page.send({ type: 'command', command: name }),
      ),
    ),
  );
}
