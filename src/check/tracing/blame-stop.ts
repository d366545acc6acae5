import type { Fault } from '../judging/fault';
import { at, type Beat, type Blame, has, type Replay } from './replay';

const isExit = (beat: Beat) => has(beat, 'exit');

/** The test that ended a run too soon, or else whatever kept the next grid from the queue. */
export function blameEarlyStop(step: number, replay: Replay): Blame | undefined {
  const beats = replay.during(step);
  const test = beats.findLast(isExit);
  const entered = beats.findIndex(({ call }) => call === test?.call);
  const passedBefore = beats
    .slice(0, entered)
    .some(({ file, start }) => file === test?.file && start === test.start);
  if (passedBefore) {
    return at(
      beats[entered - 1],
      'went on to another step, but the queue passed in had not been given this one',
    );
  }
  const returns = beats.filter((beat) => has(beat, 'driver') && beat.call.ended === beat.index);
  return (
    decided(test, 'ended the run', replay) ??
    at(returns.at(-1), 'returned without taking another step')
  );
}

/** The test that let a run go on, or the `enqueue` that was one too many. */
export function blameLateStop(
  { step, from, repeats }: Extract<Fault, { kind: 'late' }>,
  replay: Replay,
): Blame | undefined {
  const { trial, reply } = replay.attempt;
  const enqueue = replay.enqueueOf(step);
  const [before, after] = [step, step + 1].map((one) => replay.during(one).filter(isExit));
  const isAtTheEnd = step === reply.frames?.length && after.length === 0;
  if (repeats && (isAtTheEnd || !from.ends(trial.stop))) {
    return at(enqueue, 'queued a grid that no step had changed');
  }

  const did = 'let the run go on';
  const onList =
    at(
      before.findLast((beat) => has(beat, 'listing')),
      did,
    ) ?? at(enqueue, 'queued a grid before anything had tested whether the run is over');
  if (from.overflowing.length === 0) return onList;
  const isSideTest = (beat: Beat) => has(beat, 'sides');
  return (
    decided(before.findLast(isSideTest), did, replay) ??
    at(after.findLast(isSideTest), 'tests for one side only after the step has been taken') ??
    onList
  );
}

/** A test often only passes on what a helper has answered, so the helper is named too. */
function decided(test: Beat | undefined, did: string, replay: Replay): Blame | undefined {
  if (!test) return undefined;
  const answer = replay
    .during(test.step)
    .findLast(
      ({ call, index }) =>
        index < test.index &&
        call.ended === index &&
        replay.beats[index + 1].call === test.call &&
        ['True', 'False'].includes(call.returned ?? ''),
    );
  if (!answer) return at(test, did);
  const { name, returned } = answer.call;
  return at(
    test,
    `${did}, after ${name} returned ${returned} on ${replay.solution.lineName(answer)}`,
  );
}
