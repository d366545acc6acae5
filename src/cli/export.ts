import { type Command, InvalidArgumentError, Option } from 'commander';
import type { Options } from '../engine/outcome';
import type { Run } from '../engine/run';
import { counted } from '../engine/humanize';
import type { Chunk } from '../export/chunks';
import type { StepRange } from '../export/clip';
import { ExportError, RangeNeededError } from '../export/error';
import { EXPORT_FORMATS, type ExportFormat } from '../export/formats';
import { readRange } from '../export/range';
import { isStandardOutput, writeOutput } from './destination';
import { CommandError } from './command-error';
import { describeInput, loadGrid, displayName } from './input';
import { outputOption } from './options';
import { printMessage } from './output';
import { type Pause, withProgress } from './progress';
import { runToEnd, addGridCommand, startRun } from './run-helpers';

interface ExportOptions extends Options {
  to: ExportFormat;
  output: string;
  steps?: StepRange;
  module?: string;
}

export function addExport(program: Command): void {
  const formats = Object.keys(EXPORT_FORMATS);
  addGridCommand(program, 'export')
    .description('save the run as tables, JSON, a picture, an animation or a Python test')
    .addOption(new Option('--to <format>', 'what to make').choices(formats).makeOptionMandatory())
    .addOption(outputOption())
    .option('--steps <from-to>', 'only these steps, where 0 is the starting grid', parseRange)
    .option(
      '--module <name>',
      'the solution that a unittest tests; without it, a1_partd',
      parseModule,
    )
    .addHelpText(
      'after',
      `
Examples:
  overflow-grid export board.grid --to text -o answers.txt
  overflow-grid export board.grid --to gif --steps 0-200 -o board.gif
  overflow-grid export board.grid --to unittest -o test_board.py`,
    )
    .action(exportFile);
}

async function exportFile(file: string, options: ExportOptions): Promise<void> {
  const { to, output } = options;
  if (output === '-' && to === 'gif' && process.stdout.isTTY) {
    throw new CommandError('A terminal cannot show a GIF. Name a file for it with -o');
  }
  if (options.module !== undefined && to !== 'unittest') {
    throw new CommandError('--module goes only with --to unittest');
  }
  const source = await loadGrid(file);
  printMessage(describeInput(file, source));
  const run = startRun(source, options);
  await runToEnd(run);
  await save(await prepareExport(file, run, options), output, file);
  if (output !== '-') printMessage(`Wrote ${output}. ${run.summary}`);
}

async function save(chunks: Iterable<Chunk>, output: string, input: string): Promise<void> {
  let size = 0;
  async function* counting(pause: Pause): AsyncGenerator<Chunk> {
    for (const chunk of chunks) {
      yield chunk;
      size += Buffer.byteLength(chunk);
      await pause();
    }
  }
  const fillsTerminal = process.stdout.isTTY && isStandardOutput(output);
  await withProgress(
    () => `${counted(size, 'byte')} of the export`,
    (pause) => writeOutput(output, counting(pause), [input]),
    !fillsTerminal,
  );
}

async function prepareExport(
  file: string,
  run: Run,
  { to, steps, module }: ExportOptions,
): Promise<Iterable<Chunk>> {
  const { exportRun } = await import('../export/export'); // Not loaded for other commands.
  try {
    return exportRun(run, to, { range: steps, module });
  } catch (error) {
    if (!(error instanceof ExportError)) throw error;
    const from = steps?.from ?? 0;
    const advice =
      error instanceof RangeNeededError
        ? `. Choose a range, such as --steps ${from}-${from + error.mostFrames - 1}`
        : '';
    throw new CommandError(`${displayName(file)}: ${error.message}${advice}`);
  }
}

function parseRange(text: string): StepRange {
  const range = readRange(text);
  if (range) return range;
  throw new InvalidArgumentError('Give the first and last step, such as 0-20.');
}

function parseModule(text: string): string {
  const name = text.replace(/\.py$/, '');
  if (/^[^/\\]+$/.test(name)) return name;
  throw new InvalidArgumentError("Give the name of the solution's file, without its folder.");
}
