import { commands, Disposable, Uri, workspace } from 'vscode';
import type { Cell } from '../../engine/grid';
import { BOARD_COMMANDS } from '../../protocol';
import type { Boards } from '../boards';
import { SHOW_CELL } from '../diagnostics';
import { reportingErrors } from '../errors';
import type { OpenGrid } from '../open-grid';
import type { OpenGrids } from '../open-grids';
import { activeUri, isBoard, tabsOf } from '../tabs';
import { LANGUAGE } from '../text';
import { exportGrid } from './export';
import { convertGrid } from './forms';
import { newGrid, newGridFromSelection, openExample } from './new-grid';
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

export function registerCommands(grids: OpenGrids, boards: Boards, extensionUri: Uri): Disposable {
  const onGrid = (action: (grid: OpenGrid) => unknown) => async (argument: unknown) =>
    action(await targetGrid(grids, argument));

  async function simulate(grid: OpenGrid): Promise<void> {
    const panel = await boards.show(grid.document.uri);
    panel.commitDraft();
    await panel.grid.edits.settled();
    void panel.grid.simulate('asked');
    panel.play();
  }

  async function showCell(uri: string, cell: Cell): Promise<void> {
    const panel = await boards.show(Uri.parse(uri), { focus: true });
    panel.send({ type: 'select', cell });
  }

  return Disposable.from(
    command('overflowGrid.simulate', onGrid(simulate)),
    command('overflowGrid.openText', onGrid(openText)),
    command(
      'overflowGrid.openBoard',
      onGrid(({ document }) => boards.show(document.uri)),
    ),
    command('overflowGrid.convert', onGrid(convertGrid)),
    command('overflowGrid.export', onGrid(exportGrid)),
    command('overflowGrid.newGrid', newGrid),
    command('overflowGrid.newGridFromSelection', newGridFromSelection),
    command('overflowGrid.openExample', () => openExample(extensionUri)),
    command(SHOW_CELL, showCell),
    ...BOARD_COMMANDS.map((name) =>
      command(`overflowGrid.${name}`, () =>
        boards.active?.send({ type: 'command', command: name }),
      ),
    ),
  );
}
