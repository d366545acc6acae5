import { givers } from '../engine/explain';
import { cellName, type FlatGrid } from '../engine/grid';
import type { StopRule } from '../engine/outcome';
import { overflowingCells } from '../engine/rule';
import { Run } from '../engine/run';
import { gridPieces, chooseStyle, writeJson } from '../format/write';
import BUNDLE from '../python/bundle.py';
import { TEST_FILE_MODULES } from '../python/testfile';
import { inChunks } from './chunks';
import { type Clip, framesOf } from './clip';

/** Every test file begins with this line, by which a later one may replace it. */
export const OPENING =
  '"""Tests get_overflow_list and overflow. Run this file from the solution\'s folder."""';

const ITEMS_TO_A_LINE = 8;
const LONGEST_ONE_LINE_GRID = 80;
const INDENT = ' '.repeat(4);

/** The whole of a grid's run, which must end. */
export function wholeRun(grid: FlatGrid, stop: StopRule): Clip {
  const run = new Run(grid, { stop });
  return { run, from: 0, to: run.finish().steps };
}

/**
 * A Python file with a test for each check. It carries the modules that make the tests, and the
 * answers for finished runs, but no solution.
 */
export function* testFile(stop: StopRule, clips: Clip[], module = 'a1_partd'): Generator<string> {
  // A JSON string is also a Python one.
  yield `${OPENING}

import unittest

SOLUTION = ${JSON.stringify(`${module}.py`)}
STOP_RULE = "${stop}"

${BUNDLE}

install_modules({
`;
  for (const [name, source] of Object.entries(TEST_FILE_MODULES)) {
    yield `"${name}": r'''\n${source}''',\n`;
  }
  yield `})

from _overflow_grid.testfile import checks
from _overflow_grid.testfile.comparisons import Case

CASES = [
`;
  for (const clip of clips) yield* inChunks(caseOf(clip));
  yield `]


class OverflowTest(checks.Checks):
    path = checks.find_solution(SOLUTION, beside=__file__)
    stop_rule = STOP_RULE
    cases = CASES


if __name__ == "__main__":
    unittest.main()
`;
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
  yield* gridPieces(grid, {
    ...chooseStyle(grid, 'python'),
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
