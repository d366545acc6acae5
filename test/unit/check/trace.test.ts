import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { fixture, RIGHT, rightAfter, submissions } from './support';
import { compareSolution, failedChecks, traceSolution } from '../../../src/check';
import { MAX_MOMENTS } from '../../../src/check/limits';
import { Memory } from '../../../src/trace/memory';
import type { Trace } from '../../../src/trace/trace';
import { stackScene } from '../../../webview/scene/stack';
import { describeMoment } from '../../../webview/scene/trace';
import { variableBoards } from '../../../webview/scene/variable-boards';
import { PYTHON } from '../../support/python';
import { overlapTests, under } from './quickly';

const STABLE = under('stable');
const TWO_STEPS = [
  [2, 1, 0],
  [1, 1, -1],
];

/**
 * A plain recording that shares no code with the tracer. Whenever a line ends or makes a call, it
 * prints that line and the variables of every open call, with lists numbered by identity.
 */
const PLAIN_RECORDER = `
import json, sys
path, grid = sys.argv[1], json.loads(sys.argv[2])
names, running, records = {}, {}, []
exec(compile(open(path).read(), path, "exec"), names)
own = lambda frame: frame.f_code.co_filename == path and frame.f_code.co_name[0] != "<"

def record(frame):
    stack, lists, line = [], [], running.get(frame)
    while frame:
        if own(frame):
            variables = []
            for name, value in sorted(frame.f_locals.items()):
                if type(value) is list and not any(value is seen for seen in lists):
                    lists.append(value)
                if value is None or type(value) in (int, bool, tuple, list):
                    identity = [value is seen for seen in lists].index(True) if type(value) is list else None
                    variables.append([name, repr(value), identity])
            stack.append([frame.f_code.co_name, variables])
        frame = frame.f_back
    if line:
        records.append([line, stack])

def trace(frame, event, _):
    if not own(frame):
        return None
    caller = frame.f_back
    while event == "call" and caller and not own(caller):
        caller = caller.f_back
    if event != "call" or caller:
        record(caller if event == "call" else frame)
    running[frame] = frame.f_lineno if event == "line" else None
    return trace

class Queue:
    def enqueue(self, grid): pass

sys.settrace(trace)
names["overflow"](grid, Queue())
sys.settrace(None)
print(json.dumps(records))
`;

/** The trace in the plain recorder's form. */
function asRecords({ calls, moments, size }: Trace) {
  const memory = new Memory(moments, size);
  return moments.flatMap(({ call: innermost, line, kind }, index) => {
    if (kind === 'starts' || kind === 'resumes') return [];
    const [stack, lists] = [[], []];
    for (let call = innermost; call !== null; call = calls[call].caller) {
      const variables = memory.variablesAt(call, index).sort(([a], [b]) => (a < b ? -1 : 1));
      const plain = variables.flatMap(([name, value]) => {
        const text = memory.textAt(value, index);
        if (typeof value === 'number' && !lists.includes(value)) lists.push(value);
        return /^an? /.test(text)
          ? []
          : [[name, text, typeof value === 'number' ? lists.indexOf(value) : null]];
      });
      stack.push([calls[call].name, plain]);
    }
    return [[line, stack]];
  });
}

const withoutRepeats = (records: unknown[]) =>
  records
    .map((record) => JSON.stringify(record))
    .filter((text, index, all) => text !== all[index - 1]);

const WITH_GENERATOR = `${RIGHT}
def neighbours(grid, row, col):
    for r, c in (row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1):
        if 0 <= r < len(grid) and 0 <= c < len(grid[0]):
            yield r, c
`.replace('len(neighbours(grid, row, col))', 'len(list(neighbours(grid, row, col)))');

