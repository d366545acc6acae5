// What the `run` and `export` commands share: their options, and running a grid with progress.
import type { Command } from 'commander';
import type { Options, Outcome } from '../engine/outcome';
import { Run } from '../engine/run';
import { grouped } from '../engine/humanize';
import type { GridSyntax } from '../format/syntax';
import { FILE_HELP } from './input';
import { maxStepsOption, stopOption } from './options';
import { withProgress } from './progress';

/** Adds a command that runs the grid in a file. */
export function addGridCommand(program: Command, name: string): Command {
  return program
    .command(name)
    .argument('<file>', FILE_HELP)
    .addOption(stopOption("the file's # stop: line, or else stable"))
    .addOption(maxStepsOption());
}

export function startRun({ grid, stop: fileRule }: GridSyntax, { stop, maxSteps }: Options): Run {
  return new Run(grid, { stop: stop ?? fileRule, maxSteps });
}

export function makeStatus(run: Run): () => string {
  return () => `step ${grouped(run.reached)}`;
}

export function runToEnd(run: Run): Promise<Outcome> {
  return withProgress(makeStatus(run), async (pause) => {
    for (;;) {
      const outcome = run.advance();
      if (outcome) return outcome;
      await pause();
    }
  });
}
