import { type Cell, cellName, type Grid } from '../engine/grid';
import { counted, listed, signed } from '../engine/words';
import { describeProblem, type Reply } from './reply';
import type { Trial } from './trial';
import type { Crash } from './verdict';

const CELLS_NAMED = 3;

/** The first thing that a solution got wrong in a trial. */
export interface Fault {
  /** A clause with no capital and no full stop. */
  what: string;
  step: number;
  misListed?: Cell[];
}

export function findFault(
  trial: Trial,
  reply: Reply,
  where: (place: Crash) => string,
): Fault | undefined {
  const { list, problem, frames = [] } = reply;
  const wrongList = list && listFault(trial, list);
  if (wrongList) return wrongList;
  if (!problem) {
    return queueFault(trial, reply) ?? frameFault(trial, reply) ?? endFault(trial, reply);
  }

  // The problem is the plainer news, but a wrong frame before it is the place to look.
  const step = frameFault(trial, reply)?.step ?? Math.min(frames.length, trial.frames.length) + 1;
  return {
    what: `${problem.during ?? 'the solution'} ${describeProblem(problem, where)}`,
    step: list ? Math.min(step, Math.max(frames.length, trial.frames.length)) : 0,
  };
}

function listFault(trial: Trial, list: NonNullable<Reply['list']>): Fault | undefined {
  const fault = (what: string, misListed: Cell[] = []) => ({
    what: `get_overflow_list ${what}`,
    step: 0,
    misListed,
  });
  if (list.type === 'NoneType' && trial.list.length === 0) return undefined;
  if (trial.list.length === 0 && !list.cells?.length) {
    return fault(`returned ${list.shown}, but should return None when no cell overflows`);
  }
  const cells = list.type === 'NoneType' ? [] : list.cells;
  if (!cells?.every(isCell)) {
    return fault(`returned ${list.shown}, which is not a list of (row, column) pairs`);
  }

  const [right, theirs] = [trial.list, cells].map((some) => new Set(some.map(cellName)));
  const missing = trial.list.filter((cell) => !theirs.has(cellName(cell)));
  const extra = cells.filter((cell) => !right.has(cellName(cell)));
  const onGrid = extra.filter(([row, column]) => row in trial.grid && column in trial.grid[0]);
  const errors = [
    ...(missing.length > 0 ? [`left out ${named(missing)}`] : []),
    ...(extra.length > 0 ? [`wrongly listed ${named(extra)}`] : []),
  ];
  if (errors.length > 0) return fault(errors.join(', and '), [...missing, ...onGrid]);
  const repeated = cells.find((cell) => !theirs.delete(cellName(cell)));
  return repeated && fault(`listed ${named([repeated])} more than once`, [repeated]);
}

function isCell(numbers: number[]): numbers is Cell {
  return numbers.length === 2;
}

function named(cells: Cell[]): string {
  const names = cells.slice(0, CELLS_NAMED).map(cellName);
  if (cells.length > CELLS_NAMED) names.push(`${cells.length - CELLS_NAMED} more`);
  return `${cells.length > 1 ? 'cells' : 'cell'} ${listed(names)}`;
}

function queueFault(trial: Trial, { kept }: Reply): Fault | undefined {
  if (kept) return undefined;
  const what = "overflow removed, moved or changed the queue's earlier contents";
  return { what, step: Math.min(1, trial.frames.length) };
}

function frameFault(trial: Trial, { frames = [], altered = [] }: Reply): Fault | undefined {
  for (const [index, frame] of frames.slice(0, trial.frames.length).entries()) {
    const difference = differenceBetween(trial.frames[index], frame);
    if (!difference) continue;
    const step = index + 1;
    if (altered[index]) {
      const advice = 'queue a copy that has its own rows';
      return {
        what: `overflow changed the grid of step ${step} after queueing it: ${advice}`,
        step,
      };
    }
    const isStart = step === 1 && !differenceBetween(trial.grid, frame);
    const what = isStart ? 'overflow queued the starting grid unchanged' : difference;
    return { what: `at step ${step} ${what}`, step };
  }
  return undefined;
}

function differenceBetween(right: Grid, theirs: Grid | null): string | undefined {
  if (!theirs) return 'overflow queued something that is not a grid of numbers';
  const columns = right[0].length;
  if (theirs.length !== right.length || theirs.some((row) => row.length !== columns)) {
    return `overflow queued a grid that is not ${right.length}×${columns}`;
  }
  for (const [row, values] of right.entries()) {
    const column = values.findIndex((value, index) => value !== theirs[row][index]);
    if (column < 0) continue;
    const [wanted, found] = [values[column], theirs[row][column]];
    const wrong = wanted === -found ? 'sign' : 'number of items';
    const both = `it is ${signed(found)} and should be ${signed(wanted)}`;
    return `cell ${cellName([row, column])} has the wrong ${wrong}: ${both}`;
  }
  return undefined;
}

/** Every frame that both have is right, so what is left is where the run ends, and the count. */
function endFault(trial: Trial, { queued = 0, frames = [], count }: Reply): Fault | undefined {
  const steps = trial.frames.length;
  const takes = `the run takes ${counted(steps, 'step')}`;
  if (queued < steps) {
    const what = `overflow queued ${counted(steps - queued, 'grid')} too few: ${takes}`;
    return { what, step: queued + 1 };
  }
  if (queued > steps) {
    const twice = steps > 0 && !differenceBetween(trial.frames[steps - 1], frames[steps]);
    const why = twice ? 'the last grid is there twice' : takes;
    const what = `overflow queued ${counted(queued - steps, 'grid')} too many: ${why}`;
    return { what, step: steps + 1 };
  }
  if (count?.value === steps) return undefined;
  const returned = `overflow returned ${count?.shown ?? 'nothing'}`;
  return {
    what: `${returned}, but should count the ${counted(steps, 'grid')} that it added`,
    step: steps,
  };
}
