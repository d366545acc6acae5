import { cellName } from '../../engine/grid';
import { capacity } from '../../engine/rule';
import { signed } from '../../engine/words';
import { type Fault, misListed } from '../judging/fault';
import { sizeOf } from '../judging/trial';
import { at, type Beat, type Blame, has, type Replay } from './replay';

/** The test that a wrongly listed cell was put to, or else whatever built or returned the list. */
export function blameList(fault: Fault, replay: Replay): Blame | undefined {
  const { beats, attempt } = replay;
  const { grid } = attempt.trial;
  const own = beats.filter(({ depth }) => depth === 0);
  const returned = at(own.at(-1), `returned ${attempt.reply.list?.shown ?? 'it'}`);
  const append = beats.findLast((beat) => beat.depth === 0 && has(beat, 'append'));
  const added = at(append, 'added it to the list') ?? returned;
  const cell = misListed(fault, grid).at(0);
  if (fault.kind === 'not-none') return returned;
  if (fault.kind !== 'wrong-cells' || !cell) return added;
  if (fault.missing.length > 0 && fault.missing.length === fault.extra.length) return added;

  const tests = beats.flatMap((beat) => (beat.compared ?? []).map((test) => ({ ...test, beat })));
  const room = capacity(sizeOf(grid), ...cell);
  const isMissing = fault.missing.length > 0;
  const test =
    (isMissing ? tests.findLast(({ other }) => other === room) : undefined) ??
    tests.findLast(({ other }) => other !== 0) ??
    tests.at(-1);
  if (test) {
    const other = test.other === null ? 'something that is no number' : signed(test.other);
    const did = `compared ${signed(test.value)} with ${other} for ${cellName(cell)}, which has ${room} neighbours, and ${isMissing ? 'left it out' : 'took it'}`;
    return at(test.beat, did, test.line);
  }
  return isMissing ? (unreached(own, grid.length, cellName(cell)) ?? returned) : added;
}

/** The loop that never came to a cell. */
function unreached(beats: Beat[], rows: number, cell: string): Blame | undefined {
  const loops = beats.filter((beat) => has(beat, 'loop'));
  const outer = loops.filter(({ start }) => start === loops[0].start);
  const last = beats.at(-1);
  // A loop's heading runs once more than its body, unless the body leaves it.
  if (last && outer.length > 0 && loops.at(-1) !== outer.at(-1)) {
    return at(last, `returned before ${cell} was tested`);
  }
  const inner = loops.find(({ start }) => start > loops[0].start);
  return at(outer.length > rows ? (inner ?? outer.at(0)) : outer.at(0), `never came to ${cell}`);
}
