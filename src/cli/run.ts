import type { Command } from 'commander';
import type { FlatGrid } from '../engine/grid';
import type { Options } from '../engine/outcome';
import type { Run } from '../engine/run';
import { stepTitle } from '../export/clip';
import { jsonPieces } from '../format/write';
import { describeInput, loadGrid } from './input';
import { jsonOption } from './options';
import { print, printPieces, showGrid, styled, printMessage } from './output';
import { type Pause, withProgress } from './progress';
import { runToEnd, addGridCommand, startRun, makeStatus } from './run-helpers';

interface RunOptions extends Options {
  frames?: boolean;
  json?: boolean;
}

type PrintFrame = (step: number, grid: FlatGrid) => Promise<void>;

export function addRun(program: Command): void {
  addGridCommand(program, 'run')
    .description('follow the chain reaction to its outcome')
    .option('--frames', 'print every generated grid, not just the last')
    .addOption(jsonOption())
    .addHelpText(
      'after',
      `
Examples:
  overflow-grid run board.grid
  overflow-grid run board.grid --stop takeover --frames
  overflow-grid run board.grid --max-steps 5000000 --json`,
    )
    .action(async (file: string, options: RunOptions) => {
      const source = await loadGrid(file);
      const run = startRun(source, options);
      if (options.json) {
        printMessage(describeInput(file, source));
        await printJson(run, options);
      } else {
        await print(`${describeInput(file, source)}\n\n`);
        await printText(run, options);
      }
    });
}

async function printText(run: Run, { frames }: RunOptions): Promise<void> {
  const printFrame: PrintFrame = (step, grid) =>
    printPieces([`${stepTitle(step)}\n`], showGrid(grid), ['\n']);
  if (frames) {
    await printFrame(0, run.start);
    await streamFrames(run, printFrame);
  }
  const outcome = await runToEnd(run);
  if (!frames) await printFrame(outcome.steps, run.frame(outcome.steps));
  await print(`${styled('bold', run.summary)}\n`);
}

/** The frames come first, since the outcome is not known until they are all out. */
async function printJson(run: Run, { frames }: RunOptions): Promise<void> {
  if (frames) {
    await print('{"frames":[');
    await streamFrames(run, (step, grid) =>
      printPieces([step > 1 ? ',\n' : '\n'], jsonPieces(grid)),
    );
  }
  const outcome = await runToEnd(run);
  const fields = JSON.stringify(outcome).slice(1, -1);
  const last = jsonPieces(run.frame(outcome.steps));
  await printPieces([`${frames ? '],\n' : '{'}${fields},"last":`], last, ['}\n']);
}

function streamFrames(run: Run, printFrame: PrintFrame): Promise<void> {
  const work = async (pause: Pause) => {
    let step = 1;
    while (!run.outcome || step <= run.outcome.steps) {
      // The engine may step past the end of a run before it finds the cycle, so a frame is printed
      // only once it is certain to belong to the run.
      if (step <= run.certain) {
        await printFrame(step, run.frame(step));
        step++;
      } else {
        run.advance();
      }
      await pause();
    }
  };
  // On a terminal, the frames themselves are the progress.
  return withProgress(makeStatus(run), work, !process.stdout.isTTY);
}
