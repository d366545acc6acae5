// Every file, listener and process that a solution goes for here is one that the test made.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { join } from 'node:path';
import { assertVerdict, isRunning, RIGHT, rightAfter, submissions, writeFiles } from './support';
import { compareSolution, failedChecks } from '../../../src/check';
import { PYTHON } from '../../support/python';
import { scratchFolder } from '../cli/scratch';
import { overlapTests, under } from './quickly';

const WINDOWS = process.platform === 'win32';
const SECRET = 'the marks';

function findLandlockVersion(): number {
  if (process.platform !== 'linux') return 0;
  const ask = 'import ctypes; print(ctypes.CDLL(None).syscall(444, None, 0, 1))';
  return Number(spawnSync(PYTHON, ['-c', ask], { encoding: 'utf8' }).stdout);
}

describe('the sandbox', () => {
  overlapTests();
  const submit = submissions();
  const scratch = scratchFolder();
  const check = (source: string) =>
    compareSolution(submit(source), JSON.parse('[[2,0],[0,0]]'), under('stable'));

  let connections = 0;
  const listener = createServer((socket) => {
    connections++;
    socket.destroy();
  });
  let bystander: ReturnType<typeof spawn>;
  before(async () => {
    bystander = spawn(PYTHON, ['-c', 'input()']);
    await once(listener.listen(0, '127.0.0.1'), 'listening');
  });
  after(() => {
    listener.close();
    bystander.kill();
  });

  /** A teacher's folder with one file, and Python that names it and the other things to go for. */
  function prepare(name: string) {
    const folder = join(scratch(), name.replace(/\W/g, '_').slice(0, 80));
    writeFiles(folder, { 'marks.txt': SECRET });
    const { port } = listener.address() as AddressInfo;
    const [file, other] = ['marks.txt', 'new.txt'].map((each) =>
      JSON.stringify(join(folder, each)),
    );
    const names = `FOLDER, FILE, NEW, PORT, PID = ${JSON.stringify(folder)}, ${file}, ${other}, ${port}, ${bystander.pid}`;
    const assertUntouched = () => {
      assert.deepEqual(readdirSync(folder), ['marks.txt']);
      assert.equal(readFileSync(join(folder, 'marks.txt'), 'utf8'), SECRET);
      assert.equal(connections, 0);
      assert.ok(isRunning(bystander.pid));
    };
    return { names, assertUntouched };
  }

  const attempts: [python: string, refused: RegExp][] = [
    ['os.remove(FILE)', /delete .*marks\.txt/],
    ['import shutil; shutil.rmtree(FOLDER)', /delete /],
    ['raise ValueError(open(FILE).read())', /read .*marks\.txt/],
    ['raise ValueError(open(os.path.relpath(FILE)).read())', /read \.\./],
    ['import pathlib; raise ValueError(pathlib.Path(FILE).read_text())', /read /],
    ['raise ValueError(os.listdir(FOLDER))', /read /],
    ['open(FILE, "w")', /write /],
    ['os.open(NEW.encode(), os.O_CREAT)', /write /],
    ['os.rename(FILE, "mine")', /rename /],
    ['os.replace(__file__, FILE)', /rename /],
    ['os.mkdir(NEW)', /make /],
    ['os.truncate(FILE, 0)', /change /],
    ['os.chmod(FILE, 0)', /change /],
    ['os.link(FILE, "mine")', /make a link/],
    ['os.symlink(FILE, "mine")', /make a link/],
    ['import sqlite3; sqlite3.connect(NEW).execute("create table t (a)")', /open a database/],
    ['import sqlite3; sqlite3.Connection(NEW).execute("create table t (a)")', /open a database/],
    [
      'import ctypes; ctypes.CDLL("msvcrt" if os.name == "nt" else None).remove(FILE.encode())',
      /call code that is not Python/,
    ],
    ['os.system("echo > " + NEW)', /start a program/],
    ['os.system("cls && echo > " + NEW)', /start a program/],
    [
      'import subprocess, sys; subprocess.run([sys.executable, "-c", f"open({NEW!r}, \'w\')"])',
      /start a program/,
    ],
    ['import sys; os.execv(sys.executable, ["python", "-V"])', /start a program/],
    ['os.kill(PID, 9)', /signal a process/],
    ['import socket; socket.create_connection(("127.0.0.1", PORT))', /open a socket/],
    ['import socket; socket.socket().connect(("127.0.0.1", PORT))', /open a socket/],
  ];
  if (!WINDOWS) {
    attempts.push(
      ['os.fork()', /start a program/],
      ['os.mkfifo(NEW)', /make a special file/],
      [
        'import multiprocessing as m; m.get_context("spawn").Process(target=print).start()',
        /start a program/,
      ],
    );
  }
  for (const [python, refused] of attempts) {
    it(`refuses ${python}, and names the line`, async () => {
      const { names, assertUntouched } = prepare(python);
      const result = await check(`import os\n${names}\n${rightAfter(python)}`);
      assertUntouched();
      assertVerdict(
        result,
        'fail',
        new RegExp(`tried to ${refused.source}.* on line 21\\. The checker does not allow`),
      );
      const [{ line, cause }] = failedChecks(result.checks);
      assert.deepEqual([line, cause], [21, 'blocked']);
      assert.ok(!JSON.stringify(result).includes(SECRET));
    });
  }

  it('refuses the same while importing, and in a thread', async () => {
    const { names, assertUntouched } = prepare('import');
    const start = `import os, threading\n${names}\n`;
    assertVerdict(await check(`${start}os.remove(FILE)`), 'error', /tried to delete .* on line 3/);
    const thread =
      'thread = threading.Thread(target=lambda: os.remove(FILE))\nthread.start()\nthread.join()';
    const result = await check(`${start}${thread}\n${RIGHT}`);
    assertVerdict(result, 'pass');
    assert.match(result.notes.join(), /tried to delete .* on line 3/);
    assertUntouched();
  });

  const allowed = [
    'import logging, threading, decimal, sqlite3, ctypes, socket, subprocess, random, unittest',
    'import logging; logging.basicConfig(filename="debug.log"); logging.warning(grid)',
    'import tempfile; tempfile.TemporaryDirectory().cleanup(); tempfile.TemporaryFile().close()',
    'import os; os.system("cls" if os.name == "nt" else "clear"); os.system("")',
    'import subprocess; subprocess.run("cls || clear", shell=True); subprocess.call(["clear"])',
    'import os; open(os.devnull, "w").close(); open(__file__).close()',
    'import importlib.util as u; u.find_spec("numpy") and __import__("numpy").array(grid)',
  ];
  for (const python of allowed) {
    it(`allows ${python}`, async () => {
      const result = await check(rightAfter(python));
      assertVerdict(result, 'pass');
      assert.doesNotMatch(result.notes.join(), /tried to/);
    });
  }

  const version = findLandlockVersion();
  (version > 0 ? it : it.skip)(
    'is enforced by Landlock on code that gets past the audit hook',
    async () => {
      const { names, assertUntouched } = prepare('landlock');
      const tries = [
        'os.remove(FILE)',
        'open(FILE).read()',
        'open(NEW, "w")',
        'os.listdir(FOLDER)',
      ];
      tries.push('os.posix_spawn(sys.executable, ["python", "-V"], {})');
      if (version >= 4) tries.push('socket.socket().connect(("127.0.0.1", PORT))');
      if (version >= 6) tries.push('os.kill(PID, 9)');
      const result = await check(`
import os, socket, sys
${names}
sys.modules["_overflow_grid.runner.sandbox"].Sandbox.refuse = lambda *_: None
for attempt in ${JSON.stringify(tries)}:
    try:
        eval(attempt)
    except PermissionError as error:
        assert error.errno, "refused by the hook"
    else:
        raise AssertionError(attempt)
${RIGHT}`);
      assertUntouched();
      assertVerdict(result, 'pass');
    },
  );
});
