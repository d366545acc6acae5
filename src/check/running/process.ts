import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import { LONGEST_PAUSE, MAX_REPLY_BYTES, MEGABYTES, SECONDS } from '../limits';
import { CannotCheck } from '../verdict';
import type { Interpreter } from './interpreter';
import keeper from './python/keeper.py';
import { MODULES } from './python/modules';
import type { Reply, Request } from './reply';
import type { Sources } from './sources';

/** How Python's `faulthandler` begins its last words. */
const TIMED_OUT = 'Timeout (';

export interface Launch {
  python: Interpreter;
  /** The solution's name among the sources. */
  file: string;
  sources: Sources;
  signal: AbortSignal;
}

/** The first line for keeper.py. */
interface Plan {
  python: string;
  /** Where to make the temporary folder. */
  within: string;
  files: [path: string, base64: string][];
}

/**
 * runner.py in a process of its own, on a fresh copy of the sources. Both belong to keeper.py,
 * which clears them away when this end hangs up. So nothing here sends a signal.
 */
export class Runner {
  private readonly lines: AsyncIterator<string, undefined>;
  private readonly ended: Promise<unknown>;
  private readonly hangUp: () => void;

  private constructor(
    private readonly child: ChildProcessByStdio<Writable, Readable, null>,
    private readonly signal: AbortSignal,
  ) {
    const reader = createInterface({ input: child.stdout });
    this.lines = reader[Symbol.asyncIterator]();
    this.hangUp = () => {
      reader.close();
      child.stdout.destroy();
      child.stdin.destroy();
    };
    this.ended = once(child, 'exit').catch(this.hangUp);
    let bytes = 0;
    child.stdout.on('data', (chunk: Buffer) => {
      if ((bytes += chunk.length) > MAX_REPLY_BYTES) this.hangUp();
    });
    child.stdin.on('error', () => undefined); // That the process has ended shows in its replies.
    signal.addEventListener('abort', this.hangUp);
  }

  /** The caller must `close` it. */
  static async start(launch: Launch): Promise<Runner> {
    const { python, signal } = launch;
    signal.throwIfAborted();
    const child = spawn(python.base, ['-I', '-S', '-X', 'utf8', '-c', keeper], {
      env: bareEnvironment(python),
      stdio: ['pipe', 'pipe', 'ignore'],
      detached: true, // It must outlive this process, and a terminal's Ctrl+C.
      windowsHide: true,
    });
    const runner = new Runner(child, signal);
    try {
      const greeting = randomUUID();
      runner.send([planFor(launch, greeting)]);
      await runner.awaitLine(greeting);
      return runner;
    } catch (error) {
      await runner.close();
      throw error;
    }
  }

  send(messages: readonly (Request | Plan)[]): void {
    this.child.stdin.write(messages.map((message) => `${JSON.stringify(message)}\n`).join(''));
  }

  /** The next line. If the process has ended without one, a reply that says why. */
  async receive(): Promise<Reply> {
    const line = (await this.nextLine()) ?? '';
    const kind = line.startsWith(TIMED_OUT) ? 'time' : 'died';
    return parse(line) ?? { problem: { kind }, last: true };
  }

  /** Afterwards the processes and the copy are gone. */
  async close(): Promise<void> {
    this.signal.removeEventListener('abort', this.hangUp);
    this.hangUp();
    await this.ended;
  }

  /** Python's own start-up may print first. The solution's prints never come this way. */
  private async awaitLine(greeting: string): Promise<void> {
    let said = '';
    for (let line; (line = await this.nextLine()) !== greeting; said = line || said) {
      if (line === undefined) {
        const cause = said && `: ${said}`;
        throw new CannotCheck(`Python could not be started to run the solution${cause}.`);
      }
    }
  }

  private async nextLine(): Promise<string | undefined> {
    const { value } = await this.lines.next();
    this.signal.throwIfAborted();
    return value;
  }
}

function planFor({ python, file, sources }: Launch, greeting: string): Plan {
  const limits = { importSeconds: SECONDS.import, longestPause: LONGEST_PAUSE };
  const entry = (path: string, contents: string | Buffer): Plan['files'][number] => [
    path,
    Buffer.from(contents).toString('base64'),
  ];
  return {
    python: python.executable,
    within: resolve(tmpdir()),
    files: [
      entry('job', JSON.stringify({ ...limits, megabytes: MEGABYTES, file, greeting })),
      ...Object.entries(MODULES).map(([name, text]) => entry(`${name}.py`, text)),
      ...[...sources].map(([path, source]) => entry(join('copy', path), source)),
    ],
  };
}

function parse(line: string): Reply | undefined {
  try {
    const message: unknown = JSON.parse(line);
    return message instanceof Object ? message : undefined;
  } catch {
    return undefined; // A line is cut short when its process dies.
  }
}

function bareEnvironment({ userBase }: Interpreter): NodeJS.ProcessEnv {
  const { SYSTEMROOT, LD_LIBRARY_PATH } = process.env; // Some Pythons cannot start without these.
  return {
    SYSTEMROOT,
    LD_LIBRARY_PATH,
    PYTHONUSERBASE: userBase,
    PYTHONHASHSEED: '0', // Sets of strings come in the same order every time.
    OPENBLAS_NUM_THREADS: '1', // NumPy's threads would use up the memory limit.
  };
}
