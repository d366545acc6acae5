import { counted } from '../../engine/words';
import { MISTAKES } from '../causes/mistakes';
import type { Fault } from '../judging/fault';
import type { Problem, RecordedCall } from '../running/reply';
import { blameList } from './blame-list';
import { blameStep } from './blame-step';
import { blameEarlyStop, blameLateStop } from './blame-stop';
import { at, type Beat, type Blame, has, type Replay } from './replay';

/** The line that is to answer for a fault, if the recording shows one. */
export function blame(fault: Fault, replay: Replay, cause?: string): Blame | undefined {
  const culprit = MISTAKES.run.find((mistake) => mistake.cause === cause)?.blames;
  if (culprit === 'enqueue') {
    const step = Math.min(fault.step, replay.beats.at(-1)?.queued ?? 0);
    return at(replay.enqueueOf(step), `queued this as the grid of step ${step}`);
  }
  if (culprit === 'recursive call') {
    const next = replay.beats.find((beat) => beat.call.queuedBefore > 0 && has(beat, 'driver'));
    return at(next && replay.beats[next.index - 1], 'passed on the grid from before the step');
  }
  switch (fault.kind) {
    case 'problem':
      return blameProblem(fault.problem, replay);
    case 'not-none':
    case 'not-cells':
    case 'wrong-cells':
    case 'repeated-cell':
      return blameList(fault, replay);
    case 'not-a-grid':
      return at(replay.enqueueOf(fault.step), 'queued it');
    case 'wrong-step':
      return blameStep(fault, replay);
    case 'early':
      return blameEarlyStop(fault.step, replay);
    case 'late':
      return blameLateStop(fault, replay);
    case 'miscount':
      return blameCount(replay);
    case 'not-kept':
      return at(
        replay.beats.find(({ taken }) => taken),
        'took an entry out of the queue',
      );
    case 'altered':
      return blameSharing(fault.step, replay);
    case 'left-behind':
      return blameCopy(replay);
    case 'not-recursive':
      return at(
        replay.beats.find((beat) => has(beat, 'rounds')),
        'repeats the steps in a loop',
      );
  }
}

function blameProblem({ kind, place }: Problem, { beats, attempt }: Replay): Blame | undefined {
  const isAt = ({ file, line }: Beat) => file === place?.file && line === place.line;
  if (kind === 'died') return at(beats.at(-1), 'was the last to run');
  if (kind !== 'time') {
    const moment = (beats.findLast(isAt) ?? beats.at(-1))?.index ?? 0;
    return place && { ...place, moment, did: 'raised the error' };
  }
  // The clock's samples tell which call is stuck. The recording tells which of its loops are.
  const stuck = beats.findLast(isAt)?.call;
  const late = attempt.reply.cut ? beats.slice(Math.floor(beats.length / 2)) : [];
  const loops = late.filter((beat) => beat.call === stuck && has(beat, 'loop'));
  const did = 'was still running when the time ran out';
  const outermost = loops.sort((a, b) => a.start - b.start).at(0);
  if (outermost && place && outermost.start <= place.line) return at(outermost, did);
  return place && { ...place, moment: beats.findLast(isAt)?.index ?? 0, did };
}

/** The innermost `return` that the wrong count comes from. */
function blameCount(replay: Replay): Blame | undefined {
  const added = (call: RecordedCall) => (replay.endOf(call)?.queued ?? 0) - call.queuedBefore;
  const error = (call: RecordedCall) => (call.value ?? NaN) - added(call);
  const isDriver = (call: RecordedCall) => replay.endOf(call)?.roles.includes('driver');
  let call = replay.calls.at(0);
  if (!call) return undefined;
  for (;;) {
    const outer: RecordedCall = call;
    const inner = replay.callsBy(outer).findLast(isDriver);
    const passesOn =
      inner?.returned === outer.returned && inner?.value !== undefined && inner.value !== null;
    if (!inner || error(inner) === 0 || !(error(inner) === error(outer) || passesOn)) break;
    call = inner;
  }
  const did = `returned ${call.returned ?? 'nothing'} from a call that had added ${counted(added(call), 'grid')}`;
  return at(replay.endOf(call), did);
}

function blameSharing(step: number, replay: Replay): Blame | undefined {
  const origin = replay.originOf(step);
  const change = replay.beats.find(
    (beat) => beat.step > step && beat.writes?.some(([grid]) => grid === origin),
  );
  const changer = change ? replay.solution.lineName(change) : 'a later line';
  return at(
    replay.enqueueOf(step),
    `queued the grid of step ${step}, and ${changer} then changed it`,
  );
}

/** The line at which the work left the caller's grid for another. */
function blameCopy(replay: Replay): Blame | undefined {
  const { beats, calls } = replay;
  const lastOwn = beats.findLast(({ writes }) => writes?.some(([grid]) => grid === 0));
  const enqueues = beats.filter(({ queued, step }) => queued >= step);
  const given = String(replay.attempt.reply.given);
  const lost = enqueues.find(
    ({ index, step }) => index >= (lastOwn?.index ?? 0) && String(replay.frame(step)) !== given,
  );
  if (!lost) {
    return at(enqueues.at(-1), "queued the last grid, and the caller's changed after that");
  }

  let stranger: RecordedCall | undefined;
  for (let call = lost.call; call.caller !== null; call = calls[call.caller]) {
    if (call.onCopy) stranger = call;
  }
  const entered = beats.findIndex(({ call }) => call === stranger);
  if (entered > 0) return at(beats[entered - 1], `passed on a grid that is not the caller's`);

  const origin = replay.originOf(lost.step);
  const made = beats.find(({ writes }) => writes?.some(([grid]) => grid === origin));
  // A helper that only copies is not at fault: the line that called it is.
  const beat = made && beats.slice(made.index).find((later) => has(later, 'driver'));
  return at(beat, `made the separate grid in which step ${lost.step} was taken`);
}
