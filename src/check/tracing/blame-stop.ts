import type { Fault } from '../judging/fault';
import { at, type Beat, type Blame, has, type Replay } from './replay';

/** The test that ended the run too soon or let it go on, or the `enqueue` that was one too many. */
export function blameStop(
  fault: Extract<Fault, { kind: 'early' | 'late' }>,
  replay: Replay,
): Blame | undefined {
  const { step, from } = fault;
  const beats = replay.during(step);
  const isExit = (beat: Beat) => has(beat, 'exit');
  const withAnswer = (test: Beat | undefined, did: string) => {
    // A test's own line only passes on what a helper has decided.
    const earlier = test ? replay.during(test.step).filter(({ index }) => index < test.index) : [];
    const answer = earlier.findLast(
      ({ call, index }) =>
        call.ended === index &&
        replay.beats[index + 1].call === test?.call &&
        ['True', 'False'].includes(call.returned ?? ''),
    );
    const since =
      answer &&
      `, after ${answer.call.name} returned ${answer.call.returned} on ${replay.solution.lineName(answer)}`;
    return at(test, did + (since ?? ''));
  };

  if (fault.kind === 'early') {
    const returns = beats.filter((beat) => has(beat, 'driver') && beat.call.ended === beat.index);
    const test = beats.findLast(isExit);
    return (
      withAnswer(test, 'ended the run') ??
      at(returns.at(-1), 'returned without taking another step')
    );
  }

  const enqueue = replay.enqueueOf(step);
  const tests = beats.filter(isExit);
  const isLast = step === replay.attempt.reply.frames?.length;
  const next = replay.during(step + 1).filter(isExit);
  if (fault.repeats && ((isLast && next.length === 0) || !from.ends(replay.attempt.trial.stop))) {
    return at(enqueue, 'queued a grid that no step had changed');
  }

  const did = 'let the run go on';
  const listTest = tests.findLast((beat) => has(beat, 'listing'));
  if (from.overflowing.length === 0) {
    return (
      at(listTest, did) ??
      at(enqueue, 'queued a grid before anything had tested whether a cell overflows')
    );
  }
  const isSideTest = (beat: Beat) => has(beat, 'sides');
  return (
    withAnswer(tests.findLast(isSideTest), did) ??
    at(next.findLast(isSideTest), 'tests for one side only after the step has been taken') ??
    at(listTest, did) ??
    at(enqueue, 'queued a grid before anything had tested whether the run is over')
  );
}
