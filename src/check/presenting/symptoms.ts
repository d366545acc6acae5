// The first sentence about a failure: what went wrong, and on which grid.
import { type Cell, cellName, type Grid } from '../../engine/grid';
import { counted, listed, signed } from '../../engine/humanize';
import type { Failure } from '../judging/fault';
import type { Position } from '../judging/position';
import { sameRows } from '../judging/rows';
import type { SourceFiles } from '../running/source-files';
import { describeProblem } from './problems';

const CELLS_NAMED = 3;
const LONGEST_QUOTED_GRID = 64;

/** What went wrong and on which grid, without a full stop. */
export function describeSymptom(failure: Failure, files: SourceFiles): string {
  const { grid, held } = failure.attempt.trial;
  const hasQueue = held > 0 && failure.fault.check !== 'list';
  const queue = hasQueue ? ` with ${counted(held, 'grid')} already in the queue` : '';
  return `On ${gridName(grid)}${queue}, ${describeFault(failure, files)}`;
}

/** Which earlier calls it takes to show a failure, if it takes any. */
export function describeEarlierCalls({ attempt: { trial } }: Failure): string[] {
  const { grid, earlierGrids } = trial;
  const last = earlierGrids.at(-1);
  if (!last) return [];
  const which = sameRows(grid, last) ? 'the same grid' : `another grid, ${gridName(last)}`;
  if (earlierGrids.length === 1) return [`This happens after an earlier call on ${which}.`];
  return [`This happens after ${earlierGrids.length} earlier calls. The last was on ${which}.`];
}

export function gridName(grid: Grid): string {
  const literal = JSON.stringify(grid).replaceAll(',', ', ');
  const fits = literal.length <= LONGEST_QUOTED_GRID;
  return fits ? literal : `a grid of ${grid.length}×${grid[0].length}`;
}

function describeFault({ fault, attempt: { trial } }: Failure, files: SourceFiles): string {
  const { step } = fault;
  switch (fault.kind) {
    case 'problem':
      return `${fault.check === 'list' ? 'get_overflow_list' : 'overflow'} ${describeProblem(fault.problem, files)}`;
    case 'not-none':
      return `get_overflow_list returned ${fault.returned}, but should return None when no cell overflows`;
    case 'not-cells':
      return `get_overflow_list returned ${fault.returned}, which is not a list of (row, column) pairs`;
    case 'wrong-cells': {
      const errors = [
        ...(fault.missing.length > 0 ? [`left out ${nameCells(fault.missing)}`] : []),
        ...(fault.extra.length > 0 ? [`wrongly listed ${nameCells(fault.extra)}`] : []),
      ];
      return `get_overflow_list ${errors.join(', and ')}`;
    }
    case 'repeated-cell':
      return `get_overflow_list listed ${nameCells([fault.cell])} more than once`;
    case 'not-a-grid': {
      const size = `${trial.grid.length}×${trial.grid[0].length}`;
      return `at step ${step} overflow queued something that is not a ${size} grid of whole numbers`;
    }
    case 'wrong-step': {
      if (sameRows(fault.from.grid, fault.taken)) {
        return `at step ${step} overflow queued ${frameName(step - 1)} unchanged`;
      }
      const [[row, column]] = fault.wrongCells;
      const [wanted, found] = [fault.right[row][column], fault.taken[row][column]];
      const wrong = wanted === -found ? 'sign' : 'number of items';
      return `at step ${step} cell ${cellName([row, column])} has the wrong ${wrong}: its value is ${signed(found)} and should be ${signed(wanted)}`;
    }
    case 'early':
      return `overflow stopped at ${frameName(step - 1)}, although ${describeState(fault.from, trial.stop)}`;
    case 'late': {
      const did = fault.repeats
        ? `queued ${frameName(step - 1)}${step > 1 ? ' again' : ''}`
        : `went on from ${frameName(step - 1)}`;
      return `overflow ${did}${fault.from.ends(trial.stop) ? '' : ' as its last grid'}, although ${describeState(fault.from, trial.stop)}`;
    }
    case 'miscount':
      return `overflow returned ${fault.returned}, but added ${counted(step, 'grid')}`;
    case 'not-kept':
      return 'overflow removed, moved or changed what was in the queue';
    case 'altered':
      return `overflow changed the grid of step ${step} after queueing it`;
    case 'left-behind':
      return `overflow left the grid passed in as ${fault.given ? gridName(fault.given) : 'something else'}, but it should end equal to the last grid queued`;
    case 'not-recursive':
      return 'overflow takes its steps without recursion, which the assignment requires';
  }
}

function frameName(step: number): string {
  return step === 0 ? 'the starting grid' : `its grid of step ${step}`;
}

/** Why a run is over, or is not. */
function describeState({ overflowing, oneSided }: Position, stop: string): string {
  if (overflowing.length === 0) return 'no cell overflows there';
  if (stop === 'takeover' && oneSided) return 'one side holds every item there';
  const overflow = `${nameCells(overflowing)} still ${overflowing.length > 1 ? 'overflow' : 'overflows'}`;
  return stop === 'takeover' ? `${overflow} and both sides hold items` : overflow;
}

function nameCells(cells: Cell[]): string {
  const names = cells.slice(0, CELLS_NAMED).map(cellName);
  if (cells.length > CELLS_NAMED) names.push(`${cells.length - CELLS_NAMED} more`);
  return `${cells.length > 1 ? 'cells' : 'cell'} ${listed(names)}`;
}
