import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import {
  assertCleared,
  assertVerdict,
  leavingTraces,
  RIGHT,
  submissions,
  tracesIn,
} from './support';
import { checkSolution, compareSolution } from '../../../src/check';
import { PYTHON } from '../../support/python';
import { commandLine } from '../cli/program';
import { overlapTests, under } from './quickly';

const WINDOWS = process.platform === 'win32';

/** Like `leavingTraces`, but the second id is of a grandchild whose parent has already ended. */
function leavingOrphan(record: string): string {
  return `
import json, os, subprocess, sys
start = """
import subprocess, sys
sleep = [sys.executable, "-c", "import time; time.sleep(120)"]
print(subprocess.Popen(sleep, stdout=subprocess.DEVNULL).pid)
"""
orphan = int(subprocess.check_output([sys.executable, "-c", start]))
with open(${JSON.stringify(record)}, "w") as record:
    json.dump({"ids": [os.getpid(), orphan], "folder": os.getcwd()}, record)
`;
}

describe('what a solution leaves behind', () => {
  overlapTests();
  const submit = submissions();
  const cli = commandLine();
  const run = (source: string, python = PYTHON) =>
    compareSolution(submit(source), JSON.parse('[[2,0],[0,0]]'), { stop: 'stable', python });

  it('is gone after a pass', async () => {
    const record = cli.path('passed');
    assertVerdict(await run(leavingTraces(record) + RIGHT), 'pass');
    await assertCleared(record);
  });

  it('is gone after it dies, even an orphaned grandchild', async () => {
    const record = cli.path('died');
    assertVerdict(await run(`${leavingOrphan(record)}os._exit(3)`), 'error', /without an answer/);
    await assertCleared(record);
  });

  it('is gone if it ran in a virtual environment, which on Windows adds a launcher', async () => {
    const [record, environment] = [cli.path('launched'), cli.path('env')];
    execFileSync(PYTHON, ['-m', 'venv', '--without-pip', environment]);
    const python = join(environment, WINDOWS ? 'Scripts/python.exe' : 'bin/python');
    assertVerdict(await run(leavingTraces(record) + RIGHT, python), 'pass');
    await assertCleared(record);
  });

  it('is gone though it is read-only', async () => {
    const record = cli.path('read-only');
    const lock = 'os.chmod(__file__, 0o400)\nos.chmod(".", 0o500)\n';
    assertVerdict(await run(leavingTraces(record) + lock + RIGHT), 'pass');
    await assertCleared(record);
  });

  (WINDOWS ? it.skip : it)('does not hide its death, if that is a fork', async () => {
    const source = 'import os, time\nif os.fork(): os._exit(0)\ntime.sleep(120)';
    assertVerdict(await run(source), 'error', /without an answer/);
  });

  it('is gone when the check is aborted, which rejects with the reason', async () => {
    const record = cli.path('aborted');
    const controller = new AbortController();
    const file = submit(`${leavingTraces(record)}child.wait()`);
    const checking = checkSolution(file, { ...under('stable'), signal: controller.signal });
    await tracesIn(record);
    controller.abort(new Error('Enough'));
    await assert.rejects(checking, /Enough/);
    await assertCleared(record);
  });

  it('goes when the checker is killed, with no chance to clear up', async () => {
    const record = cli.path('killed');
    const file = submit(`${leavingOrphan(record)}sum(range(10**12))`);
    const checker = cli.start(['check', file, '--python', PYTHON], '');
    const { folder } = await tracesIn(record);
    checker.kill('SIGKILL');
    await once(checker, 'exit');
    while (existsSync(dirname(folder))) await setTimeout(10);
    await assertCleared(record);
  });
});
