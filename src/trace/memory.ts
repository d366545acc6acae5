import type { Size } from '../engine/grid';
import type { HeapObject, Moment, Value } from './trace';

/** The values that one thing has had, each with the moment from which it held. */
type History<Held> = [moment: number, value: Held][];

/** Looks up what a variable or an object held at the end of any moment of a trace. */
export class Memory {
  private readonly variables = new Map<number, Map<string, History<Value | null>>>();
  private readonly objects = new Map<number, History<HeapObject>>();

  constructor(
    moments: readonly Moment[],
    private readonly size: Size,
  ) {
    moments.forEach(({ variables = [], objects = [] }, moment) => {
      for (const [call, name, value] of variables) {
        const ofCall = ensure(this.variables, call, () => new Map<string, History<Value | null>>());
        ensure(ofCall, name, () => []).push([moment, value]);
      }
      for (const [id, object] of objects) ensure(this.objects, id, () => []).push([moment, object]);
    });
  }

  /** A call's variables, in the order in which they appeared. */
  variablesAt(call: number, moment: number): [name: string, value: Value][] {
    return [...(this.variables.get(call) ?? [])].flatMap(([name, history]) => {
      const value = entryAt(history, moment)?.[1] ?? null;
      return value === null ? [] : [[name, value]];
    });
  }

  variableAt(call: number, name: string, moment: number): Value | undefined {
    return entryAt(this.variables.get(call)?.get(name), moment)?.[1] ?? undefined;
  }

  objectAt(value: Value | undefined, moment: number): HeapObject | undefined {
    return typeof value === 'number' ? entryAt(this.objects.get(value), moment)?.[1] : undefined;
  }

  /** The ids of a list's rows, even if it is not yet a whole grid. */
  rowsAt(value: Value | undefined, moment: number): number[] | undefined {
    const object = this.objectAt(value, moment);
    return object?.kind === 'rows' ? object.rows : undefined;
  }

  numbersAt(row: Value | undefined, moment: number): number[] | undefined {
    const object = this.objectAt(row, moment);
    return object?.kind === 'numbers' ? object.values : undefined;
  }

  /** Undefined unless the value is a grid of numbers, of the same size as the one passed in. */
  gridAt(value: Value | undefined, moment: number): number[][] | undefined {
    const object = this.objectAt(value, moment);
    const rows =
      object?.kind === 'array'
        ? object.values
        : this.rowsAt(value, moment)?.map((row) => this.numbersAt(row, moment) ?? []);
    const { size } = this;
    const fits = rows?.length === size.rows && rows.every((row) => row.length === size.columns);
    return fits ? rows : undefined;
  }

  /** The value as Python writes it. */
  textAt(value: Value, moment: number): string {
    const object = this.objectAt(value, moment);
    if (!object) return String(value);
    if (object.kind === 'array') return 'an array';
    if (object.kind !== 'rows') return object.text;
    return `[${object.rows.map((row) => this.textAt(row, moment)).join(', ')}]`;
  }
}

function ensure<Key, Item>(map: Map<Key, Item>, key: Key, make: () => Item): Item {
  const item = map.get(key) ?? make();
  map.set(key, item);
  return item;
}

/** The last entry from that moment or before, by bisection. */
function entryAt<Held>(
  history: History<Held> = [],
  moment: number,
): History<Held>[number] | undefined {
  let [low, high] = [0, history.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (history[middle][0] <= moment) low = middle + 1;
    else high = middle;
  }
  return low > 0 ? history[low - 1] : undefined;
}
