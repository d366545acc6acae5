// The `check` command's work: find the submissions, check them, and write the results.
import { setMaxListeners } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { availableParallelism, constants as system, tmpdir } from 'node:os';
import { join } from 'node:path';
import pMap from 'p-map';
import {
  type CheckedSubmission,
  type CheckOptions,
  checkSolution,
  checkSubmission,
  compareSolution,
  errorVerdict,
  expandWildcards,
  findInterpreter,
  findSubmissions,
  printable,
  type Submission,
  type Verdict,
  whyNotComparable,
} from '../check';
import { toRows } from '../engine/grid';
import { DEFAULT_STOP, type StopRule } from '../engine/outcome';
import { counted } from '../engine/humanize';
import { validateCsvPath, writeCsv } from './check-csv';
import { isReport, validateReportFolder, writeReport } from './check-report';
import { asJson, asText } from './check-text';
import { SUBMISSION } from './destination';
import { CommandError } from './command-error';
import { describeInput, loadGrid, displayName } from './input';
import { surviveClosedPipe, print, printMessage } from './output';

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

interface CheckSettings extends CheckOptions {
  /** The one grid to check on, in place of the checker's own. */
  grid?: number[][];
}

export async function checkClass(paths: string[], options: ClassOptions): Promise<void> {
  const { json, csv, report } = options;
  surviveClosedPipe(); // There is clearing up to do, and an exit status to give.
  // In `check --csv a.py b.py` the name of the CSV was forgotten, and a.py would be replaced.
  if (csv === '-' || SUBMISSION.test(csv ?? '')) {
    throw new CommandError(
      `${printable(csv ?? '')}: --csv takes a file to write, such as marks.csv`,
    );
  }
  const { stop, grid } = await chooseGrid(options);

  const checked = await untilInterrupted((signal) =>
    withScratch(async (scratch) => {
      const submissions = await findAll(paths, scratch, signal);
      // With a report to write, the work is worth doing even if the CSV is then refused.
      if (report !== undefined) await validateReportFolder(report, submissions);
      else if (csv !== undefined) await validateCsvPath(csv, listInputs(submissions, options));
      // Found once for the class. If there is none, each verdict says so.
      const python = await findInterpreter(options.python).catch(() => options.python);
      return checkAll(submissions, scratch, { stop, grid, python, signal });
    }),
  );
  if (!checked) return;
  const verdicts = checked.map(({ teacherVerdict }) => teacherVerdict);
  if (verdicts.some(({ verdict }) => verdict !== 'pass')) process.exitCode = NOT_PASSED;
  try {
    await writeFiles(checked, options);
  } finally {
    await print(json ? asJson(verdicts) : asText(verdicts, stop));
    const warnings = new Set(checked.flatMap(({ severalRows }) => severalRows));
    for (const warning of warnings) printMessage(printable(warning));
  }
}

/** The report is written even if the CSV cannot be. */
async function writeFiles(checked: CheckedSubmission[], options: ClassOptions): Promise<void> {
  const { csv, report } = options;
  try {
    if (csv !== undefined) await writeCsv(csv, checked, listInputs(checked, options));
  } finally {
    if (report !== undefined) await writeReport(report, checked);
  }
}

/** The files that the command reads, and so must not write. */
function listInputs(submissions: Submission[], { grid }: ClassOptions): string[] {
  const solutions = submissions.map(({ file }) => file.path);
  return grid === undefined ? solutions : [...solutions, grid];
}

async function findAll(
  paths: string[],
  scratch: string,
  signal: AbortSignal,
): Promise<Submission[]> {
  const roots = [];
  for (const path of paths) {
    const matches = await expandWildcards(path, scratch);
    if (matches.length === 0) {
      throw new CommandError(`${printable(path)}: no such file or directory`);
    }
    roots.push(...matches);
  }
  const submissions = await findSubmissions(roots, { scratch, signal, ignores: isReport });
  if (submissions.length > 0) return submissions;
  const reason = (await isReport(roots[0].path))
    ? 'this is a report, not a class'
    : 'this is not a submission';
  throw new CommandError(`${printable(paths[0])}: ${reason}`);
}

async function withScratch<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = await mkdtemp(join(tmpdir(), 'overflow-grid-class-'));
  try {
    return await work(folder);
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 5 });
  }
}

async function chooseGrid({ grid: file, stop: flag }: ClassOptions): Promise<CheckSettings> {
  if (file === undefined) return { stop: flag ?? DEFAULT_STOP };
  const source = await loadGrid(file);
  const stop = flag ?? source.stop ?? DEFAULT_STOP;
  const refusal = whyNotComparable(source.grid, stop);
  if (refusal) throw new CommandError(`${displayName(file)}: ${refusal}`);
  printMessage(describeInput(file, source));
  return { stop, grid: toRows(source.grid) };
}

async function checkAll(
  submissions: Submission[],
  scratch: string,
  settings: CheckSettings,
): Promise<CheckedSubmission[]> {
  const total = submissions.length;
  if (total > 1) printMessage(`Checking ${counted(total, 'submission')}. Ctrl+C stops.`);
  let done = 0;
  const checkNext = async (submission: Submission) => {
    const checked = await checkSubmission(submission, scratch, (path) =>
      checkFile(path, submission.problem, settings),
    );
    const { verdict, student } = checked.teacherVerdict;
    if (total > 1) printMessage(`[${++done}/${total}] ${verdict} ${printable(student)}`);
    return checked;
  };
  // Even after an interruption every check is awaited, so that each can clear up.
  return pMap(submissions, checkNext, { concurrency: availableParallelism(), stopOnError: false });
}

async function checkFile(
  path: string,
  problem: string | undefined,
  settings: CheckSettings,
): Promise<Verdict> {
  const { stop, signal, grid } = settings;
  signal?.throwIfAborted();
  if (problem) return errorVerdict(path, stop, problem);
  try {
    return await (grid ? compareSolution(path, grid, settings) : checkSolution(path, settings));
  } catch (cause) {
    signal?.throwIfAborted();
    return errorVerdict(path, stop, `The check could not be completed: ${String(cause)}`);
  }
}

/** Ctrl+C aborts the work, and then waits for it to remove its temporary folders. */
async function untilInterrupted<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result | undefined> {
  const controller = new AbortController();
  setMaxListeners(0, controller.signal); // Each running check listens, and Node warns past ten.
  const interrupt = (name: NodeJS.Signals) => {
    process.exitCode = 128 + system.signals[name];
    controller.abort();
  };
  for (const name of STOP_SIGNALS) process.on(name, interrupt);
  try {
    return await work(controller.signal);
  } catch (error) {
    if (!controller.signal.aborted) throw error;
    printMessage('Stopped before every solution was checked');
    return undefined;
  } finally {
    for (const name of STOP_SIGNALS) process.off(name, interrupt);
  }
}
