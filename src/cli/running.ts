import type { Command } from 'commander';
import type { Options, Outcome } from '../engine/outcome';
import { Run } from '../engine/run';
import { grouped } from '../engine/humanize';
import type { GridSyntax } from '../format/syntax';
import { FILE_HELP } from './input';
import { maxStepsOption, stopOption } from './options';
import { withProgress } from './progress';

/** Adds a command that runs the grid in a file. */
export function runningCommand(program: Command, name: string): Command {
  return program
    .command(name)
    .argument('<file>', FILE_HELP)
    .addOption(stopOption("the file's # stop: line, or else stable"))
    .addOption(maxStepsOption());
}

export function startRun({ grid, stop: fileRule }: GridSyntax, { stop, maxSteps }: Options): Run {
  return new Run(grid, { stop: stop ?? fileRule, maxSteps });
}

export function statusOf(run: Run): () => string {
  return () => `step ${grouped(run.reached)}`;
}

export function finish(run: Run): Promise<Outcome> {
  return withProgress(statusOf(run), async (breathe) => {
    for (;;) {
      const outcome = run.advance();
      if (outcome) return outcome;
      await breathe();
    }
  });
}
