import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import {
  announcing,
  assertVerdict,
  awaitAnnouncement,
  type Files,
  RIGHT,
  rightAfter,
  submissions,
} from './support';
import { checkSolution, compareSolution } from '../../../src/check';
import { scratchFolder } from '../cli/scratch';
import { overlapTests, under } from './quickly';

const GRID = [
  [2, 2, 0],
  [0, -1, 0],
];

describe("running a student's code", () => {
  overlapTests();
  const submit = submissions();
  const scratch = scratchFolder();
  const run = (files: Files | string) => compareSolution(submit(files), GRID, under('stable'));
  const usingCopy = `import copy, json\n${rightAfter('grid = json.loads(json.dumps(copy.copy(grid)))')}`;

  const habits: Record<string, Files | string> = {
    'a byte order mark, CRLF and tabs': `\uFEFF${RIGHT.replaceAll('\n', '\r\n').replaceAll('    ', '\t')}`,
    'Latin-1 that it declares': {
      'part d.v2.py': Buffer.from(`# coding: latin-1\n"caf\xe9"\n${RIGHT}`, 'latin1'),
    },
    "a standard module's name": { 'copy.py': usingCopy },
    'other solutions named as standard modules': {
      'a.py': usingCopy,
      'copy.py': RIGHT,
      'json.py': RIGHT,
    },
    'its Queue in json.py': {
      'a.py': `from json import Queue\n${RIGHT}`,
      'json.py': 'class Queue: pass',
    },
    'its Queue in a package, by way of a neighbour': {
      'a.py': `from helpers import Queue\n${RIGHT}`,
      'helpers.py': 'from parts.lines import Queue',
      'parts/lines.py': 'class Queue: pass',
    },
    'its own a1_partc': { 'a.py': `from a1_partc import OWN\n${RIGHT}`, 'a1_partc.py': 'OWN = 1' },
    'a Queue that prints its private parts': {
      'a.py': `from a1_partc import Queue\n${rightAfter('print(a_queue)')}`,
      'a1_partc.py': 'class Queue:\n    def __str__(self): return str(self.slots)',
    },
    'a data class': `from __future__ import annotations\nimport dataclasses\n@dataclasses.dataclass\nclass Spot:\n    row: int\n${RIGHT}`,
    'a queue that it turns all the way round': rightAfter(
      'for _ in range(len(a_queue)): a_queue.enqueue(a_queue.dequeue())',
    ),
    'a pause in every step': rightAfter('import time', 'time.sleep(1.5)'),
    'a great deal of printing': rightAfter('import os', 'os.write(1, b"{}\\n" * 10**6)'),
    'a thread that never ends': `import threading\nthreading.Thread(target=threading.Event().wait).start()\n${RIGHT}`,
  };
  for (const [habit, files] of Object.entries(habits)) {
    it(`passes a solution with ${habit}`, async () => assertVerdict(await run(files), 'pass'));
  }

  for (const [demo, note] of [
    ['input()', /asked for input on line 31/],
    ['exit()', /called exit\(\) on line 31/],
  ] as const) {
    it(`passes a solution that ends in ${demo}, with a note`, async () => {
      const result = await run(`${RIGHT}${demo}`);
      assertVerdict(result, 'pass');
      assert.match(result.notes.join(), note);
    });
  }

  const errors: [Files | string, RegExp][] = [
    ['def overflow(grid, a_queue)\n    pass', /syntax error on line 1/],
    ['def overflow(grid, a_queue): pass', /missing the function get_overflow_list\./],
    [RIGHT.replace('def overflow', 'def overfow'), /Is overfow on line 18 meant to be overflow/],
    ['', /missing the functions get_overflow_list and overflow/],
    [`import a1_parta\n${RIGHT}`, /line 1: No module named 'a1_parta'/],
    [`raise SystemExit\n${RIGHT}`, /called exit\(\) on line 1/],
    ['import os\nprint(\'{"missing":[]}\', flush=True)\nos._exit(0)', /end without an answer/],
    [{ 'a.py': `${RIGHT}#${' '.repeat(2 ** 20)}` }, /over 1 MiB/],
  ];
  for (const [files, cause] of errors) {
    it(`gives the error ${cause}`, async () => assertVerdict(await run(files), 'error', cause));
  }

  it('links an error to the line of the neighbour that has it', async () => {
    const result = await run({
      'a.py': `import part\n${RIGHT}`,
      'part.py': 'if 1:\n\tpass\n  pass',
    });
    assertVerdict(result, 'error', /syntax error on line 3 of part\.py/);
    assert.deepEqual(result.crash, { file: join(dirname(result.file), 'part.py'), line: 3 });
  });

  it('gives an error for a missing file or interpreter', async () => {
    const missing = join(scratch(), 'missing');
    assertVerdict(await checkSolution(missing, under('stable')), 'error', /no such file/);
    const result = await checkSolution(submit(RIGHT), { stop: 'stable', python: missing });
    assertVerdict(result, 'error', /No Python found/);
  });

  const faults: [string[], RegExp][] = [
    [['while True:', '    try: sum(range(99))', '    except BaseException: pass'], /not finish/],
    [['import time', 'time.sleep(600)'], /did not finish/],
    [['sum(range(10**12))'], /did not finish/],
    [['while True: a_queue.enqueue(grid)'], /at step 1 overflow queued the starting grid/],
    [['input()'], /asked for input on line 19/],
    [['import os', 'os._exit(0)'], /end without an answer/],
    [['raise ValueError("\\x1b[2J\\n" + repr(object()))'], /line 19: \[2J <object object> \(/],
    [['a_queue.enqueue("grid")', 'return 1'], /not a 2×3 grid of whole numbers/],
    [['a_queue.enqueue([[float("nan")] * 3] * 2)', 'return 1'], /not a 2×3 grid of whole numbers/],
    [['a_queue.enqueue(grid[:1])', 'return 1'], /not a 2×3 grid/],
    [['a_queue.enqueue([row[:] for row in grid])'], /queued the starting grid/],
  ];
  if (process.platform === 'linux') faults.push([['bytearray(2**31)'], /MB of memory/]);
  for (const [lines, says] of faults) {
    it(`fails an overflow that runs ${lines.join('; ')}`, async () => {
      const source = rightAfter(...lines, 'return');
      assertVerdict(await run(source), 'fail', says);
    });
  }

  for (const [cells, says] of [
    ['cells * 2', /cell \(0, 0\) more than once/],
    ['[0, 0]', /not a list of \(row, column\) pairs/],
    ['None', /left out cell \(0, 0\)/],
  ] as const) {
    it(`fails a get_overflow_list that returns ${cells}`, async () => {
      assertVerdict(await run(RIGHT.replace('cells or None', cells)), 'fail', says);
    });
  }

  (process.platform === 'win32' ? it.skip : it)(
    'does not count the time for which it is kept from running',
    async () => {
      const name = randomUUID();
      const body = announcing(name)
        .trim()
        .split('\n')
        .map((line) => `    ${line}`);
      const checking = run(
        `import sys\n${rightAfter('if not hasattr(sys, "seen"):', '    sys.seen = True', ...body)}`,
      );
      const { id } = await awaitAnnouncement(name, (found) => process.kill(found, 'SIGSTOP'));
      // Four times the limit of the call, as on a very busy machine.
      await setTimeout(2000);
      process.kill(id, 'SIGCONT');
      assertVerdict(await checking, 'pass');
    },
  );

  it('keeps the environment and the real folder from it', async () => {
    process.env.OVERFLOW_GRID_PRIVATE = 'yes';
    const result = await run(`
import os, pathlib
assert "OVERFLOW_GRID_PRIVATE" not in os.environ
pathlib.Path(__file__).with_name("left.txt").write_text("behind")
${RIGHT}`).finally(() => delete process.env.OVERFLOW_GRID_PRIVATE);
    assertVerdict(result, 'pass');
    assert.deepEqual(readdirSync(dirname(result.file)), ['a1_partd.py']);
  });
});
