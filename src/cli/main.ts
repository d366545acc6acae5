#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { addCheck } from './check';
import { addExport } from './export';
import { BAD_INPUT, CommandError } from './command-error';
import { addList } from './list';
import { addNew } from './new';
import { handleOutputErrors, print, printMessage } from './output';
import { addRun } from './run';
import { addSuite } from './suite';

const program = new Command('overflow-grid')
  .description("Find a grid's overflowing cells, and follow the chain reaction.")
  .version(version)
  .exitOverride()
  .configureOutput({ writeOut: (text) => void print(text) })
  .showHelpAfterError('Add --help for usage and examples.')
  .addHelpText(
    'after',
    `
Examples:
  overflow-grid list board.grid
  overflow-grid run board.grid --frames
  overflow-grid export board.grid --to gif -o board.gif

Exit status: 0 done, 1 a checked solution did not pass, 2 bad input or usage.`,
  );

addList(program);
addRun(program);
addExport(program);
addNew(program);
addCheck(program);
addSuite(program);

handleOutputErrors();
program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? 0 : BAD_INPUT;
  } else if (error instanceof CommandError) {
    printMessage(error.message);
    process.exitCode = BAD_INPUT;
  } else {
    throw error;
  }
});
