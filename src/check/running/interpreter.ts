// Finds a Python to run solutions with.
import { once } from 'node:events';
import { spawn } from 'cross-spawn';
import which from 'which';
import { CannotCheck } from '../verdict';
import { readOutput } from './read-output';

/** What a Python says of itself. The name that starts it is often a script, which is slow. */
export interface Interpreter {
  executable: string;
  /** The same, but for a Windows environment the Python that its launcher goes on to start. */
  base: string;
  /** Where `pip install --user` puts packages, which a bare environment would not tell it. */
  userBase: string;
}

/** It has no character that a .bat file would take for its own. */
const PROBE =
  'import json, site, sys; print(); print(json.dumps([sys.version_info[1], sys.executable, ' +
  "getattr(sys, '_base_executable', None), site.getuserbase()]))";
const PROBE_TIMEOUT = 60_000;
const OLDEST_MINOR = 8;
/** The number is the exit status of cmd, and of the alias that only advertises the Store. */
const MISSING: unknown[] = ['ENOENT', 9009];

const USUAL = ['python3', 'python'];
const COMMANDS: Partial<Record<NodeJS.Platform, string[]>> = {
  // An active environment has only `python`, and python.org's installer adds only `py`.
  win32: ['python', 'py -3', 'python3'],
  // Homebrew's and python.org's may be off the PATH, or behind Apple's stub.
  darwin: [...USUAL, '/opt/homebrew/bin/python3', '/usr/local/bin/python3'],
};

/** The interpreter that a check would use. */
export async function findInterpreter(chosen?: string, signal?: AbortSignal): Promise<Interpreter> {
  const tried: string[] = [];
  for (const command of chosen ? [chosen] : (COMMANDS[process.platform] ?? USUAL)) {
    const found = await probe(command, signal);
    signal?.throwIfAborted();
    if (typeof found !== 'string') return found;
    tried.push(`${command} (${found})`);
  }
  throw new CannotCheck(
    `No Python found. Tried ${new Intl.ListFormat('en-GB').format(tried)}. ` +
      `Install Python 3.${OLDEST_MINOR} or later, or choose one: with --python on the command ` +
      'line, or in the editor with the Python extension\'s "Python: Select Interpreter".',
  );
}

/** The interpreter that a command starts, or why it is of no use. */
async function probe(command: string, signal?: AbortSignal): Promise<Interpreter | string> {
  if (await isAppleStub(command)) return "only a stub without Apple's developer tools";
  const [program, ...flags] = command.startsWith('py -') ? command.split(' ') : [command];
  try {
    const output = await runForOutput(program, [...flags, '-I', '-c', PROBE], signal);
    const answer = output.split(/\r?\n/).findLast((line) => line.startsWith('[')) ?? '';
    const [minor, executable, base, userBase] = JSON.parse(answer) as [number, ...string[]];
    if (minor < OLDEST_MINOR) return `Python 3.${minor} is too old`;
    return { executable, base: process.platform === 'win32' ? base : executable, userBase };
  } catch (error) {
    return MISSING.includes((error as { code: unknown }).code)
      ? 'not found'
      : 'does not run as Python 3';
  }
}

/** Starting the stub would open a dialog, at every check. */
async function isAppleStub(command: string): Promise<boolean> {
  if (process.platform !== 'darwin') return false;
  if ((await which(command, { nothrow: true })) !== '/usr/bin/python3') return false;
  return !(await runForOutput('xcode-select', ['--print-path']).catch(() => ''));
}

/** Unlike Node by itself, cross-spawn starts a .bat file. A Store alias it leaves to cmd. */
async function runForOutput(
  program: string,
  args: string[],
  signal?: AbortSignal,
): Promise<string> {
  const child = spawn(program, args, {
    stdio: ['ignore', 'pipe', 'ignore'],
    signal,
    windowsHide: true,
  });
  const timer = setTimeout(() => child.kill(), PROBE_TIMEOUT);
  const succeeded = once(child, 'exit').then(([code]: unknown[]) => {
    if (code !== 0) throw Object.assign(new Error(`${program} failed`), { code });
  });
  try {
    return (await Promise.all([readOutput(child.stdout), succeeded]))[0];
  } finally {
    clearTimeout(timer);
    if (!child.stdout.readableEnded) child.stdout.destroy();
  }
}
