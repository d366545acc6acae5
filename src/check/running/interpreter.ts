import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import which from 'which';
import { CannotCheck } from '../verdict';

const PROBE = 'import sys; sys.version_info >= (3, 8) and sys.stdout.write(sys.executable)';
const PROBE_TIMEOUT = 60_000;

/**
 * The interpreter's own path. A name on the PATH is often a version manager's script, which is
 * slow and would not work in a bare environment, or Windows' advertisement for its store.
 */
export async function findPython(chosen?: string, signal?: AbortSignal): Promise<string> {
  for (const name of chosen ? [chosen] : ['python3', 'python']) {
    try {
      const args = ['-I', '-X', 'utf8', '-c', PROBE];
      const options = { signal, timeout: PROBE_TIMEOUT, windowsHide: true };
      const { stdout } = await promisify(execFile)(await which(name), args, options);
      const path = stdout.split('\n').at(-1);
      if (path) return path;
    } catch {
      signal?.throwIfAborted();
    }
  }
  throw new CannotCheck(
    chosen
      ? `No Python found: ${chosen} does not run as Python 3.8 or later.`
      : 'No Python found. Install Python 3.8 or later, and put python3 or python on the PATH.',
  );
}
