// Explains a step one cell at a time, in plain words. It works on unpacked grids.
import { type Cell, cellAt, cellName, type FlatGrid } from './grid';
import { capacity, forEachOverflow, neighbours, overflows } from './rule';
import { counted, listed, signed } from './humanize';

export function valueAt(grid: FlatGrid, [row, column]: Cell): number {
  return grid.values[row * grid.columns + column];
}

/** The overflowing neighbours of a cell, each of which gives it an item in the next step. */
export function givers(grid: FlatGrid, cell: Cell): Cell[] {
  return neighbours(grid, cell).filter((neighbour) => overflows(grid, ...neighbour));
}

/** The overflowing neighbours of a cell if they have both signs, and otherwise undefined. */
export function findContestingNeighbours(grid: FlatGrid, cell: Cell): Cell[] | undefined {
  const from = givers(grid, cell);
  const signs = new Set(from.map((giver) => Math.sign(valueAt(grid, giver))));
  return signs.size > 1 ? from : undefined;
}

/** Every cell that the next step would give both signs, in row order. */
export function contestedCells(grid: FlatGrid): Cell[] {
  const [POSITIVE, NEGATIVE] = [1, 2];
  const signsReceived = new Uint8Array(grid.values.length);
  forEachOverflow(grid, (index) => {
    const signBits = grid.values[index] > 0 ? POSITIVE : NEGATIVE;
    for (const [row, column] of neighbours(grid, cellAt(grid, index))) {
      signsReceived[row * grid.columns + column] |= signBits;
    }
  });
  const cells: Cell[] = [];
  signsReceived.forEach((signBits, index) => {
    if (signBits === POSITIVE + NEGATIVE) cells.push(cellAt(grid, index));
  });
  return cells;
}

/** "Cell (0, 0) overflows: 2 items, 2 neighbours" */
export function describeCell(grid: FlatGrid, cell: Cell): string {
  const items = counted(Math.abs(valueAt(grid, cell)), 'item');
  const around = counted(capacity(grid, ...cell), 'neighbour');
  return `Cell ${cellName(cell)}${overflows(grid, ...cell) ? ' overflows' : ''}: ${items}, ${around}`;
}

/** What the step after `before` does to a cell: "−5: had 2, gained 3 from …, and took their sign". */
export function explainStep(before: FlatGrid, cell: Cell): string {
  const contesting = findContestingNeighbours(before, cell);
  if (contesting) {
    const positive = contesting.filter((rival) => valueAt(before, rival) > 0).map(cellName);
    const negative = contesting.filter((rival) => valueAt(before, rival) < 0).map(cellName);
    // The comma keeps the sides apart where one of them has an "and" of its own.
    const comma = contesting.length > 2 ? ',' : '';
    return `undefined: ${listed(positive)} would make it positive${comma} and ${listed(negative)} negative`;
  }

  const had = valueAt(before, cell);
  const from = givers(before, cell);
  const emptied = overflows(before, ...cell);
  if (!emptied && from.length === 0) return `${signed(had)}: unchanged`;

  const kept = emptied ? 0 : Math.abs(had);
  const sign = from.length > 0 ? Math.sign(valueAt(before, from[0])) : 0;
  const events = [`had ${signed(had)}`];
  if (emptied) {
    const room = capacity(before, ...cell);
    const surplus = Math.abs(had) - room;
    events.push(`overflowed into ${counted(room, 'neighbour')}`);
    if (surplus > 0) events.push(`lost ${counted(surplus, 'surplus item')}`);
  }
  if (from.length > 0) {
    events.push(`gained ${from.length} from ${listed(from.map(cellName))}`);
    if (sign !== Math.sign(had)) events.push(`and took ${from.length > 1 ? 'their' : 'its'} sign`);
  }
  return `${signed(sign * (kept + from.length))}: ${events.join(', ')}`;
}
