import { givers } from '../engine/explain';
import { cellName, type FlatGrid, flatten } from '../engine/grid';
import type { StopRule } from '../engine/outcome';
import { overflowingCells } from '../engine/rule';
import { Run } from '../engine/run';
import { piecesOf, settingOf, writeJson } from '../format/write';
import CHECKS from '../python/checks.py';
import COURSE from '../python/course.py';
import { inChunks } from './chunks';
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
  for (const clip of clips) yield* inChunks(caseOf(clip));
  yield ']\n\n# A run of eight steps, and its last two: a recursive solution goes deeper on the first.\n';
  yield 'LONG_RUN, SHORT_RUN = [\n';
  const long = wholeRun(flatten(FUSE), stop);
  yield* caseOf(long);
  yield* caseOf(wholeRun(long.run.frame(long.to - 2), stop));
  yield `]${ending}`;
}

function* caseOf({ run, from, to }: Clip): Generator<string> {
  yield '    Case(\n        grid=';
  yield* literal(run.start, 2);
  yield ',\n        overflowing=';
  yield* wrapped(overflowingCells(run.start), cellName, 'None');
  yield `,\n        steps=${run.reached},\n        frames={`;
  const touching: number[] = [];
  const first = Math.max(from, 1);
  for (const [step, grid] of framesOf({ run, from: first - 1, to })) {
    if (step < to && hasTouching(grid)) touching.push(step + 1);
    if (step < first) continue;
    yield `\n${INDENT.repeat(3)}${step}: `;
    yield* literal(grid, 3);
    yield ',';
  }
  yield `${to < first ? '' : `\n${INDENT.repeat(2)}`}},\n        touching=`;
  yield* wrapped(touching, String, '[]');
  yield ',\n    ),\n';
}

function hasTouching(grid: FlatGrid): boolean {
  for (const cell of overflowingCells(grid)) if (givers(grid, cell).length > 0) return true;
  return false;
}

function* literal(grid: FlatGrid, depth: number): Generator<string> {
  const mayFit = grid.values.length < LONGEST_ONE_LINE_GRID;
  const line = mayFit && writeJson(grid).replaceAll(',', ', ');
  if (line && line.length <= LONGEST_ONE_LINE_GRID) {
    yield line;
    return;
  }
  const indent = INDENT.repeat(depth);
  yield '[\n';
  yield* piecesOf(grid, {
    ...settingOf(grid, 'python'),
    ends: () => [`${indent}${INDENT}[`, '],\n'],
  });
  yield `${indent}]`;
}

/** A Python list, on one line if it is short. */
function* wrapped<Item>(
  items: Iterable<Item>,
  spell: (item: Item) => string,
  none: string,
): Generator<string> {
  const start = `\n${INDENT.repeat(3)}`;
  let line: string[] = [];
  let opening = '[';
  for (const item of items) {
    if (line.length === ITEMS_TO_A_LINE) {
      yield `${opening}${start}${line.join(', ')},`;
      [line, opening] = [[], ''];
    }
    line.push(spell(item));
  }
  if (!opening) yield `${start}${line.join(', ')},\n${INDENT.repeat(2)}]`;
  else yield line.length > 0 ? `[${line.join(', ')}]` : none;
}
