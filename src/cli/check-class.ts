import { setMaxListeners } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { availableParallelism, constants as system, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import pMap from 'p-map';
import {
  type CheckOptions,
  checkSolution,
  compareSolution,
  errorVerdict,
  expand,
  findPython,
  findSubmissions,
  forTeacher,
  type Marked,
  marked,
  printable,
  type Submission,
  type Verdict,
  whyNotComparable,
} from '../check';
import { toRows } from '../engine/grid';
import { DEFAULT_STOP, type StopRule } from '../engine/outcome';
import { counted } from '../engine/words';
import { asCsv } from './check-csv';
import { isReport, vetReport, writeReport } from './check-report';
import { asJson, asText } from './check-text';
import { SUBMISSION, vetOutput, writeOutput } from './destination';
import { Failure } from './failure';
import { describeInput, loadGrid, nameOf } from './input';
import { outliveReaders, print, tell } from './output';

const NOT_PASSED = 1;
const STOP_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export interface ClassOptions {
  stop?: StopRule;
  json?: boolean;
  csv?: string;
  report?: string;
  python?: string;
  grid?: string;
}

interface Task extends CheckOptions {
  /** The one grid to check on, in place of the checker's own. */
  grid?: number[][];
}

export async function checkClass(paths: string[], options: ClassOptions): Promise<void> {
  const { json, csv, report } = options;
  outliveReaders(); // There is clearing up to do, and an exit status to give.
  // `--csv a.py b.py` is an easy slip.
  if (csv === '-' || SUBMISSION.test(csv ?? '')) {
    throw new Failure(`${printable(csv ?? '')}: --csv takes a file to write, such as marks.csv`);
  }
  const { stop, grid } = await chooseGrid(options);
  const inputsOf = (submissions: Submission[]) => [
    ...submissions.map(({ path }) => path),
    ...(options.grid === undefined ? [] : [options.grid]),
  ];

  const marks = await untilInterrupted((signal) =>
    withScratch(async (scratch) => {
      const submissions = await find(paths, scratch, signal);
      if (csv !== undefined) await vetOutput(csv, inputsOf(submissions));
      if (report !== undefined) await vetReport(report, submissions);
      // Found once for the class. If there is none, each verdict says so.
      const python = await findPython(options.python).catch(() => options.python);
      return checkAll(submissions, { stop, grid, python, signal });
    }),
  );
  if (!marks) return;
  const verdicts = marks.map(forTeacher);
  if (verdicts.some(({ verdict }) => verdict !== 'pass')) process.exitCode = NOT_PASSED;
  try {
    if (csv !== undefined) await writeOutput(csv, [asCsv(verdicts)], inputsOf(marks));
    if (report !== undefined) await writeReport(report, marks);
  } finally {
    await print(json ? asJson(verdicts) : asText(verdicts, stop));
  }
}

/** A submission that two of the paths lead to counts once. */
async function find(paths: string[], scratch: string, signal: AbortSignal): Promise<Submission[]> {
  const all: Submission[] = [];
  for (const path of paths) {
    const roots = await expand(path, scratch);
    if (roots.length === 0) throw new Failure(`${printable(path)}: no such file or directory`);
    const earlier = new Set(all.map(({ shown }) => resolve(shown)));
    const found = await findSubmissions(roots, { scratch, signal, ignores: isReport });
    all.push(...found.filter(({ shown }) => !earlier.has(resolve(shown))));
  }
  if (all.length === 0) throw new Failure(`${printable(paths[0])}: this is a report, not a class`);
  return all;
}

async function withScratch<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), 'overflow-grid-class-'));
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function chooseGrid({ grid: file, stop: flag }: ClassOptions): Promise<Task> {
  if (file === undefined) return { stop: flag ?? DEFAULT_STOP };
  const source = await loadGrid(file);
  const stop = flag ?? source.stop ?? DEFAULT_STOP;
  const refusal = whyNotComparable(source.grid, stop);
  if (refusal) throw new Failure(`${nameOf(file)}: ${refusal}`);
  tell(describeInput(file, source));
  return { stop, grid: toRows(source.grid) };
}

async function checkAll(submissions: Submission[], options: Task): Promise<Marked[]> {
  const total = submissions.length;
  if (total > 1) tell(`Checking ${counted(total, 'submission')}. Ctrl+C stops.`);
  let done = 0;
  const checkNext = async (submission: Submission) => {
    const mark = marked(submission, await checkOne(submission, options));
    if (total > 1) tell(`[${++done}/${total}] ${mark.result.verdict} ${printable(mark.shown)}`);
    return mark;
  };
  // Even after an interruption every check is awaited, so that each can clear up.
  return pMap(submissions, checkNext, { concurrency: availableParallelism(), stopOnError: false });
}

async function checkOne({ path, trouble }: Submission, options: Task): Promise<Verdict> {
  const { stop, signal, grid } = options;
  signal?.throwIfAborted();
  if (trouble) return errorVerdict(path, stop, trouble);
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
