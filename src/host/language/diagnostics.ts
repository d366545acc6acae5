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

/** Its link shows the cell at `step`. */
type Finding = [index: number, message: string, severity?: DiagnosticSeverity, step?: number];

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
  const { overflowing, count, other } = findOverflows(grid);
  const findings: Finding[] = [];
  const [first] = overflowing;

  if (outcome?.outcome === 'cycle') findings.push([first, describeOutcome(outcome)]);
  if (outcome?.outcome === 'contested') {
    const [row, column] = outcome.cell;
    findings.push([
      row * grid.columns + column,
      describeOutcome(outcome),
      DiagnosticSeverity.Error,
      outcome.steps,
    ]);
  }
  if (other !== undefined) {
    const cells = [first, other].map((index) => cellName(cellAt(grid, index))).join(' and ');
    findings.push([
      other,
      `Cells of both signs overflow, such as ${cells}; the assignment assumes one sign`,
    ]);
  }

  const room = MAX_DIAGNOSTICS - findings.length;
  const listed = count > room ? room - 1 : count;
  for (const index of overflowing.slice(0, listed)) {
    findings.push([index, describeCell(grid, cellAt(grid, index))]);
  }
  if (listed < count) {
    findings.push([
      overflowing[listed],
      `${grouped(count - listed)} more cells overflow, from here on`,
    ]);
  }

  return findings.map(([index, message, severity = DiagnosticSeverity.Warning, step = 0]) => {
    const diagnostic = new Diagnostic(toRange(document, reading.spanOf(index)), message, severity);
    const target = commandLink(SHOW_CELL, [document.uri.toString(), cellAt(grid, index), step]);
    return Object.assign(diagnostic, { source: SOURCE, code: { value: 'show on board', target } });
  });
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
