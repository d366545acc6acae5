// The options that several commands share.
import { InvalidArgumentError, Option } from 'commander';
import { DEFAULT_MAX_STEPS, STOP_RULES } from '../engine/outcome';
import { grouped } from '../engine/humanize';
import { readCount } from '../export/range';

export function stopOption(fallback: string): Option {
  return new Option('--stop <rule>', `when a run ends; without it, ${fallback}`).choices(
    STOP_RULES,
  );
}

export function maxStepsOption(): Option {
  const help = `give up after this many steps (default: ${grouped(DEFAULT_MAX_STEPS)})`;
  return new Option('--max-steps <count>', help).argParser(parseCount);
}

export function jsonOption(): Option {
  return new Option('--json', 'print the result as JSON');
}

export function outputOption(): Option {
  return new Option('-o, --output <out>', 'the file to write, or - for standard output').default(
    '-',
  );
}

export function seedOption(help: string): Option {
  return new Option('--seed <number>', help).argParser((text) => {
    const seed = parseCount(text);
    if (seed < 2 ** 32) return seed;
    throw new InvalidArgumentError(`Give a whole number below ${grouped(2 ** 32)}.`);
  });
}

export function parseCount(text: string): number {
  const count = readCount(text);
  if (count !== undefined) return count;
  throw new InvalidArgumentError('Give a whole number from 0 up.');
}
