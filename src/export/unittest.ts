import { cellAt, cellName, type FlatGrid } from '../engine/grid';
import { describeOutcome } from '../engine/outcome';
import { overflowingIndices } from '../engine/rule';
import { gridLines } from '../format/write';
import { type Exporter, framesOf, summaryOf } from './clip';
import { ExportError } from './error';

const CELLS_TO_A_LINE = 8;

export const unittest: Exporter = {
  limits: () => ({ frames: 20_000, cells: 1_000_000 }),

  check(run) {
    const result = run.finish();
    if (result.outcome === 'stable' || result.outcome === 'takeover') return;
    throw new ExportError(
      `A test needs a run that ends, and this one does not. ${describeOutcome(result)}`,
    );
  },

  *write(clip) {
    const { run, from, to } = clip;
    yield `"""Tests a1_partd.py on one ${run.start.rows}x${run.start.columns} grid. Run this file from the same folder.

${summaryOf(run)}.
"""

import copy
import sys
import unittest
from collections import deque

from a1_partd import get_overflow_list, overflow

GRID = ${literal(run.start, '')}

OVERFLOWING = ${overflowList(run.start)}

STEPS = ${run.reached}

# The grid after each step.
FRAMES = {
`;
    for (const [step, grid] of framesOf({ run, from: Math.max(from, 1), to })) {
      yield `    ${step}: ${literal(grid, '    ')},\n`;
    }
    yield `}\n${TESTS}`;
  },
};

function literal(grid: FlatGrid, indent: string): string {
  const rows = gridLines(grid, 'python').rows.map((row) => row.slice(1, -1));
  return `[\n${rows.map((row) => `${indent}    ${row},\n`).join('')}${indent}]`;
}

function overflowList(grid: FlatGrid): string {
  const cells = overflowingIndices(grid).map((index, count) => {
    return `${count % CELLS_TO_A_LINE === 0 ? '\n    ' : ' '}${cellName(cellAt(grid, index))},`;
  });
  return cells.length === 0 ? 'None' : `[${cells.join('')}\n]`;
}

const TESTS = `

class Queue:
    """The course's queue, so that these tests do not depend on another part."""

    def __init__(self):
        self.items = deque()

    def enqueue(self, item):
        self.items.append(item)

    def dequeue(self):
        return self.items.popleft()

    def get_front(self):
        return self.items[0] if self.items else None

    def is_empty(self):
        return not self.items

    def capacity(self):
        return max(10, len(self.items))

    def __len__(self):
        return len(self.items)


class OverflowTest(unittest.TestCase):
    def test_get_overflow_list(self):
        cells = get_overflow_list(copy.deepcopy(GRID))
        if OVERFLOWING is None:
            self.assertIsNone(cells)
        else:
            self.assertIsNotNone(cells)
            self.assertEqual(sorted(map(tuple, cells)), OVERFLOWING)

    def test_overflow(self):
        # A recursive solution goes deeper with every step.
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000 + 3 * STEPS))
        queue = Queue()
        count = overflow(copy.deepcopy(GRID), queue)
        for step, grid in enumerate(queue.items, start=1):
            if step in FRAMES:
                self.assertEqual(grid, FRAMES[step], f"the grid after step {step}")
        self.assertEqual(len(queue), STEPS, "the number of grids in the queue")
        self.assertEqual(count, STEPS, "the number that overflow returns")


if __name__ == "__main__":
    unittest.main()
`;
