// Finds a write to a cell that a test kept from running, such as `grid[r][c - 1] = …` under
// `if c > 1:` while `c` was 1.
import type { Cell } from '../../../engine/grid';
import type { IndexSum, Statement } from '../../running/recording';
import type { Execution, TracedLine } from './execution';

export interface SkippedWrite {
  test: TracedLine;
  write: Statement;
}

/**
 * @param written The moments at which some line did write to the cell.
 * @param isWanted Whether a statement is the kind of write that the cell lacks.
 */
export function findSkippedWrite(
  execution: Execution,
  lines: TracedLine[],
  cell: Cell,
  written: number[],
  isWanted: (write: Statement) => boolean,
): SkippedWrite | undefined {
  for (const test of lines) {
    const statement = execution.findTest(test);
    if (statement?.kind !== 'if') continue;
    // In `if negative: … else: …`, one write is skipped because the other does the work.
    const end = findEnd(execution, lines, test, statement);
    if (written.some((moment) => test.index <= moment && moment < end)) continue;
    const write = findSkipped(execution, test, statement).find(
      (skipped) => isWanted(skipped) && wouldWrite(execution, test, skipped, cell),
    );
    if (write) return { test, write };
  }
  return undefined;
}

/** The moment at which the call first runs a line outside the `if`. */
function findEnd(execution: Execution, lines: TracedLine[], test: TracedLine, guard: Statement) {
  const inside = execution.descendantsOf(test.file, guard);
  const isAfter = ({ index, call, statement }: TracedLine) =>
    index > test.index && call === test.call && !inside.includes(statement);
  return lines.find(isAfter)?.index ?? Infinity;
}

/** The branch that was not taken, and the rest of the block if the one taken jumps out of it. */
function findSkipped(execution: Execution, test: TracedLine, guard: Statement): Statement[] {
  const all = execution.statementsIn(test.file);
  const children = all.filter(({ parent }) => parent === all.indexOf(guard));
  const skipped = children.filter(({ isInElse }) => isInElse === test.testResult);
  const taken = children.filter(({ isInElse }) => isInElse !== test.testResult);
  if (taken.some(({ kind }) => ['continue', 'break', 'return'].includes(kind))) {
    skipped.push(...all.filter(({ parent, line }) => parent === guard.parent && line > guard.line));
  }
  const statements = skipped.flatMap((one) => [one, ...execution.descendantsOf(test.file, one)]);
  // An index that the skipped lines assign cannot be worked out from the variables at the test.
  const assigned = new Set(statements.flatMap(({ assigns }) => assigns));
  return statements.filter(({ cell }) => {
    return cell?.every(({ names }) => names.every(([name]) => !assigned.has(name)));
  });
}

function wouldWrite(
  { memory }: Execution,
  test: TracedLine,
  write: Statement,
  cell: Cell,
): boolean {
  const evaluate = ({ names, constant }: IndexSum) =>
    names.reduce((sum, [name, sign]) => {
      const value = memory.variableAt(test.call, name, test.index);
      return sum + sign * (typeof value === 'string' ? Number(value) : NaN);
    }, constant);
  return write.cell?.every((sum, axis) => evaluate(sum) === cell[axis]) ?? false;
}
