import { spawnSync } from 'node:child_process';

const NAMES = process.platform === 'win32' ? ['python', 'py'] : ['python3'];
const WHERE = 'import json, sys; print(json.dumps(sys.executable))';

/** The path of Python itself, since a version manager's script would add to every start. */
export const PYTHON = locate();

function locate(): string {
  for (const name of NAMES) {
    // Only a shell starts a .bat file.
    const { status, stdout } = spawnSync(`${name} -c "${WHERE}"`, { shell: true });
    if (status === 0) return JSON.parse(String(stdout));
  }
  throw new Error(`The tests need Python 3.8 or later on the PATH, as ${NAMES.join(' or ')}.`);
}