describe('tracing a solution', () => {
  overlapTests();
  const submit = submissions();
  const trace = (source: string, grid = TWO_STEPS) =>
    traceSolution(submit(source), { grid }, STABLE);
  const traceFailure = async (file: string, grid: number[][]) => {
    const [failure] = failedChecks((await compareSolution(file, grid, STABLE)).checks);
    return { failure, trace: await traceSolution(file, failure, STABLE) };
  };
  const boardsAt = (traced: Trace, moment: number) =>
    variableBoards(traced, new Memory(traced.moments, traced.size), moment);
  const describeAll = (traced: Trace) =>
    traced.moments.map((_, index) => describeMoment(traced, index));

  const styles = {
    'a snapshot': rightAfter(
      'import copy',
      'before = copy.deepcopy(grid)',
      'same, top = grid, grid[0]',
    ),
    'a second grid': RIGHT.replace(
      '    for row, col in cells:\n        after',
      '    added = [[0] * 3] * 2\n    added[0][1] += 1\n$&',
    ),
    'a helper that writes': `${RIGHT.replace('after[r][c] = sign * (abs(after[r][c]) + 1)', 'give(after, r, c, sign)')}
def give(board, r, c, sign):
    board[r][c] = abs(board[r][c]) + 1
    board[r][c] *= sign
`,
    'a generator': WITH_GENERATOR,
  };
  for (const [style, source] of Object.entries(styles)) {
    it(`agrees at every line with a plain recording, for a solution with ${style}`, async () => {
      const file = submit(source);
      const plain = JSON.parse(
        String(execFileSync(PYTHON, ['-c', PLAIN_RECORDER, file, JSON.stringify(TWO_STEPS)])),
      );
      const traced = await traceSolution(file, { grid: TWO_STEPS }, STABLE);
      assert.ok(plain.length > 150);
      assert.deepEqual(withoutRepeats(asRecords(traced)), withoutRepeats(plain));
    });
  }

  it('has its calls, what they return and what it prints', async () => {
    const file = submit(rightAfter('print("depth", len(a_queue))'));
    const traced = await traceSolution(file, { grid: JSON.parse('[[2,1],[0,0]]') }, STABLE);
    const { moments, calls } = traced;
    assert.deepEqual([calls[0].file, traced.blamed, traced.cutShort], [file, 0, false]);
    assert.equal(moments.map(({ printed }) => printed).join(''), 'depth 0\ndepth 1\ndepth 2\n');
    const innermost = moments.findLastIndex(({ printed }) => printed);
    const stack = stackScene(traced, new Memory(moments, traced.size), innermost);
    assert.deepEqual(
      stack.calls.map(({ name, progress }) => `${name}: ${progress}`),
      [
        'overflow, call 3: will return 0',
        'overflow, call 2: will return 1',
        'overflow, call 1: will return 2',
      ],
    );
    assert.deepEqual(stack.calls[1].variables[0], {
      name: 'grid',
      text: '[[0, 2], [1, 0]]',
      sameAs: 'after in overflow, call 1',
      hasChanged: false,
    });
  });

  it('draws each grid under its names, and says which lists are shared', async () => {
    const traced = await trace(
      rightAfter('same, shallow = grid, grid[:]', 'zeros = [[0] * 3] * 2', 'zeros[0][1] = 5'),
    );
    const { panes, changes } = boardsAt(traced, 3);
    assert.deepEqual(
      panes.map(({ heading, remark }) => [heading, remark]),
      [
        ['grid and same', 'These names are the same list. It shares rows with shallow.'],
        ['shallow', 'It shares rows with grid.'],
        ['zeros', 'All its rows are the same list.'],
      ],
    );
    assert.deepEqual(changes, ['It changed zeros[0][1] from 0 to 5 and zeros[1][1] from 0 to 5.']);
  });

  it('opens at the blamed line, just after its write, and marks each write to the wrong cell', async () => {
    const { failure, trace: traced } = await traceFailure(
      fixture('wrong/neighbours_together.py'),
      JSON.parse('[[0,0],[2,2]]'),
    );
    assert.equal(traced.moments[traced.blamed].line, failure.line);
    assert.deepEqual(boardsAt(traced, traced.blamed).changes, [
      'It changed grid[1][1] from 3 to 0.',
    ]);
    assert.deepEqual(
      traced.wrongCell?.writes.map((moment) => traced.moments[moment].line),
      [23, 21],
    );
  });

  it('reaches a fault that comes late in a long run, by leaving out the start', async () => {
    const fuse = [[...Array(30).fill(2), 0], Array(31).fill(0)];
    const { failure, trace: traced } = await traceFailure(fixture('wrong/gives_up.py'), fuse);
    const { call, line, queued } = traced.moments[traced.blamed];
    assert.deepEqual([traced.calls[call].file, line, queued], [failure.file, 7, 20]);
    const memory = new Memory(traced.moments, traced.size);
    assert.deepEqual(
      memory.gridAt(memory.variableAt(call, 'grid', traced.blamed), traced.blamed),
      failure.frames[19],
    );
    assert.ok(traced.cutShort);
  });

  it('cuts an endless loop short', async () => {
    const { moments, cutShort } = await trace(rightAfter('while True:', '    grid[0][0] += 1'));
    assert.ok(cutShort && moments.length > 1000 && moments.length <= MAX_MOMENTS);
  });

  it('says so when it cuts a long print', async () => {
    const { moments } = await trace(rightAfter('print("x" * 2999)'));
    assert.match(moments[1].printed, /^x{2000}\.\.\. \(1,000 more characters are not shown\)/);
  });

  it('shows a generator as one call that yields', async () => {
    const words = describeAll(await trace(WITH_GENERATOR, JSON.parse('[[0,0],[0,0]]')));
    const count = (pattern: RegExp) => words.filter((text) => pattern.test(text)).length;
    assert.deepEqual(
      [count(/neighbours starts/), count(/ yields \(/), count(/neighbours returns/)],
      [4, 8, 4],
    );
  });

  it('does not say that a line which raised has run', async () => {
    const words = describeAll(
      await trace(rightAfter('try:', '    grid[5]', 'finally:', '    pass')),
    );
    assert.deepEqual(words.filter((text) => text.startsWith('Line 20')).slice(0, 1), [
      'Line 20 raised IndexError: list index out of range.',
    ]);
    assert.ok(words.every((text) => !/Line 20 has run|returns/.test(text)));
  });
});
