import { type ChildProcess, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import type { Readable } from 'node:stream';
import killTree from 'tree-kill';
import { MAX_REPLY_BYTES } from './limits';
import type { Problem } from './reply';
import runner from './runner.py';
import type { Sources } from './sources';
import { CannotCheck } from './verdict';

/** The runner keeps its own time. This is for when it cannot, as in a process that was stopped. */
const LONGEST_SILENCE = 45_000;

export interface Launch {
  python: string;
  sources: Sources;
  signal?: AbortSignal;
}

/**
 * Runs a job in a fresh process on a fresh copy of the sources, and yields the runner's lines. When
 * they run out, the last says why. However the caller leaves, the processes and the copy are gone.
 */
export async function* runJob(launch: Launch, job: object): AsyncGenerator<object, void> {
  const { python, sources, signal } = launch;
  signal?.throwIfAborted();
  const scratch = await mkdtemp(join(tmpdir(), 'overflow-grid-check-'));
  try {
    const [copy, script, jobFile] = ['copy', 'run-job.py', 'job'].map((name) =>
      join(scratch, name),
    );
    const greeting = randomUUID();
    await writeFile(script, runner);
    await writeFile(jobFile, JSON.stringify({ ...job, greeting }));
    for (const [path, source] of sources) {
      await mkdir(dirname(join(copy, path)), { recursive: true });
      await writeFile(join(copy, path), source);
    }
    signal?.throwIfAborted();
    const child = spawn(python, ['-B', '-X', 'utf8', script, jobFile], {
      cwd: copy,
      env: bareEnvironment(scratch),
      stdio: ['ignore', 'pipe', 'ignore'],
      detached: process.platform !== 'win32',
      windowsHide: true,
    });
    yield* listen(child, greeting, signal);
  } finally {
    // A solution can make its folder impossible to remove, which must not cost it its verdict.
    await rm(scratch, { recursive: true, force: true, maxRetries: 5 }).catch(() => undefined);
  }
}

async function* listen(
  child: ChildProcess & { stdout: Readable },
  greeting: string,
  signal?: AbortSignal,
): AsyncGenerator<object, void> {
  const lines = createInterface({ input: child.stdout });
  const hangUp = () => {
    lines.close();
    child.stdout.destroy();
  };
  // Whatever the solution started would otherwise keep the pipe open.
  const ended = once(child, 'exit').then(
    () => endGroup(child),
    () => hangUp(),
  );
  let [greeted, silent, bytes] = [false, false, 0];
  const silence = setTimeout(() => {
    silent = true;
    hangUp();
  }, LONGEST_SILENCE);
  child.stdout.on('data', (chunk: Buffer) => {
    silence.refresh();
    if ((bytes += chunk.length) > MAX_REPLY_BYTES) hangUp();
  });
  signal?.addEventListener('abort', hangUp);

  try {
    for await (const line of lines) {
      // Python's own start-up may print first. The solution's prints never come this way.
      if (greeted) yield parse(line);
      else greeted = line === greeting;
    }
  } finally {
    clearTimeout(silence);
    signal?.removeEventListener('abort', hangUp);
    if (child.exitCode === null && child.signalCode === null) endGroup(child);
    await ended;
    hangUp();
  }
  signal?.throwIfAborted();
  if (!greeted) throw new CannotCheck('Python could not be started to run the solution.');
  const timedOut = silent || child.signalCode === 'SIGXCPU';
  yield { problem: { kind: timedOut ? 'time' : 'died' } satisfies Problem };
}

function parse(line: string): object {
  try {
    const message: unknown = JSON.parse(line);
    if (message instanceof Object) return message;
  } catch {
    // A line is cut short when its process dies.
  }
  return { problem: { kind: 'died' } satisfies Problem };
}

function endGroup({ pid, exitCode }: ChildProcess): void {
  if (pid === undefined) return;
  if (process.platform === 'win32') {
    if (exitCode === null) killTree(pid, () => undefined);
    return;
  }
  try {
    process.kill(-pid, 'SIGKILL');
  } catch {
    // The group is already empty.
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
