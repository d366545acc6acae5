// Causes that need no model, because they were seen to happen.
import type { Problem } from '../../running/protocol';
import type { Cause } from './cause';

export const SEEN = {
  keptBetweenCalls: {
    cause: 'kept-between-calls',
    yourCode:
      'gives another answer after an earlier call. A global variable or a mutable default argument can do that.',
    theRule: 'each call must start afresh, whatever calls came before it.',
  },
  missingReturn: {
    cause: 'missing-return',
    yourCode:
      'reaches the end of a function without a return statement, so the return value is None.',
    theRule: 'a function must return its result. Printing it or storing it is not enough.',
  },
  caughtException: {
    cause: 'exception-caught',
    yourCode: 'raises an exception inside a try block, so the rest of that block is skipped.',
    theRule: 'all the work must be done for every cell, also at the border of the grid.',
  },
  sharedRows: {
    cause: 'rows-are-one-list',
    yourCode: 'makes a grid whose rows are all the same list (aliasing).',
    theRule: 'each row must be a list of its own.',
  },
  otherQueue: {
    cause: 'other-queue',
    yourCode: 'adds the grids to a queue of its own, which the caller never sees.',
    theRule: 'add each grid to the queue that is passed in.',
  },
  noEffect: {
    cause: 'no-effect',
    yourCode: 'has a statement that works out a value and then drops it.',
    theRule:
      'a cell or a variable changes only by assignment. In Python, = assigns and == compares.',
  },
  unreadValue: {
    cause: 'value-not-used',
    yourCode: 'has a value that no later line uses.',
    theRule:
      'a result counts only if it is stored in the grid, queued or returned. Assigning to a variable changes only that variable.',
  },
  droppedCount: {
    cause: 'recursive-count-dropped',
    yourCode: 'does not use the return value of the recursive call.',
    theRule: 'the count is this step plus all the steps that the recursive call took.',
  },
  crash: {
    cause: 'crash',
    yourCode: 'stops with an error (an exception) before it returns.',
    theRule: 'both functions must return a value for every grid of 2×2 or more.',
  },
  endlessLoop: {
    cause: 'endless-loop',
    yourCode: 'keeps running and does not return, as in an infinite loop.',
    theRule: 'every loop must come to an end, and every run in these checks has a last step.',
  },
  endlessRecursion: {
    cause: 'endless-recursion',
    yourCode: 'calls itself again and again, and does not reach a base case (infinite recursion).',
    theRule:
      'each recursive call must get a grid that is one step further, and a finished run must return.',
  },
  blocked: {
    cause: 'blocked',
    yourCode: 'tries to use a file, a program or the network. The checker does not allow that.',
    theRule: 'the two functions need only the grid and the queue.',
  },
} satisfies Record<string, Cause>;

export function findProblemCause({ kind }: Problem): Cause {
  if (kind === 'timeout') return SEEN.endlessLoop;
  if (kind === 'recursion') return SEEN.endlessRecursion;
  return kind === 'refused' ? SEEN.blocked : SEEN.crash;
}
