import { type Command, InvalidArgumentError } from 'commander';
import type { Size } from '../engine/grid';
import { complete } from '../engine/job';
import { DEFAULT_STOP, type StopRule } from '../engine/outcome';
import { readSize } from '../format/size';
import { writeNewFile } from '../format/write';
import { validateOutput, writeOutput } from './destination';
import { CommandError } from './command-error';
import { outputOption, parseCount, seedOption, stopOption } from './options';
import { printMessage } from './output';

interface NewOptions {
  steps?: number;
  stop?: StopRule;
  seed?: number;
  output: string;
}

export function addNew(program: Command): void {
  program
    .command('new')
    .description('make a random grid of both signs, for an example or an exam')
    .argument('<size>', 'rows and columns, such as 4x5', parseSize)
    .option('--steps <count>', 'exactly how many steps its run takes', parseCount)
    .addOption(stopOption(DEFAULT_STOP))
    .addOption(seedOption('the same seed gives the same grid; without it, any'))
    .addOption(outputOption())
    .addHelpText(
      'after',
      `
Examples:
  overflow-grid new 4x5 --steps 3 -o question.grid
  overflow-grid new 5x6 --steps 8 --stop takeover --seed 2027`,
    )
    .action(makeGrid);
}

async function makeGrid(size: Size, options: NewOptions): Promise<void> {
  const { anySeed, describeGridSpec, generateGrid } = await import('../engine/generate'); // Not loaded for other commands.
  const { steps, stop = DEFAULT_STOP, seed = anySeed(), output } = options;
  await validateOutput(output, []);
  const spec = { size, steps, stop, seed };
  const grid = complete(generateGrid(spec));
  if (!grid) {
    throw new CommandError(`Found no ${describeGridSpec(spec)}. Try another size or fewer steps`);
  }
  await writeOutput(output, [writeNewFile(grid, stop)], []);
  printMessage(`Made a ${describeGridSpec(spec)}, from seed ${seed}`);
}

function parseSize(text: string): Size {
  const size = readSize(text);
  if (typeof size === 'string') throw new InvalidArgumentError(size);
  return size;
}
