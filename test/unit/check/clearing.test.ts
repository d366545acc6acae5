import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import {
  announcing,
  assertCleared,
  assertVerdict,
  awaitAnnouncement,
  isRunning,
  RIGHT,
  submissions,
} from './support';
import { checkSolution } from '../../../src/check';
import { PYTHON } from '../../support/python';
import { commandLine } from '../cli/program';
import { overlapTests, under } from './quickly';

const WINDOWS = process.platform === 'win32';

describe('what a solution leaves behind', () => {
  overlapTests();
  const submit = submissions();
  const cli = commandLine();

  /** Checks a solution that announces itself on its first import, and then goes on with `rest`. */
  async function check(rest: string, python = PYTHON) {
    const name = randomUUID();
    const firstTime = `import sys\nif not hasattr(sys, "seen"):\n    sys.seen = True${announcing(name).replaceAll('\n', '\n    ')}\n`;
    const [result, running] = await Promise.all([
      checkSolution(submit(firstTime + rest), { stop: 'stable', python }),
      awaitAnnouncement(name),
    ]);
    return { result, running };
  }

  it('is gone after a pass', async () => {
    const { result, running } = await check(RIGHT);
    assertVerdict(result, 'pass');
    assertCleared(running);
  });

  it('is gone after it dies', async () => {
    const { result, running } = await check('os._exit(3)');
    assertVerdict(result, 'error', /without an answer/);
    assertCleared(running);
  });

  it('is gone if it ran in a virtual environment, which on Windows adds a launcher', async () => {
    const environment = cli.path('env');
    execFileSync(PYTHON, ['-m', 'venv', '--without-pip', environment]);
    const { result, running } = await check(
      RIGHT,
      join(environment, WINDOWS ? 'Scripts/python.exe' : 'bin/python'),
    );
    assertVerdict(result, 'pass');
    assertCleared(running);
  });

  it('is gone though it is read-only', async () => {
    const { result, running } = await check(
      `import os\nos.chmod(__file__, 0o400)\nos.chmod(".", 0o500)\n${RIGHT}`,
    );
    assertVerdict(result, 'pass');
    assertCleared(running);
  });

  it('is gone when the check is aborted, which rejects with the reason', async () => {
    const name = randomUUID();
    const controller = new AbortController();
    const file = submit(`${announcing(name)}threading.Event().wait()`);
    const checking = checkSolution(file, { ...under('stable'), signal: controller.signal });
    const running = await awaitAnnouncement(name);
    controller.abort(new Error('Enough'));
    await assert.rejects(checking, /Enough/);
    assertCleared(running);
  });

  // Mocha's timeout fails this test if they stay.
  it('goes when the checker is killed, with no chance to clear up', async () => {
    const name = randomUUID();
    const file = submit(`${announcing(name)}sum(range(10**12))`);
    const checker = cli.start(['check', file, '--python', PYTHON], '');
    const { id, folder } = await awaitAnnouncement(name);
    checker.kill('SIGKILL');
    await once(checker, 'exit');
    while (existsSync(folder) || isRunning(id)) await setTimeout(10);
  });
});
