import type { Command } from 'commander';
import { describeCell } from '../engine/explain';
import { cellAt } from '../engine/grid';
import { overflowingIndices } from '../engine/rule';
import { counted } from '../engine/words';
import { describeInput, FILE_HELP, loadGrid } from './input';
import { jsonOption } from './options';
import { print, showGrid, styled, tell } from './output';

const LINES_TO_A_WRITE = 4096;

export function addList(program: Command): void {
  program
    .command('list')
    .description('list the cells that overflow')
    .argument('<file>', FILE_HELP)
    .addOption(jsonOption())
    .addHelpText(
      'after',
      `
Examples:
  overflow-grid list board.grid
  echo "[[2, 0], [0, 1]]" | overflow-grid list - --json`,
    )
    .action(list);
}

async function list(file: string, { json }: { json?: boolean }): Promise<void> {
  const source = await loadGrid(file);
  const { grid } = source;
  const found = overflowingIndices(grid);
  if (json) {
    tell(describeInput(file, source));
    const cells = found.length > 0 ? found.map((index) => cellAt(grid, index)) : null;
    return print(`${JSON.stringify({ cells })}\n`);
  }

  await print(`${describeInput(file, source)}\n\n${showGrid(grid)}\n`);
  for (let first = 0; first < found.length; first += LINES_TO_A_WRITE) {
    const batch = found.slice(first, first + LINES_TO_A_WRITE);
    await print(batch.map((index) => `${describeCell(grid, cellAt(grid, index))}\n`).join(''));
  }
  const count = found.length === 0 ? 'No cell' : counted(found.length, 'cell');
  await print(`${styled('bold', `${count} ${found.length > 1 ? 'overflow' : 'overflows'}`)}\n`);
}
