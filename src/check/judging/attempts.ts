// Calls a solution on trials, and judges each call.
import type { Program } from '../running/program';
import type {
  ListReport,
  OverflowReport,
  Reply,
  RunnerRequest,
  TracePlan,
} from '../running/protocol';
import type { CheckId } from '../verdict';
import type { Attempt, ListAttempt, RunAttempt } from './fault';
import { judgeList } from './judge-list';
import { judgeRun } from './judge-run';
import { cellCount } from './rows';
import { makeTrials, type Trial } from './trial';

/** How many grids too many a queue accepts, which is enough to show where a run is heading. */
const SPARE_ROOM = 8;
/** A solution whose calls keep running away is not tried on every grid. */
const MAX_RUNAWAYS = 12;

export interface AttemptOptions {
  /** Import the solution afresh before the first call. */
  fresh?: boolean;
  trace?: TracePlan;
}

/** Tries, in order, the function that a check is about. A hang or a death ends the series. */
export function tryCheck(
  program: Program,
  check: CheckId,
  trials: readonly Trial[],
  options: AttemptOptions = {},
): Promise<Attempt[]> {
  return check === 'list'
    ? tryList(program, trials, options)
    : tryOverflow(program, trials, options);
}

export function tryList(
  program: Program,
  trials: readonly Trial[],
  options: AttemptOptions = {},
): Promise<ListAttempt[]> {
  return trySeries(program, trials, options, {
    request: ({ grid }, trace) => ({ kind: 'list', grid, trace }),
    judge: (trial, reply) => judgeList(trial, reply as Reply<ListReport>),
  });
}

/** All the trials must have the same `rightList`, since they share one import. */
export function tryOverflow(
  program: Program,
  trials: readonly Trial[],
  options: AttemptOptions = {},
): Promise<RunAttempt[]> {
  return trySeries(program, trials, options, {
    request: ({ grid, held, frames }, trace) => {
      return { kind: 'overflow', grid, held, room: frames.length + SPARE_ROOM, trace };
    },
    judge: (trial, reply) => judgeRun(trial, reply as Reply<OverflowReport>),
  });
}

/** Whether a call cost far more than its grid warrants: by endless recursion, or a growing list. */
export function ranAway({ trial, report }: Attempt): boolean {
  const listed = report.kind === 'list' ? (report.answer?.cells?.length ?? 0) : 0;
  const { kind } = report.ending;
  return kind === 'recursion' || kind === 'memory' || listed > 8 * cellCount(trial.grid);
}

interface Subject<Judged extends Attempt> {
  request(trial: Trial, trace: TracePlan | null): RunnerRequest;
  judge(trial: Trial, reply: Reply): Judged;
}

async function trySeries<Judged extends Attempt>(
  program: Program,
  trials: readonly Trial[],
  { fresh, trace }: AttemptOptions,
  subject: Subject<Judged>,
): Promise<Judged[]> {
  const calls = trials.flatMap((trial) => [
    ...makeTrials(trial.earlierGrids, trial.stop).map((earlier) => ({
      request: subject.request(earlier, null),
      trial,
      isEarlier: true,
    })),
    { request: subject.request(trial, trace ?? null), trial, isEarlier: false },
  ]);
  const requests = calls.map(({ request }) => request);
  const attempts: Judged[] = [];
  let [answered, runaways] = [0, 0];
  const importing = { fresh, rightList: trials.at(0)?.rightList, isTraced: trace !== undefined };
  for await (const reply of program.ask(requests, importing)) {
    const { trial, isEarlier } = calls[answered++];
    if (isEarlier && !reply.isLast) continue;
    const attempt = subject.judge(trial, reply);
    attempts.push(attempt);
    if (ranAway(attempt)) runaways++;
    if (runaways === MAX_RUNAWAYS) break;
  }
  return attempts;
}
