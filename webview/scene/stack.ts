// The open calls at one moment of a trace, with their variables.
import type { Memory } from '../../src/trace/memory';
import { MAX_CALLS_WITH_VARIABLES, type Trace, type Value } from '../../src/trace/trace';

export interface StackScene {
  /** The innermost first. */
  calls: CallScene[];
  /** How many more calls lie under those. */
  deeper: number;
  printed: string;
}

export interface CallScene {
  name: string;
  /** Such as "returns 2" or "will return None". */
  progress: string;
  isCurrent: boolean;
  variables: VariableScene[];
}

export interface VariableScene {
  name: string;
  text: string;
  /** Another name for the very same object, such as `grid` or `grid[0]`. */
  sameAs?: string;
  /** The line that has just run gave it this value. */
  hasChanged: boolean;
}

/** A call on the stack, under a name that tells it from other calls of the same function. */
export interface OpenCall {
  call: number;
  label: string;
  variables: [name: string, value: Value][];
}

const MAX_PRINTED = 4000;
const MAX_TEXT = 120;

/** The innermost calls, whose variables were recorded, and how many more there are. */
export function findOpenCalls({ calls, moments }: Trace, memory: Memory, moment: number) {
  const stack: number[] = [];
  for (let call: number | null = moments[moment].call; call !== null; call = calls[call].caller) {
    stack.push(call);
  }
  const open = stack.slice(0, MAX_CALLS_WITH_VARIABLES).map((call, position): OpenCall => {
    const { name } = calls[call];
    const namesakes = stack.filter((other) => calls[other].name === name);
    const depth = stack.slice(position).filter((other) => calls[other].name === name).length;
    const label = namesakes.length > 1 ? `${name}, call ${depth}` : name;
    return { call, label, variables: memory.variablesAt(call, moment) };
  });
  return { open, deeper: stack.length - open.length };
}

export function stackScene(trace: Trace, memory: Memory, moment: number): StackScene {
  const { open, deeper } = findOpenCalls(trace, memory, moment);
  const calls = open.map((call, position) => ({
    name: call.label,
    progress: describeProgress(trace, memory, call.call, moment),
    isCurrent: position === 0,
    variables: call.variables.map(([name, value]): VariableScene => {
      const text = memory.textAt(value, moment);
      const before = memory.variableAt(call.call, name, moment - 1);
      const isNew = before === undefined || memory.textAt(before, moment - 1) !== text;
      return {
        name,
        text: text.length > MAX_TEXT ? `${text.slice(0, MAX_TEXT)}…` : text,
        sameAs: findOtherName(memory, moment, open.slice(position), name, value),
        hasChanged: isNew && moment > 0,
      };
    }),
  }));
  const printed = trace.moments
    .slice(0, moment + 1)
    .map((each) => each.printed ?? '')
    .join('');
  const isCut = printed.length > MAX_PRINTED;
  return {
    calls,
    deeper,
    printed: isCut ? `(Earlier output is not shown.)\n${printed.slice(-MAX_PRINTED)}` : printed,
  };
}

function describeProgress(
  { calls, moments, cutShort }: Trace,
  memory: Memory,
  call: number,
  now: number,
): string {
  const end = moments.findLastIndex((moment) => moment.call === call);
  const { kind, result = 'None' } = moments[end];
  if (calls[call].isGenerator) {
    return 'a generator';
  }
  if (kind === 'returns') {
    return `${end > now ? 'will return' : 'returns'} ${memory.textAt(result, end)}`;
  }
  if (kind === 'raises') return end > now ? 'will end with an error' : 'ends with an error';
  return cutShort ? 'has not returned when the trace ends' : 'never returns';
}

/** An earlier variable of the same call, or one of an outer call, that holds the same object. */
function findOtherName(
  memory: Memory,
  moment: number,
  calls: OpenCall[],
  name: string,
  value: Value,
) {
  if (typeof value !== 'number') return undefined;
  for (const [position, { label, variables }] of calls.entries()) {
    const where = position === 0 ? '' : ` in ${label}`;
    for (const [other, held] of variables) {
      if (position === 0 && other === name) break;
      if (held === value) return `${other}${where}`;
      const row = memory.rowsAt(held, moment)?.indexOf(value) ?? -1;
      if (row >= 0) return `${other}[${row}]${where}`;
    }
  }
  return undefined;
}
