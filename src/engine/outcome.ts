// The options of a run, the ways in which it can end, and the words for those.
import { type Cell, cellName } from './grid';
import { counted, grouped } from './humanize';

export const STOP_RULES = ['stable', 'takeover'] as const;

/** `stable` runs until nothing overflows; `takeover` also stops once one side holds every item. */
export type StopRule = (typeof STOP_RULES)[number];

export const DEFAULT_STOP: StopRule = 'stable';
export const DEFAULT_MAX_STEPS = 1_000_000;

export interface Options {
  stop?: StopRule;
  maxSteps?: number;
}

/** How a run ended, and under which stop rule. Its frames are numbered from 0 to `steps`. */
export type Outcome = { stop: StopRule; steps: number } & (
  | { outcome: 'stable' | 'takeover' | 'limit' }
  | { outcome: 'cycle'; start: number; period: number }
  | { outcome: 'contested'; cell: Cell }
);

/** A larger record may carry the options, as the result of `parseGrid` does. */
const EXPECTED_NAMES = ['stop', 'maxSteps', 'grid'];
const MEANT_AS_OPTION = /stop|rule|max|limit/i;

export function withDefaults(options: Options): Required<Options> {
  refuseUnknownOptions(options);
  const { stop = DEFAULT_STOP, maxSteps = DEFAULT_MAX_STEPS } = options;
  if (!STOP_RULES.includes(stop)) {
    throw new RangeError(`The stop rules are stable and takeover, not ${stop}`);
  }
  if (!Number.isSafeInteger(maxSteps) || maxSteps < 0) {
    throw new RangeError(`maxSteps must be a whole number from 0 up, not ${maxSteps}`);
  }
  return { stop, maxSteps };
}

/**
 * From JavaScript, `simulate(grid, 'takeover')` or `{ stopRule: 'takeover' }` would otherwise run
 * under the default rule. An unrelated key, as in `{ stop, title }`, is allowed beside a known one.
 */
function refuseUnknownOptions(options: unknown): void {
  if (Object.prototype.toString.call(options) !== '[object Object]') {
    throw new TypeError(
      `Options are an object such as { stop: 'takeover' }, not ${String(options)}`,
    );
  }
  const names = Object.keys(options as object);
  const others = names.filter((name) => !EXPECTED_NAMES.includes(name));
  const unknownName = others.find(
    (name) => others.length === names.length || MEANT_AS_OPTION.test(name),
  );
  if (unknownName) throw new TypeError(`The options are stop and maxSteps, not ${unknownName}`);
}

/** The outcome in plain words: "Stable after 2 steps (stop rule: stable)". */
export function describeOutcome(result: Outcome): string {
  return describeEnding(result, 'One side');
}

/** @param winner Who holds every item after a takeover, which only the run's last frame shows. */
export function describeEnding(result: Outcome, winner: string): string {
  return `${headline(result, winner)} (stop rule: ${result.stop})`;
}

function headline(result: Outcome, winner: string): string {
  const steps = counted(result.steps, 'step');
  switch (result.outcome) {
    case 'stable':
      return `Stable after ${steps}`;
    case 'takeover':
      return `${winner} holds every item after ${steps}`;
    case 'cycle':
      return `Never ends: repeats every ${counted(result.period, 'step')} from step ${grouped(result.start)}`;
    case 'contested':
      return `Step ${grouped(result.steps + 1)} is undefined: cell ${cellName(result.cell)} would get both signs`;
    case 'limit':
      return `Still overflowing at the limit of ${steps}`;
  }
}
