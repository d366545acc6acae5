import { type ChildProcessByStdio, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable, Writable } from 'node:stream';
import killTree from 'tree-kill';
import { LONGEST_PAUSE, MAX_REPLY_BYTES, MEGABYTES, SECONDS } from '../limits';
import { CannotCheck } from '../verdict';
import { MODULES } from './python/modules';
import type { Reply, Request } from './reply';
import type { Sources } from './sources';

export interface Launch {
  python: string;
  /** The solution's name among the sources. */
  file: string;
  sources: Sources;
  signal: AbortSignal;
}

/** runner.py in a process of its own, on a fresh copy of the sources. */
export class Runner {
  private readonly lines: AsyncIterator<string, undefined>;
  private readonly ended: Promise<void>;
  private readonly hangUp: () => void;

  private constructor(
    private readonly child: ChildProcessByStdio<Writable, Readable, null>,
    private readonly scratch: string,
    private readonly signal: AbortSignal,
  ) {
    const reader = createInterface({ input: child.stdout });
    this.lines = reader[Symbol.asyncIterator]();
    this.hangUp = () => {
      reader.close();
      child.stdout.destroy();
    };
    // Whatever the solution started would otherwise keep the pipe open.
    this.ended = once(child, 'exit').then(() => this.endGroup(), this.hangUp);
    let bytes = 0;
    child.stdout.on('data', (chunk: Buffer) => {
      if ((bytes += chunk.length) > MAX_REPLY_BYTES) this.hangUp();
    });
    child.stdin.on('error', () => undefined); // That the process has ended shows in its replies.
    signal.addEventListener('abort', this.hangUp);
  }

  /** The caller must `close` it. */
  static async start({ python, file, sources, signal }: Launch): Promise<Runner> {
    signal.throwIfAborted();
    const scratch = await mkdtemp(join(tmpdir(), 'overflow-grid-check-'));
    let started: Runner | undefined;
    try {
      const greeting = randomUUID();
      const limits = { importSeconds: SECONDS.import, longestPause: LONGEST_PAUSE };
      const write = async (path: string, contents: string | Buffer) => {
        await mkdir(dirname(join(scratch, path)), { recursive: true });
        await writeFile(join(scratch, path), contents);
      };
      await Promise.all([
        write('job', JSON.stringify({ ...limits, megabytes: MEGABYTES, file, greeting })),
        ...Object.entries(MODULES).map(([name, text]) => write(`${name}.py`, text)),
        ...[...sources].map(([path, source]) => write(join('copy', path), source)),
      ]);
      signal.throwIfAborted();
      const paths = ['runner.py', 'job'].map((name) => join(scratch, name));
      const child = spawn(python, ['-B', '-X', 'utf8', ...paths], {
        cwd: join(scratch, 'copy'),
        env: bareEnvironment(scratch),
        stdio: ['pipe', 'pipe', 'ignore'],
        detached: process.platform !== 'win32',
        windowsHide: true,
      });
      started = new Runner(child, scratch, signal);
      await started.awaitLine(greeting);
      return started;
    } catch (error) {
      await (started?.close() ?? remove(scratch));
      throw error;
    }
  }

  send(requests: readonly Request[]): void {
    this.child.stdin.write(requests.map((request) => `${JSON.stringify(request)}\n`).join(''));
  }

  /** The next line. If the process has ended without one, a reply that says why. */
  async receive(): Promise<Reply> {
    const reply = parse(await this.nextLine());
    if (reply) return reply;
    await this.kill();
    const kind = this.child.signalCode === 'SIGXCPU' ? 'time' : 'died';
    return { problem: { kind }, last: true };
  }

  /** Afterwards the processes and the copy are gone. */
  async close(): Promise<void> {
    this.signal.removeEventListener('abort', this.hangUp);
    await this.kill();
    this.hangUp();
    this.child.stdin.destroy();
    await remove(this.scratch);
  }

  /** Python's own start-up may print first. The solution's prints never come this way. */
  private async awaitLine(greeting: string): Promise<void> {
    for (let line; (line = await this.nextLine()) !== greeting;) {
      if (line === undefined) {
        throw new CannotCheck('Python could not be started to run the solution.');
      }
    }
  }

  private async nextLine(): Promise<string | undefined> {
    const { value } = await this.lines.next();
    this.signal.throwIfAborted();
    return value;
  }

  private async kill(): Promise<void> {
    if (this.child.exitCode === null && this.child.signalCode === null) this.endGroup();
    await this.ended;
  }

  private endGroup(): void {
    const { pid, exitCode } = this.child;
    if (pid === undefined) return;
    if (process.platform === 'win32') {
      // Where `taskkill` is missing or refused, the runner itself must still end.
      if (exitCode === null) killTree(pid, () => this.child.kill());
      return;
    }
    try {
      process.kill(-pid, 'SIGKILL');
    } catch {
      // The group is already empty.
    }
  }
}

/** A solution can make its folder impossible to remove, which must not cost it its verdict. */
function remove(folder: string): Promise<void> {
  return rm(folder, { recursive: true, force: true, maxRetries: 5 }).catch(() => undefined);
}

function parse(line = ''): Reply | undefined {
  try {
    const message: unknown = JSON.parse(line);
    return message instanceof Object ? message : undefined;
  } catch {
    return undefined; // A line is cut short when its process dies.
  }
}

function bareEnvironment(scratch: string): NodeJS.ProcessEnv {
  const { SYSTEMROOT, LD_LIBRARY_PATH } = process.env; // Some Pythons cannot start without these.
  return {
    SYSTEMROOT,
    LD_LIBRARY_PATH,
    HOME: scratch,
    TMPDIR: scratch,
    TEMP: scratch,
    PYTHONHASHSEED: '0', // Sets of strings come in the same order every time.
    OPENBLAS_NUM_THREADS: '1', // NumPy's threads would use up the memory limit.
  };
}
