import { givers } from '../../engine/explain';
import { type Cell, cellName, flatten } from '../../engine/grid';
import { signed } from '../../engine/words';
import type { Fault } from '../judging/fault';
import { cellCount, hasCell, sameRows } from '../judging/trial';
import { at, type Beat, type Blame, has, type Replay } from './replay';

type WrongStep = Extract<Fault, { kind: 'wrong-step' }>;

interface Change {
  beat: Beat;
  index: number;
  old: number;
  value: number;
}

const { abs } = Math;
const isGift = ({ old, value }: Change) => abs(value) > abs(old);
const isLoss = ({ old, value }: Change) => abs(value) < abs(old);

/** One wrong cell, and what was done to it in the step. */
interface History {
  name: string;
  index: number;
  found: number;
  wanted: number;
  overflows: boolean;
  /** For each overflowing neighbour, the side of it that the cell is on. */
  sides: string[];
  changes: Change[];
}

/** The write that made a cell wrong, or the one that should have made it right. */
export function blameStep(fault: WrongStep, replay: Replay): Blame | undefined {
  const { step, from, right, taken } = fault;
  const [cell] = fault.cells;
  const [row, column] = cell;
  const index = row * taken[0].length + column;
  const all = changesIn(replay, step, from.grid.flat());
  const history: History = {
    name: cellName(cell),
    index,
    found: taken[row][column],
    wanted: right[row][column],
    overflows: hasCell(from.overflowing, cell),
    sides: givers(flatten(from.grid), cell).map(([r, c]) => sideOf([row - r, column - c])),
    changes: all.filter((change) => change.index === index),
  };
  const enqueue = replay.enqueueOf(step);
  if (sameRows(from.grid, taken)) return at(enqueue, 'queued the grid as it was before the step');
  if (all.length === 0) {
    return at(enqueue, `queued a grid with ${signed(history.found)} in ${history.name}`);
  }
  return wrongWrite(history, replay) ?? missingWrite(history, all, replay);
}

function wrongWrite(history: History, replay: Replay): Blame | undefined {
  const { name, found, wanted, overflows, sides, changes } = history;
  const { lineName, textAt } = replay.solution;
  const set = ({ old, value }: Change) => `set ${name} from ${signed(old)} to ${signed(value)}`;
  const blame = (change?: Change) =>
    change &&
    at(makerOf(change, replay), `${set(change)}, where the step should leave ${signed(wanted)}`);
  if (found === -wanted) return blame(changes.at(-1));

  const loss = changes.findLast(isLoss);
  const lostGift = loss && overflows && changes.slice(0, changes.indexOf(loss)).findLast(isGift);
  if (lostGift) {
    return at(loss.beat, `${set(loss)}, after ${lineName(lostGift.beat)} had given it an item`);
  }
  const isDue = (change: Change) => isGift(change) || (overflows && change.value === 0);
  if (abs(found) < abs(wanted) && changes.every(isDue)) return undefined;

  const isFromNowhere = (change: Change) =>
    isGift(change) && ![undefined, ...sides].includes(sideWritten(textAt(change.beat)));
  return blame(
    changes.find(isFromNowhere) ??
      (loss && !isDue(loss) ? loss : undefined) ??
      changes.findLast((change) => isGift(change) || isLoss(change)) ??
      changes.at(-1),
  );
}

/** The line that did for other cells what this one lacks, or its twin for this cell's side. */
function missingWrite(history: History, all: Change[], replay: Replay): Blame | undefined {
  const { name, index, found, overflows, sides, changes } = history;
  const isUnemptied = overflows && changes.length === 0;
  const isAlike = isUnemptied ? isLoss : isGift;
  const alike = changes.findLast(isAlike) ?? all.findLast(isAlike) ?? all[all.length - 1];
  const beat = makerOf({ ...alike, index, value: found }, replay);
  const stayed = `but it stayed at ${signed(found)}`;
  if (isUnemptied) return at(beat, `should have emptied ${name}, ${stayed}`);

  const sideAt = (line: number) => sideWritten(replay.solution.textAt({ ...alike.beat, line }));
  const missed = sides.filter((side) => !changes.some(({ beat }) => sideAt(beat.line) === side));
  const writes = replay.linesWith('write', alike.beat);
  const twin = writes.find((line) => missed.includes(sideAt(line) ?? ''));
  const idle = writes.find((line) => !all.some(({ beat }) => beat.start === line));
  const did = `should have given ${name} ${changes.some(isGift) ? 'another' : 'an'} item, ${stayed}`;
  return at(beat, did, twin ?? (isGift(alike) ? undefined : idle));
}

function changesIn(replay: Replay, step: number, values: number[]): Change[] {
  return replay.writesOf(step).flatMap((write) => {
    const old = values[write.index];
    values[write.index] = write.value;
    return old === write.value ? [] : [{ ...write, old }];
  });
}

/**
 * A grid that is built cell by cell is first seen whole. Then the nth call of a helper, or the nth
 * `append`, made the nth cell.
 */
function makerOf({ beat, index, value }: Change, replay: Replay): Beat {
  const cells = cellCount(replay.attempt.trial.grid);
  if ((beat.writes?.length ?? 0) < cells) return beat;
  const before = replay.during(beat.step).filter((earlier) => earlier.index < beat.index);
  const returns = before.filter(
    ({ call, index }) => call.ended === index && typeof call.value === 'number',
  );
  const series = [
    ...[...new Set(returns.map(({ call }) => call.name))]
      .map((name) => returns.filter(({ call }) => call.name === name))
      .filter((some) => some.at(index)?.call.value === value),
    before.filter(
      (one) =>
        one.call === beat.call &&
        has(one, 'append') &&
        one.start !== beat.start &&
        replay.beats[one.index + 1].depth <= one.depth,
    ),
  ];
  return series.findLast((some) => some.length === cells)?.[index] ?? beat;
}

function sideOf([down, right]: Cell): string {
  return `${down},${right}`;
}

/** The side of a cell that a line such as `grid[r - 1][c] = …` writes to. */
function sideWritten(text: string): string | undefined {
  const [, down, right] =
    /\[[^[\]]*?(?:([+-]) *1)? *\]\[[^[\]]*?(?:([+-]) *1)? *\] *[-+*]?=(?!=)/.exec(text) ?? [];
  const offset = (sign?: string) => (sign ? Number(`${sign}1`) : 0);
  return down || right ? sideOf([offset(down), offset(right)]) : undefined;
}
