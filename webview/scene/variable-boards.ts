// A board for each grid that some variable holds, at one moment of a trace.
import { areaOf } from '../../src/engine/area';
import { valueAt } from '../../src/engine/explain';
import { differingCells, type FlatGrid } from '../../src/engine/grid';
import { counted, listed, signed } from '../../src/engine/humanize';
import type { Memory } from '../../src/trace/memory';
import type { Trace, Value } from '../../src/trace/trace';
import type { PaneScene } from './boards';
import { findOpenCalls } from './stack';

/** One list, with every name that it goes by. */
interface HeldGrid {
  value: Value;
  names: string[];
  /** The outermost call that holds it. */
  owner: string;
  grid: FlatGrid;
}

const MAX_NAMED_CHANGES = 3;

/** The boards, and a sentence for each on what the line did to it. */
export function variableBoards(trace: Trace, memory: Memory, moment: number) {
  const grids = findHeldGrids(trace, memory, moment);
  const panes: PaneScene[] = [];
  const changes: string[] = [];
  for (const held of grids) {
    const { names, grid, value } = held;
    const before = asFlatGrid(memory.gridAt(value, moment - 1));
    const changed = before ? differingCells(before, grid) : [];
    const active = changed.at(0);
    const selection = active ? { area: areaOf(active), active } : undefined;
    panes.push({
      heading: nameGrid(held, grids),
      remark: describeSharing(held, grids, memory, moment),
      board: { grid, differing: changed, selection },
    });
    if (!before || changed.length === 0) continue;
    const cells = changed.map((cell) => {
      const [from, to] = [before, grid].map((each) => signed(valueAt(each, cell)));
      return `${names[0]}[${cell.join('][')}] from ${from} to ${to}`;
    });
    const isShort = changed.length <= MAX_NAMED_CHANGES;
    changes.push(
      `It changed ${isShort ? listed(cells) : `${counted(changed.length, 'cell')} of ${names[0]}`}.`,
    );
  }
  if (panes.length === 0) panes.push({ board: 'No variable holds a grid here.' });
  return { panes, changes };
}

/**
 * A grid belongs to the outermost call that holds it, and the inner calls' grids come first. So
 * the boards keep their order when `overflow` passes `grid` to a helper.
 */
function findHeldGrids(trace: Trace, memory: Memory, moment: number): HeldGrid[] {
  const byValue = new Map<Value, HeldGrid>();
  const groups = findOpenCalls(trace, memory, moment)
    .open.reverse()
    .map(({ label, variables }) =>
      variables.flatMap(([name, value]) => {
        const known = byValue.get(value);
        if (known && !known.names.includes(name)) known.names.push(name);
        const grid = known ? undefined : asFlatGrid(memory.gridAt(value, moment));
        if (!grid) return [];
        const held = { value, names: [name], owner: label, grid };
        byValue.set(value, held);
        return [held];
      }),
    );
  return groups.reverse().flat();
}

/** "grid", or "grid (in overflow, call 2)" if another list goes by that name too. */
function nameGrid(held: HeldGrid, all: HeldGrid[]): string {
  const isAmbiguous = all.some(
    (other) => other !== held && other.names.some((name) => held.names.includes(name)),
  );
  return isAmbiguous ? `${listed(held.names)} (in ${held.owner})` : listed(held.names);
}

function describeSharing(held: HeldGrid, all: HeldGrid[], memory: Memory, moment: number): string {
  const remarks = held.names.length > 1 ? ['These names are the same list.'] : [];
  const rows = memory.rowsAt(held.value, moment) ?? [];
  const repeated = rows.find((row, index) => rows.indexOf(row) < index);
  if (repeated !== undefined) {
    const indexes = rows.flatMap((row, index) => (row === repeated ? [`${index}`] : []));
    remarks.push(
      `${indexes.length === rows.length ? 'All its rows' : `Rows ${listed(indexes)}`} are the same list.`,
    );
  }
  const sharer = all.find(
    (other) =>
      other !== held && memory.rowsAt(other.value, moment)?.some((row) => rows.includes(row)),
  );
  if (sharer) remarks.push(`It shares rows with ${sharer.names[0]}.`);
  return remarks.join(' ');
}

/** Unlike `flatten`, this keeps fractions, which are worth seeing. */
function asFlatGrid(rows: number[][] | undefined): FlatGrid | undefined {
  if (!rows) return undefined;
  return { rows: rows.length, columns: rows[0].length, values: Float64Array.from(rows.flat()) };
}
