import { cellAt, cellName, type FlatGrid, flatten, toRows } from '../engine/grid';
import type { StopRule } from '../engine/outcome';
import { neighbours, overflowingIndices, overflows } from '../engine/rule';
import { Run } from '../engine/run';
import { gridLines } from '../format/write';
import CHECKS from '../python/checks.py';
import COURSE from '../python/course.py';
import { type Clip, framesOf } from './clip';

/** Every test file begins with this line, by which a later one may replace it. */
export const OPENING = CHECKS.slice(0, CHECKS.indexOf('\n'));

const ITEMS_TO_A_LINE = 8;
const LONGEST_ONE_LINE_GRID = 80;
const INDENT = ' '.repeat(4);

/** One cell overflows in each of its eight steps, and the negative cells rule out a takeover. */
const FUSE = [
  [2, 2, 2, 2, 2, 2, 2, 2, 0, -1, 0],
  [0, 0, 0, 0, 0, 0, 0, 0, 0, -1, 0],
];

/** The whole of a grid's run, which must end. */
export function wholeRun(grid: FlatGrid, stop: StopRule): Clip {
  const run = new Run(grid, { stop });
  return { run, from: 0, to: run.finish().steps };
}

/**
 * A Python file with a test for each check: checks.py, with its blanks filled in. It holds the
 * answers for finished runs, and no solution.
 */
export function* testFile(stop: StopRule, clips: Clip[], module = 'a1_partd'): Generator<string> {
  const [tests, ending] = CHECKS.split(/^# These are filled in[^]*^LONG_RUN.*/m);
  const collections = COURSE.slice(COURSE.indexOf('class '));
  yield (
    tests
      .replace(/^from collections\.abc/m, 'from collections import deque\n$&')
      .replace(/^from course import .*\s+/m, '')
      .replace(/^class Enough/m, `${collections}\n\n$&`)
      .replace(/^STOP_RULE = .*/m, `STOP_RULE = "${stop}"`)
      // A JSON string is also a Python one.
      .replace(/^SOLUTION = .*/m, () => `SOLUTION = ${JSON.stringify(`${module}.py`)}`)
  );

  yield 'CASES = [\n';
  for (const clip of clips) yield* caseOf(clip);
  yield ']\n\n# A run of eight steps, and its last two: a recursive solution goes deeper on the first.\n';
  yield 'LONG_RUN, SHORT_RUN = [\n';
  const long = wholeRun(flatten(FUSE), stop);
  yield* caseOf(long);
  yield* caseOf(wholeRun(long.run.frame(long.to - 2), stop));
  yield `]${ending}`;
}

function* caseOf({ run, from, to }: Clip): Generator<string> {
  yield `    Case(
        grid=${literal(run.start, 2)},
        overflowing=${overflowList(run.start)},
        steps=${run.reached},
        frames={`;
  const touching: string[] = [];
  const first = Math.max(from, 1);
  for (const [step, grid] of framesOf({ run, from: first - 1, to })) {
    if (step < to && hasTouching(grid)) touching.push(String(step + 1));
    if (step >= first) yield `\n${INDENT.repeat(3)}${step}: ${literal(grid, 3)},`;
  }
  yield `${to < first ? '' : `\n${INDENT.repeat(2)}`}},\n        touching=${wrapped(touching)},\n    ),\n`;
}

function hasTouching(grid: FlatGrid): boolean {
  return overflowingIndices(grid).some((index) =>
    neighbours(grid, cellAt(grid, index)).some((cell) => overflows(grid, ...cell)),
  );
}

function literal(grid: FlatGrid, depth: number): string {
  const line = JSON.stringify(toRows(grid)).replaceAll(',', ', ');
  if (line.length <= LONGEST_ONE_LINE_GRID) return line;
  const indent = INDENT.repeat(depth);
  const rows = gridLines(grid, 'python').rows.map((row) => row.slice(1, -1));
  return `[\n${rows.map((row) => `${indent}${INDENT}${row},\n`).join('')}${indent}]`;
}

function overflowList(grid: FlatGrid): string {
  const cells = overflowingIndices(grid).map((index) => cellName(cellAt(grid, index)));
  return cells.length === 0 ? 'None' : wrapped(cells);
}

function wrapped(items: string[]): string {
  if (items.length <= ITEMS_TO_A_LINE) return `[${items.join(', ')}]`;
  const before = (count: number) => (count % ITEMS_TO_A_LINE === 0 ? `\n${INDENT.repeat(3)}` : ' ');
  return `[${items.map((item, count) => `${before(count)}${item},`).join('')}\n${INDENT.repeat(2)}]`;
}
