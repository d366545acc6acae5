import { setMaxListeners } from 'node:events';
import { accessSync, constants, statSync, writeFileSync } from 'node:fs';
import { availableParallelism, constants as system } from 'node:os';
import { dirname } from 'node:path';
import pMap from 'p-map';
import {
  type CheckOptions,
  checkSolution,
  compareSolution,
  errorVerdict,
  findPython,
  findSubmissions,
  NO_SOLUTION,
  type Submission,
  type Verdict,
  whyNotComparable,
} from '../check';
import { toRows } from '../engine/grid';
import { DEFAULT_STOP, type StopRule } from '../engine/outcome';
import { counted } from '../engine/words';
import { asCsv, asJson } from './check-report';
import { asText, printable } from './check-text';
import { Failure, systemFailure } from './failure';
import { describeInput, loadGrid, nameOf } from './input';
import { print, tell } from './output';

const NOT_PASSED = 1;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface ClassOptions {
  stop?: StopRule;
  json?: boolean;
  csv?: string;
  python?: string;
  grid?: string;
}

interface Task extends CheckOptions {
  /** The one grid to check on, in place of the checker's own. */
  grid?: number[][];
}

export async function checkClass(paths: string[], options: ClassOptions): Promise<void> {
  const { json, csv } = options;
  for (const path of paths) orFail(path, () => statSync(path));
  if (csv !== undefined) refuseUnfitOutput(csv);
  const { stop, grid } = await chooseGrid(options);
  const submissions = await findSubmissions(paths);
  // Found once for the class. If there is none, each verdict says so.
  const python = await findPython(options.python).catch(() => options.python);

  const verdicts = await untilInterrupted((signal) =>
    checkAll(submissions, { stop, grid, python, signal }),
  );
  if (!verdicts) return;
  if (verdicts.some(({ verdict }) => verdict !== 'pass')) process.exitCode = NOT_PASSED;
  try {
    if (csv !== undefined) orFail(csv, () => writeFileSync(csv, asCsv(verdicts)));
  } finally {
    await print(json ? asJson(verdicts) : asText(verdicts, stop));
  }
}

async function chooseGrid({ grid: file, stop: flag }: ClassOptions): Promise<Task> {
  if (file === undefined) return { stop: flag ?? DEFAULT_STOP };
  const source = await loadGrid(file);
  const [grid, stop] = [toRows(source.grid), flag ?? source.stop ?? DEFAULT_STOP];
  const refusal = whyNotComparable(grid, stop);
  if (refusal) throw new Failure(`${nameOf(file)}: ${refusal}`);
  tell(describeInput(file, source));
  return { stop, grid };
}

async function checkAll(submissions: Submission[], options: Task): Promise<Verdict[]> {
  const total = submissions.length;
  if (total > 1) tell(`Checking ${counted(total, 'submission')}. Ctrl+C stops.`);
  let done = 0;
  const checkNext = async (submission: Submission) => {
    const result = await checkOne(submission, options);
    if (total > 1) tell(`[${++done}/${total}] ${result.verdict} ${printable(result.file)}`);
    return result;
  };
  // Even after an interruption every check is awaited, so that each can clear up.
  return pMap(submissions, checkNext, { concurrency: availableParallelism(), stopOnError: false });
}

async function checkOne({ path, found }: Submission, options: Task): Promise<Verdict> {
  const { stop, signal, grid } = options;
  signal?.throwIfAborted();
  if (!found) return errorVerdict(path, stop, NO_SOLUTION);
  try {
    return await (grid ? compareSolution(path, grid, options) : checkSolution(path, options));
  } catch (cause) {
    signal?.throwIfAborted();
    return errorVerdict(path, stop, `The check could not be completed: ${String(cause)}`);
  }
}

/** Solutions run in process groups of their own, which a terminal's Ctrl+C does not reach. */
async function untilInterrupted<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result | undefined> {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal); // One for each core.
  const interrupt = (name: NodeJS.Signals) => {
    process.exitCode = 128 + system.signals[name];
    controller.abort();
  };
  for (const name of STOP_SIGNALS) process.on(name, interrupt);
  try {
    return await work(controller.signal);
  } catch (error) {
    if (!controller.signal.aborted) throw error;
    tell('Stopped before every solution was checked');
    return undefined;
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, interrupt);
  }
}

/** Before the work, not minutes later. */
function refuseUnfitOutput(path: string): void {
  // `--csv a.py b.py` is an easy slip, and would overwrite a submission.
  if (path.endsWith('.py') || path === '-') {
    throw new Failure(`${printable(path)}: --csv takes a file to write, such as marks.csv`);
  }
  const existing = orFail(path, () => statSync(path, { throwIfNoEntry: false }));
  if (existing?.isDirectory()) throw new Failure(`${printable(path)}: this is a folder`);
  orFail(path, () => accessSync(existing ? path : dirname(path), constants.W_OK));
}

function orFail<Result>(path: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw systemFailure(printable(path), error);
  }
}
