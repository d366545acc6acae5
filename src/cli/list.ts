import type { Command } from 'commander';
import { describeCell } from '../engine/explain';
import type { FlatGrid } from '../engine/grid';
import { overflowingCells } from '../engine/rule';
import { counted } from '../engine/humanize';
import { describeInput, FILE_HELP, loadGrid } from './input';
import { jsonOption } from './options';
import { printPieces, showGrid, styled, printMessage } from './output';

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
  if (json) printMessage(describeInput(file, source));
  else await printPieces([`${describeInput(file, source)}\n\n`], showGrid(grid), ['\n']);
  await printPieces(json ? asJson(grid) : asText(grid));
}

function* asJson(grid: FlatGrid): Generator<string> {
  let count = 0;
  for (const [row, column] of overflowingCells(grid)) {
    yield `${count++ === 0 ? '{"cells":[' : ','}[${row},${column}]`;
  }
  yield count === 0 ? '{"cells":null}\n' : ']}\n';
}

function* asText(grid: FlatGrid): Generator<string> {
  let count = 0;
  for (const cell of overflowingCells(grid)) {
    count++;
    yield `${describeCell(grid, cell)}\n`;
  }
  const cells = count === 0 ? 'No cell' : counted(count, 'cell');
  yield `${styled('bold', `${cells} ${count > 1 ? 'overflow' : 'overflows'}`)}\n`;
}
