import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { basename } from 'node:path';
import { createInterface } from 'node:readline';
import BUNDLE from '../../python/bundle.py';
import { RUNNER_MODULES } from '../../python/runner';
import { MAX_REPLY_BYTES } from '../limits';
import { CannotCheck, type Place } from '../verdict';
import type { Interpreter } from './interpreter';
import { type Problem, type Reply, replyWithout, type RunnerRequest } from './protocol';
import { readOutput } from './read-output';
import type { Sources } from './sources';
import { makeTemporaryCopy, type TemporaryCopy } from './temporary-copy';

/** `-c` puts the solution's folder first on the path, where it could hide a module of ours. */
const START = `import sys
del sys.path[0]
${BUNDLE}
import json
modules, file, greeting = json.loads(sys.stdin.buffer.readline())
install_modules(modules)
from _overflow_grid.runner.main import main
main(file, greeting)`;

export interface Launch {
  python: Interpreter;
  /** The solution's name among the sources. */
  file: string;
  sources: Sources;
  signal?: AbortSignal;
}

/** The Python process that calls a solution, in a sandbox, on a temporary copy of its files. */
export class Runner {
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly lines: AsyncIterator<string, undefined>;
  private readonly exited: Promise<unknown>;
  private readonly kill: () => void;
  private unanswered = 0;

  private constructor(
    private readonly copy: TemporaryCopy,
    private readonly launch: Launch,
  ) {
    const { python, signal } = launch;
    const child = spawn(python.executable, ['-B', '-X', 'utf8', '-c', START], {
      cwd: copy.folder,
      env: bareEnvironment(python, copy.folder),
      windowsHide: true,
    });
    const reader = createInterface({ input: child.stdout });
    this.child = child;
    this.lines = reader[Symbol.asyncIterator]();
    this.kill = () => {
      reader.close();
      child.kill('SIGKILL');
      child.stdin.destroy();
      if (!child.stdout.readableEnded) child.stdout.destroy();
    };
    this.exited = once(child, 'exit').catch(this.kill);
    let bytes = 0;
    child.stdout.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > MAX_REPLY_BYTES) this.kill();
    });
    child.stdin.on('error', () => undefined); // That the process has ended shows in its replies.
    signal?.addEventListener('abort', this.kill);
  }

  /**
   * The caller must `close` it.
   * @param meanwhile Work to do while Python is starting.
   */
  static async start(launch: Launch, meanwhile?: () => unknown): Promise<Runner> {
    const runner = new Runner(await makeTemporaryCopy(launch.sources, launch.python), launch);
    try {
      launch.signal?.throwIfAborted();
      const greeting = randomUUID();
      const errors = readOutput(runner.child.stderr);
      runner.child.stdin.write(`${JSON.stringify([RUNNER_MODULES, launch.file, greeting])}\n`);
      meanwhile?.();
      if (await runner.skipPast(greeting)) return runner;
      const cause = (await errors).trim().split(/\r?\n/).at(-1);
      throw new CannotCheck(`Python could not be started to run the solution. ${cause}`.trim());
    } catch (error) {
      await runner.close();
      throw error;
    }
  }

  send(requests: readonly RunnerRequest[]): void {
    this.unanswered += requests.length;
    this.child.stdin.write(requests.map((request) => `${JSON.stringify(request)}\n`).join(''));
  }

  /** The reply to the oldest request that has had none. */
  async receive(request: RunnerRequest): Promise<Reply> {
    const line = (await this.nextLine()) ?? '';
    const reply = parseReply(line);
    if (!reply) return replyWithout(request, await this.readLastWords(line));
    this.unanswered--;
    return reply;
  }

  /** Afterwards the process and the copy are gone. */
  async close(): Promise<void> {
    // An idle runner exits by itself when its input ends. A busy one may never look at that again.
    if (this.unanswered === 0) this.child.stdin.destroy();
    else this.kill();
    await this.exited;
    this.launch.signal?.removeEventListener('abort', this.kill);
    await this.copy.remove();
  }

  /** Python's own start-up may print first. The solution's prints never come this way. */
  private async skipPast(greeting: string): Promise<boolean> {
    let line = await this.nextLine();
    while (line !== undefined && line !== greeting) line = await this.nextLine();
    return line === greeting;
  }

  /** The watchdog's alarm writes "Timeout", and then each thread's traceback, innermost first. */
  private async readLastWords(first: string): Promise<Problem> {
    if (!first.startsWith('Timeout')) return { kind: 'died', place: null };
    for (let line; (line = await this.nextLine()) !== undefined;) {
      const place = this.parsePlace(line);
      if (place) return { kind: 'timeout', place };
    }
    return { kind: 'timeout', place: null };
  }

  /** Such as `  File "/tmp/overflow-grid-check-x/a1_partd.py", line 25 in overflow`. */
  private parsePlace(line: string): Place | undefined {
    const inCopy = line.split(basename(this.copy.folder)).at(1) ?? '';
    const match = /^.(.+)", line (\d+)/.exec(inCopy);
    return match ? { file: match[1], line: Number(match[2]) } : undefined;
  }

  private async nextLine(): Promise<string | undefined> {
    const { value } = await this.lines.next();
    this.launch.signal?.throwIfAborted();
    return value;
  }
}

function parseReply(line: string): Reply | undefined {
  try {
    const message: unknown = JSON.parse(line);
    return message instanceof Object && 'report' in message ? (message as Reply) : undefined;
  } catch {
    return undefined; // A line is cut short when its process dies.
  }
}

function bareEnvironment({ userBase }: Interpreter, folder: string): NodeJS.ProcessEnv {
  const { SYSTEMROOT, LD_LIBRARY_PATH } = process.env; // Some Pythons cannot start without these.
  return {
    SYSTEMROOT,
    LD_LIBRARY_PATH,
    HOME: folder,
    USERPROFILE: folder,
    TMPDIR: folder,
    TEMP: folder,
    PYTHONUSERBASE: userBase,
    PYTHONHASHSEED: '0', // Sets of strings come in the same order every time.
    PYTHONBREAKPOINT: '0', // Nobody is there to use a debugger.
    // Threads of NumPy's, and a heap for each thread, would use up the memory limit.
    OPENBLAS_NUM_THREADS: '1',
    MALLOC_ARENA_MAX: '1',
  };
}
