// Declares the `check` command and its options. Its work is in check-class.ts.
import type { Command } from 'commander';
import { DEFAULT_STOP } from '../engine/outcome';
import type { ClassOptions } from './check-class';
import { jsonOption, stopOption } from './options';

export function addCheck(program: Command): void {
  program
    .command('check')
    .description(
      'check Python solutions: what each gets wrong, on which grid, why and on which line',
    )
    .argument('<path...>', 'solution files, or folders or zips of submissions')
    .addOption(stopOption(DEFAULT_STOP))
    .addOption(jsonOption())
    .option('--grid <file>', 'check on this one grid only')
    .option('--csv <out>', 'also write the verdicts to this file, for a spreadsheet')
    .option('--report <folder>', 'also write a page for the class, and one for each student')
    .option('--python <program>', 'the interpreter; without it, the first Python 3.8+ found')
    .addHelpText(
      'after',
      `
Each solution runs in a sandbox: it cannot use your files, other programs or the network.

Examples:
  overflow-grid check a1_partd.py
  overflow-grid check a1_partd.py --grid failing.grid
  overflow-grid check submissions.zip --stop takeover --csv marks.csv --report feedback`,
    )
    .action(async (paths: string[], options: ClassOptions) => {
      const { checkClass } = await import('./check-class'); // Not loaded for other commands.
      await checkClass(paths, options);
    });
}
