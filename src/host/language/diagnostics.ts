import { Diagnostic, DiagnosticSeverity, type TextDocument, Uri } from 'vscode';
import { describeCell } from '../../engine/explain';
import { cellAt, cellName, type FlatGrid } from '../../engine/grid';
import { describeOutcome, type Outcome } from '../../engine/outcome';
import { forEachOverflow } from '../../engine/rule';
import { grouped } from '../../engine/humanize';
import { GridSyntaxError } from '../../format/error';
import type { Reading } from '../document/reading';
import { toRange } from '../workbench/text-edits';

export const SHOW_CELL = 'overflowGrid.showCell';

/** VS Code shows no more than this for one file. */
const MAX_DIAGNOSTICS = 1000;
const SOURCE = 'Overflow Grid';

interface CellProblem {
  /** The cell's index in the grid's values. */
  index: number;
  message: string;
  /** A warning, unless it is given. */
  severity?: DiagnosticSeverity;
  /** The step at which the link "show on board" shows the cell. It is 0 unless it is given. */
  step?: number;
}

export function diagnose(
  document: TextDocument,
  reading: Reading,
  outcome?: Outcome,
): Diagnostic[] {
  if (reading instanceof GridSyntaxError) {
    const severity = reading.blank ? DiagnosticSeverity.Information : DiagnosticSeverity.Error;
    const diagnostic = new Diagnostic(toRange(document, reading.span), reading.message, severity);
    return [Object.assign(diagnostic, { source: SOURCE })];
  }

  const { grid } = reading;
  return findCellProblems(grid, outcome).map((problem) => {
    const { index, message, severity = DiagnosticSeverity.Warning, step = 0 } = problem;
    const diagnostic = new Diagnostic(toRange(document, reading.spanOf(index)), message, severity);
    const target = commandLink(SHOW_CELL, [document.uri.toString(), cellAt(grid, index), step]);
    return Object.assign(diagnostic, { source: SOURCE, code: { value: 'show on board', target } });
  });
}

function findCellProblems(grid: FlatGrid, outcome: Outcome | undefined): CellProblem[] {
  const { overflowing, count, other } = findOverflows(grid);
  const [first] = overflowing;
  const problems: CellProblem[] = [];

  if (outcome?.outcome === 'cycle') {
    problems.push({ index: first, message: describeOutcome(outcome) });
  }
  if (outcome?.outcome === 'contested') {
    const [row, column] = outcome.cell;
    problems.push({
      index: row * grid.columns + column,
      message: describeOutcome(outcome),
      severity: DiagnosticSeverity.Error,
      step: outcome.steps,
    });
  }
  if (other !== undefined) {
    const cells = [first, other].map((index) => cellName(cellAt(grid, index))).join(' and ');
    const message = `Cells of both signs overflow, such as ${cells}; the assignment assumes one sign`;
    problems.push({ index: other, message });
  }

  // If the overflowing cells do not all fit, the last place says how many more there are.
  const room = MAX_DIAGNOSTICS - problems.length;
  const shown = count > room ? room - 1 : count;
  for (const index of overflowing.slice(0, shown)) {
    problems.push({ index, message: describeCell(grid, cellAt(grid, index)) });
  }
  if (shown < count) {
    const message = `${grouped(count - shown)} more cells overflow, from here on`;
    problems.push({ index: overflowing[shown], message });
  }
  return problems;
}

/** The first overflowing cells, how many there are in all, and the first of the other sign. */
function findOverflows(grid: FlatGrid): { overflowing: number[]; count: number; other?: number } {
  const { values } = grid;
  const overflowing: number[] = [];
  let count = 0;
  let other: number | undefined;
  forEachOverflow(grid, (index) => {
    if (count++ < MAX_DIAGNOSTICS) overflowing.push(index);
    if (values[index] * values[overflowing[0]] < 0) other ??= index;
  });
  return { overflowing, count, other };
}

/** VS Code percent-decodes the arguments once too often, so they must hold no percent sign. */
function commandLink(command: string, args: unknown[]): Uri {
  const query = encodeURIComponent(JSON.stringify(args).replaceAll('%', '\\u0025'));
  return Uri.from({ scheme: 'command', path: command, query });
}
