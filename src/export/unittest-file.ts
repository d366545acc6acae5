import { cellAt, cellName, type FlatGrid, flatten } from '../engine/grid';
import type { StopRule } from '../engine/outcome';
import { neighbours, overflowingIndices, overflows } from '../engine/rule';
import { Run } from '../engine/run';
import { gridLines } from '../format/write';
import { type Clip, framesOf } from './clip';
import { TESTS } from './unittest-tests';

const CELLS_TO_A_LINE = 8;
const INDENT = ' '.repeat(4);

/** One cell overflows in each of its eight steps, and the negative cells rule out a takeover. */
const FUSE = [
  [2, 2, 2, 2, 2, 2, 2, 2, 0, -1, 0],
  [0, 0, 0, 0, 0, 0, 0, 0, 0, -1, 0],
];

const KEYWORDS =
  /^(False|None|True|and|as|assert|async|await|break|class|continue|def|del|elif|else|except|finally|for|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield)$/;

/** A Python file with a test for each check. It holds the answers for finished runs, and no solution. */
export function* testFile(module: string, stop: StopRule, clips: Clip[]): Generator<string> {
  const fuse = new Run(flatten(FUSE));
  const ending = fuse.frame(fuse.finish().steps - 2);
  yield `"""Tests get_overflow_list and overflow. Run this file from the solution's folder."""

import copy
import faulthandler
import sys
import unittest
from collections import deque, namedtuple

${importOf(module)}

STOP_RULE = "${stop}"

# "frames" has the grid after each step. "touching" has the steps in which neighbours both overflow.
Case = namedtuple("Case", "grid overflowing steps frames touching")

CASES = [
`;
  for (const clip of clips) yield* caseOf(clip);
  yield `]

# A run of eight steps, and its last two: a recursive solution goes deeper on the first.
LONG_RUN = ${literal(fuse.start, 0)}
SHORT_RUN = ${literal(ending, 0)}
${TESTS}`;
}

function importOf(module: string): string {
  if (/^[a-z_]\w*$/i.test(module) && !KEYWORDS.test(module)) {
    return `from ${module} import get_overflow_list, overflow`;
  }
  // A JSON string is also a Python one.
  return `from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

spec = spec_from_file_location("solution", Path(__file__).with_name(${JSON.stringify(`${module}.py`)}))
solution = sys.modules["solution"] = module_from_spec(spec)
spec.loader.exec_module(solution)
get_overflow_list, overflow = solution.get_overflow_list, solution.overflow`;
}

function* caseOf({ run, from, to }: Clip): Generator<string> {
  yield `    Case(
        grid=${literal(run.start, 2)},
        overflowing=${overflowList(run.start)},
        steps=${run.reached},
        frames={\n`;
  const touching: string[] = [];
  const first = Math.max(from, 1);
  for (const [step, grid] of framesOf({ run, from: first - 1, to })) {
    if (step < to && hasTouching(grid)) touching.push(String(step + 1));
    if (step >= first) yield `${INDENT.repeat(3)}${step}: ${literal(grid, 3)},\n`;
  }
  yield `        },\n        touching=${wrapped(touching)},\n    ),\n`;
}

function hasTouching(grid: FlatGrid): boolean {
  return overflowingIndices(grid).some((index) =>
    neighbours(grid, cellAt(grid, index)).some((cell) => overflows(grid, ...cell)),
  );
}

function literal(grid: FlatGrid, depth: number): string {
  const indent = INDENT.repeat(depth);
  const rows = gridLines(grid, 'python').rows.map((row) => row.slice(1, -1));
  return `[\n${rows.map((row) => `${indent}${INDENT}${row},\n`).join('')}${indent}]`;
}

function overflowList(grid: FlatGrid): string {
  const cells = overflowingIndices(grid).map((index) => cellName(cellAt(grid, index)));
  return cells.length === 0 ? 'None' : wrapped(cells);
}

function wrapped(items: string[]): string {
  if (items.length <= CELLS_TO_A_LINE) return `[${items.join(', ')}]`;
  const before = (count: number) => (count % CELLS_TO_A_LINE === 0 ? `\n${INDENT.repeat(3)}` : ' ');
  return `[${items.map((item, count) => `${before(count)}${item},`).join('')}\n${INDENT.repeat(2)}]`;
}
