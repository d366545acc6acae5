import type { Command } from 'commander';
import { flatten } from '../engine/grid';
import { DEFAULT_STOP, type StopRule } from '../engine/outcome';
import { counted } from '../engine/humanize';
import { validateOutput, writeOutput } from './destination';
import { outputOption, seedOption, stopOption } from './options';
import { printMessage } from './output';

interface SuiteOptions {
  stop?: StopRule;
  seed: number;
  output: string;
}

export function addSuite(program: Command): void {
  program
    .command('suite')
    .description('write a test file for a1_partd.py that needs only Python')
    .addOption(stopOption(DEFAULT_STOP))
    .addOption(seedOption('another seed gives other grids').default(0))
    .addOption(outputOption())
    .addHelpText(
      'after',
      `
Examples:
  overflow-grid suite -o test_overflow.py
  overflow-grid suite --stop takeover --seed 2027 -o test_overflow.py`,
    )
    .action(writeSuite);
}

async function writeSuite({ stop = DEFAULT_STOP, seed, output }: SuiteOptions): Promise<void> {
  // Not loaded for other commands.
  const { chooseGrids } = await import('../check');
  const { OPENING, testFile, wholeRun } = await import('../export/unittest-file');
  await validateOutput(output, [], OPENING);
  const clips = chooseGrids(stop, seed).map((grid) => wholeRun(flatten(grid), stop));
  await writeOutput(output, testFile(stop, clips), []);
  printMessage(
    `Made tests on ${counted(clips.length, 'grid')}, from seed ${seed} (stop rule: ${stop})`,
  );
}
