import { InvalidArgumentError, Option } from 'commander';
import { DEFAULT_MAX_STEPS, STOP_RULES } from '../engine/outcome';
import { grouped } from '../engine/words';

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

export function parseCount(text: string): number {
  const isCount = /^(\d+(e\d+)?|\d{1,3}([,_]\d{3})+)$/.test(text);
  const count = Number(text.replace(/[,_]/g, ''));
  if (isCount && Number.isSafeInteger(count)) return count;
  throw new InvalidArgumentError('Give a whole number from 0 up.');
}
