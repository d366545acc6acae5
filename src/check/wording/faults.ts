import { type Cell, cellName, type Grid } from '../../engine/grid';
import { counted, listed, signed } from '../../engine/words';
import type { Example } from '../judging/example';
import type { Failure } from '../judging/fault';
import type { Position } from '../judging/position';
import { describeProblem, type LineName } from './problems';

const CELLS_NAMED = 3;
const LONGEST_QUOTED_GRID = 64;

/** What went wrong and on which grid, complete by itself. */
export function describeFailure(example: Example, lineName: LineName): string {
  const { grid, held, again, stop } = example.trial;
  const queue =
    held > 0 && example.fault.check !== 'list'
      ? ` with ${counted(held, 'grid')} already in the queue`
      : '';
  const sentence = `On ${gridName(grid)}${queue}, ${clause(example, lineName)} (stop rule: ${stop}).`;
  if (!again && !example.needsOtherCalls) return sentence;
  return `${sentence} It takes an earlier call on ${again ? 'the same' : 'another'} grid to show this.`;
}

export function gridName(grid: Grid): string {
  const literal = JSON.stringify(grid).replaceAll(',', ', ');
  const fits = literal.length <= LONGEST_QUOTED_GRID;
  return fits ? literal : `a grid of ${grid.length}×${grid[0].length}`;
}

function clause({ fault, trial, reply }: Failure, lineName: LineName): string {
  const { step } = fault;
  const returned = `get_overflow_list returned ${reply.list?.shown}`;
  switch (fault.kind) {
    case 'problem':
      return `${fault.check === 'list' ? 'get_overflow_list' : 'overflow'} ${describeProblem(fault.problem, lineName)}`;
    case 'not-none':
      return `${returned}, but should return None when no cell overflows`;
    case 'not-cells':
      return `${returned}, which is not a list of (row, column) pairs`;
    case 'wrong-cells': {
      const errors = [
        ...(fault.missing.length > 0 ? [`left out ${named(fault.missing)}`] : []),
        ...(fault.extra.length > 0 ? [`wrongly listed ${named(fault.extra)}`] : []),
      ];
      return `get_overflow_list ${errors.join(', and ')}`;
    }
    case 'repeated-cell':
      return `get_overflow_list listed ${named([fault.cell])} more than once`;
    case 'not-a-grid': {
      const size = `${trial.grid.length}×${trial.grid[0].length}`;
      return `at step ${step} overflow queued something that is not a ${size} grid of whole numbers`;
    }
    case 'wrong-step': {
      if (String(fault.from.grid) === String(fault.taken)) {
        return `at step ${step} overflow queued ${frameName(step - 1)} unchanged`;
      }
      const [[row, column]] = fault.cells;
      const [wanted, found] = [fault.right[row][column], fault.taken[row][column]];
      const wrong = wanted === -found ? 'sign' : 'number of items';
      return `at step ${step} cell ${cellName([row, column])} has the wrong ${wrong}: it is ${signed(found)} and should be ${signed(wanted)}`;
    }
    case 'early':
      return `overflow stopped at ${frameName(step - 1)}, although ${state(fault.from, trial.stop)}`;
    case 'late': {
      const did = fault.repeats
        ? `queued ${frameName(step - 1)}${step > 1 ? ' again' : ''}`
        : `went on from ${frameName(step - 1)}`;
      return `overflow ${did}${fault.from.ends(trial.stop) ? '' : ' and stopped'}, although ${state(fault.from, trial.stop)}`;
    }
    case 'miscount':
      return `overflow returned ${reply.count?.shown}, but added ${counted(step, 'grid')}`;
    case 'not-kept':
      return 'overflow removed, moved or changed what was in the queue';
    case 'altered':
      return `overflow changed the grid of step ${step} after queueing it`;
    case 'left-behind':
      return `overflow left the grid passed in as ${reply.given ? gridName(reply.given) : 'something else'}, but it should end equal to the last grid queued`;
    case 'not-recursive':
      return 'overflow takes its steps without recursion, which the assignment requires: its calls nest no deeper in a long run than in a short one';
  }
}

function frameName(step: number): string {
  return step === 0 ? 'the starting grid' : `its grid of step ${step}`;
}

/** Why a run is over, or is not. */
function state({ overflowing, oneSided }: Position, stop: string): string {
  if (overflowing.length === 0) return 'no cell overflows there';
  if (stop === 'takeover' && oneSided) return 'one side holds every item there';
  const overflow = `${named(overflowing)} still ${overflowing.length > 1 ? 'overflow' : 'overflows'}`;
  return stop === 'takeover' ? `${overflow} and both sides hold items` : overflow;
}

function named(cells: Cell[]): string {
  const names = cells.slice(0, CELLS_NAMED).map(cellName);
  if (cells.length > CELLS_NAMED) names.push(`${cells.length - CELLS_NAMED} more`);
  return `${cells.length > 1 ? 'cells' : 'cell'} ${listed(names)}`;
}
