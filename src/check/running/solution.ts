import { basename, dirname, join } from 'node:path';
import { MAX_WAIT } from '../limits';
import { CannotCheck, type Place } from '../verdict';
import { describeProblem, TOO_SLOW } from '../wording/problems';
import { findInterpreter } from './interpreter';
import { type Launch, Runner } from './process';
import type { Loaded, Reply, Request } from './reply';
import { readSources } from './sources';

export interface RunOptions {
  /** The interpreter. Without it, the first of this system's usual ones that works. */
  python?: string;
  /** Aborting rejects with its reason, once the processes and the temporary copy are gone. */
  signal?: AbortSignal;
}

/** A student's code as it was when the check began. Its process is replaced whenever it ends. */
export class Solution {
  loaded: Loaded = {};
  private runner: Runner | undefined;

  private constructor(
    readonly file: string,
    private readonly launch: Launch,
  ) {}

  /** Imports a solution, and gives the work a limited time with it. */
  static async use<Result>(
    file: string,
    { python, signal }: RunOptions,
    work: (solution: Solution) => Promise<Result>,
  ): Promise<Result> {
    const launch = {
      sources: await readSources(file),
      python: await findInterpreter(python, signal),
    };
    const waiting = new AbortController();
    const timer = setTimeout(() => waiting.abort(new CannotCheck(TOO_SLOW)), MAX_WAIT * 1000);
    const either = AbortSignal.any(signal ? [signal, waiting.signal] : [waiting.signal]);
    const solution = new Solution(file, { ...launch, file: basename(file), signal: either });
    try {
      await solution.start();
      return await work(solution);
    } finally {
      clearTimeout(timer);
      await solution.end();
      signal?.throwIfAborted();
    }
  }

  has(name: 'overflow' | 'get_overflow_list'): boolean {
    return !this.loaded.missing?.includes(name);
  }

  /** A reply to each request in turn, up to one that ends the process. */
  async *ask(requests: readonly Request[]): AsyncGenerator<Reply, void> {
    const runner = this.runner ?? (await this.start());
    runner.send(requests);
    let owed = requests.length;
    try {
      while (owed > 0) {
        const reply = await runner.receive();
        if (!reply.last) owed--;
        yield reply;
        if (reply.last) return;
      }
    } finally {
      if (owed > 0) await this.end();
    }
  }

  /** A place that the runner named, in the student's own files. */
  locate(place?: Place): Place | undefined {
    if (!place || !this.launch.sources.has(place.file)) return undefined;
    return { file: this.pathOf(place.file), line: place.line };
  }

  /** The name by which the runner knows the solution's own file. */
  get name(): string {
    return this.launch.file;
  }

  readonly pathOf = (name: string): string =>
    name === this.name ? this.file : join(dirname(this.file), name);

  readonly lineName = ({ file, line }: Place): string =>
    file === this.name ? `line ${line}` : `line ${line} of ${file}`;

  textOf(file = this.name): string {
    return new TextDecoder().decode(this.launch.sources.get(file));
  }

  readonly textAt = ({ file, line }: Place): string => {
    const lines = this.textOf(file).split(/\r\n?|\n/, line);
    return lines.at(line - 1)?.trim() ?? '';
  };

  private async start(): Promise<Runner> {
    const runner = (this.runner = await Runner.start(this.launch));
    const { problem } = (this.loaded = await runner.receive());
    if (!problem) return runner;
    const message = `Importing the solution ${describeProblem(problem, this.lineName)}.`;
    throw new CannotCheck(message, this.locate(problem.place));
  }

  private async end(): Promise<void> {
    await this.runner?.close();
    this.runner = undefined;
  }
}
