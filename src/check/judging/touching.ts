// Tells a fault of touching cells from a wrong step, which is wrong where cells touch as well.
import type { Cell } from '../../engine/grid';
import { capacity } from '../../engine/rule';
import { type Fault, findFailures } from './fault';
import type { Observations } from './observations';
import type { Position } from './position';

/**
 * Makes a test of whether a fault of `touching` is more than the faults of `step` again.
 *
 * A step does two things to a touching cell: it empties it, and then gives it items. If the
 * solution does each of those rightly wherever cells do not touch, the fault needs them to touch.
 */
export function makeTouchingTest({ runs, excused }: Observations): (fault: Fault) => boolean {
  if (excused.includes('step')) return () => false;
  const stepFaults = findFailures(runs, 'step').map(({ fault }) => fault);
  if (stepFaults.length === 0) return () => true;

  const [seen, seenWrong] = [new Set<string>(), new Set<string>()];
  for (const { from, right, taken } of runs.flatMap(({ steps }) => steps)) {
    if (from.check === 'touching') continue;
    from.grid.forEach((values, row) => {
      values.forEach((value, column) => {
        if (value !== 0 && !from.overflows(row, column)) return;
        const action = (value === 0 ? nameFilling : nameEmptying)(from, [row, column]);
        seen.add(action);
        if (right[row][column] !== taken[row][column]) seenWrong.add(action);
      });
    });
  }
  const isSound = (action: string) => seen.has(action) && !seenWrong.has(action);

  return (fault) => {
    if (fault.kind !== 'wrong-step') return stepFaults.every(({ kind }) => kind !== fault.kind);
    const { from, wrongCells } = fault;
    const needsTouching = (cell: Cell) =>
      from.overflows(...cell) &&
      from.givers(cell).length > 0 &&
      isSound(nameEmptying(from, cell)) &&
      isSound(nameFilling(from, cell));
    return wrongCells.every(needsTouching);
  };
}

function nameEmptying(from: Position, [row, column]: Cell): string {
  const hasSurplus = Math.abs(from.grid[row][column]) > capacity(from.size, row, column);
  return `empty a cell of sign ${from.sign}, ${hasSurplus ? 'above' : 'at'} its capacity`;
}

function nameFilling(from: Position, cell: Cell): string {
  return `give an empty cell ${from.givers(cell).length} items of sign ${from.sign}`;
}
