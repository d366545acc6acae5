import { basename } from 'node:path';
import { MAX_SOLUTION_SECONDS } from '../limits';
import { CannotCheck, type ListForm } from '../verdict';
import { findInterpreter, type Interpreter } from './interpreter';
import {
  type ImportReport,
  type ImportRequest,
  type Problem,
  findProblem,
  type Refusal,
  type Reply,
  type RunnerRequest,
} from './protocol';
import { type Launch, Runner } from './runner';
import { SourceFiles } from './source-files';
import { readSources } from './sources';

export interface RunOptions {
  /** The interpreter. Without it, the first of this system's usual ones that works. */
  python?: string | Interpreter;
  /** Aborting rejects with its reason, once the process and the temporary copy are gone. */
  signal?: AbortSignal;
}

/** How the solution is to have been imported for a series of calls. */
export interface ImportOptions {
  /** Import it again, even if it is already imported in this way. */
  fresh?: boolean;
  rightList?: ListForm;
  isTraced?: boolean;
}

/** Importing the solution went wrong, so nothing in it can be called. */
export class ImportFailure extends Error {
  constructor(
    readonly problem: Problem,
    readonly files: SourceFiles,
  ) {
    super('The solution could not be imported.');
  }
}

/** A student's code as it was when the check began. Its process is replaced whenever it ends. */
export class Program {
  /** Which of the two functions it lacks. */
  missing: string[] = [];
  /** The import ended early, with `input()` or `exit()`, but after both functions were defined. */
  interruption: Problem | undefined;
  /** The first thing that the sandbox refused, and that the solution carried on after. */
  refusal: Refusal | undefined;

  private runner: Runner | undefined;
  /** The request by which the running process last imported it, as JSON. */
  private lastImport = '';
  private secondsUsed = 0;

  private constructor(
    readonly files: SourceFiles,
    private readonly launch: Launch,
  ) {}

  /**
   * Imports a solution, and lends it to the work.
   * @param meanwhile Something to prepare while Python is starting.
   * @throws {CannotCheck | ImportFailure}
   */
  static async use<Result>(
    file: string,
    { python, signal }: RunOptions,
    work: (program: Program) => Promise<Result>,
    meanwhile?: () => unknown,
  ): Promise<Result> {
    const sources = await readSources(file);
    const interpreter = typeof python === 'object' ? python : await findInterpreter(python, signal);
    const launch = { sources, python: interpreter, file: basename(file), signal };
    const program = new Program(new SourceFiles(file, sources), launch);
    try {
      program.runner = await Runner.start(launch, meanwhile);
      await program.importAs({});
      return await work(program);
    } finally {
      await program.end();
      signal?.throwIfAborted();
    }
  }

  has(name: 'overflow' | 'get_overflow_list'): boolean {
    return !this.missing.includes(name);
  }

  /** A reply to each request in turn, up to one that ends the process. */
  async *ask(requests: readonly RunnerRequest[], options: ImportOptions): AsyncGenerator<Reply> {
    const runner = await this.importAs(options);
    runner.send(requests);
    let answered = 0;
    try {
      for (const request of requests) {
        const reply = await this.receive(runner, request);
        if (!reply.isLast) answered++;
        yield reply;
        if (reply.isLast) return;
      }
    } finally {
      // The process has ended, or is still at work on requests that nobody is waiting for.
      if (answered < requests.length) await this.end();
    }
  }

  private async importAs({ fresh, rightList, isTraced = false }: ImportOptions): Promise<Runner> {
    const runner = (this.runner ??= await Runner.start(this.launch));
    const request: ImportRequest = { kind: 'import', rightList: rightList ?? null, isTraced };
    if (!fresh && JSON.stringify(request) === this.lastImport) return runner;

    runner.send([request]);
    const { report } = (await this.receive(runner, request)) as Reply<ImportReport>;
    const problem = findProblem(report);
    // A demo below the functions, which asks for input or exits, does not make them wrong.
    const isDemo = report.missing.length === 0 && ['input', 'exit'].includes(report.ending.kind);
    if (problem && !isDemo) throw new ImportFailure(problem, this.files);
    this.interruption = problem;
    if (!rightList) this.missing = report.missing;
    this.lastImport = JSON.stringify(request);
    return runner;
  }

  private async receive(runner: Runner, request: RunnerRequest): Promise<Reply> {
    const reply = await runner.receive(request);
    if (reply.report.ending.kind === 'returned') this.refusal ??= reply.refusals.at(0);
    this.secondsUsed += reply.seconds;
    if (this.secondsUsed <= MAX_SOLUTION_SECONDS) return reply;
    throw new CannotCheck(
      `The solution is too slow to check. It used over ${MAX_SOLUTION_SECONDS} seconds of processor time.`,
    );
  }

  private async end(): Promise<void> {
    await this.runner?.close();
    this.runner = undefined;
    this.lastImport = '';
  }
}
