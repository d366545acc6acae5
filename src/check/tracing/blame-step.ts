import { givers } from '../../engine/explain';
import { type Cell, cellName, flatten } from '../../engine/grid';
import { signed } from '../../engine/words';
import type { Fault } from '../judging/fault';
import { hasCell } from '../judging/trial';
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

/** The write that made a cell wrong, or the one that should have made it right. */
export function blameStep(fault: WrongStep, replay: Replay): Blame | undefined {
  const { lineName, textAt } = replay.solution;
  const { step, from, right, taken } = fault;
  const [cell] = fault.cells;
  const [row, column] = cell;
  const index = row * taken[0].length + column;
  const name = cellName(cell);
  const enqueue = replay.enqueueOf(step);
  const changes = changesIn(replay, step, from.grid.flat());
  if (String(from.grid) === String(taken)) {
    return at(enqueue, 'queued the grid as it was before the step');
  }
  if (changes.length === 0) {
    return at(enqueue, `queued a grid with ${signed(taken[row][column])} in ${name}`);
  }

  const own = changes.filter((change) => change.index === index);
  const overflows = hasCell(from.overflowing, cell);
  const sides = givers(flatten(from.grid), cell).map(([r, c]) => sideOf([row - r, column - c]));
  const sideIn = (beat: Beat) => sideWritten(textAt(beat));
  const lacks = abs(taken[row][column]) < abs(right[row][column]);
  const wrongSign = abs(taken[row][column]) === abs(right[row][column]);

  const loss = own.findLast(isLoss);
  const lostGift = loss && overflows && own.slice(0, own.indexOf(loss)).findLast(isGift);
  if (loss && lostGift && !wrongSign) {
    return at(
      loss.beat,
      `${set(loss, name)}, after ${lineName(lostGift.beat)} had given it an item`,
    );
  }
  const stray = own.find(
    (change) => isGift(change) && ![undefined, ...sides].includes(sideIn(change.beat)),
  );
  const badLoss = loss && (!overflows || loss.value !== 0) ? loss : undefined;
  const missesGift =
    lacks && own.every((change) => isGift(change) || (overflows && change.value === 0));
  const unemptied = overflows && !loss && !wrongSign && own.length === 0;
  const culprit = wrongSign
    ? own.at(-1)
    : (stray ?? badLoss ?? own.findLast(({ old, value }) => abs(old) !== abs(value)) ?? own.at(-1));

  if (culprit && !missesGift) {
    const maker = makerOf(culprit, replay, taken.flat().length);
    return at(
      maker,
      `${set(culprit, name)}, where the step should leave ${signed(right[row][column])}`,
    );
  }

  // No write is wrong, so one is missing.
  const wanted = unemptied ? isLoss : isGift;
  const like = own.findLast(wanted) ?? changes.findLast(wanted) ?? changes[changes.length - 1];
  const missed = sides.filter((side) => !own.some(({ beat }) => sideIn(beat) === side));
  const lines = replay.linesWith('write', like.beat);
  const line = unemptied
    ? undefined
    : (lines.find((some) =>
        missed.includes(sideWritten(textAt({ ...like.beat, line: some })) ?? ''),
      ) ??
      (isGift(like)
        ? undefined
        : lines.find((some) => !changes.some(({ beat }) => beat.start === some))));
  const did = `should have ${unemptied ? `emptied ${name}` : `given ${name} ${own.some(isGift) ? 'another' : 'an'} item`}, but it stayed at ${signed(taken[row][column])}`;
  const whole = makerOf({ ...like, index, value: taken[row][column] }, replay, taken.flat().length);
  return at(whole, did, line);
}

function set({ old, value }: Change, name: string): string {
  return `set ${name} from ${signed(old)} to ${signed(value)}`;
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
function makerOf({ beat, index, value }: Change, replay: Replay, cells: number): Beat {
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
