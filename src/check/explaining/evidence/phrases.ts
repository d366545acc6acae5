// The pieces from which the sentences about a trace are built.
import { listed, signed } from '../../../engine/humanize';
import type { Value } from '../../../trace/trace';
import type { Place } from '../../verdict';
import { type Execution, hasTrait, type TracedLine } from './execution';

const MAX_QUOTE_LENGTH = 70;
const MAX_VALUES_NAMED = 6;

/** Marks text as the student's code, or as a Python value. */
export function code(text: string): string {
  const short = text.length > MAX_QUOTE_LENGTH ? `${text.slice(0, MAX_QUOTE_LENGTH - 3)}...` : text;
  return `\`${short.replaceAll('`', "'")}\``;
}

/** "line 3", or "line 3 of helper.py". */
export function nameLine({ files }: Execution, place: Place): string {
  return files.nameLine(place);
}

/** A sentence that begins with a line's name, such as "Line 3 made it 0." */
export function lineDid(execution: Execution, place: Place, did: string): string {
  return `${nameLine(execution, place).replace('l', 'L')} ${did}.`;
}

export function nameValue({ memory }: Execution, value: Value | undefined, moment: number): string {
  return code(memory.textAt(value ?? 'None', moment));
}

/** A cell under the student's own name for its grid, such as `new[1][0]`, if a variable holds it. */
export function nameCellVariable(
  execution: Execution,
  line: TracedLine,
  row: number,
  column: number,
): string | undefined {
  const { memory } = execution;
  for (const call of execution.stackAt(line)) {
    const variables = memory.variablesAt(call, line.index);
    // Where two names hold the grid, the one that this line uses comes first.
    const isUsed = ([name]: [string, Value]) => line.statement.reads.includes(name);
    for (const [name, value] of [...variables.filter(isUsed), ...variables]) {
      const rowIndex = memory.rowsAt(value, line.index)?.indexOf(row) ?? -1;
      if (rowIndex >= 0) return code(`${name}[${rowIndex}][${column}]`);
    }
    const holder = variables.find(([, value]) => value === row);
    if (holder) return code(`${holder[0]}[${column}]`);
  }
  return undefined;
}

/** What a line was given: its variables and cells, what its helpers returned, and who called it. */
export function describeValues(execution: Execution, line: TracedLine): string[] {
  const values = [...new Set([...listVariables(execution, line), ...listCells(execution, line)])];
  const told = listed(values.slice(0, MAX_VALUES_NAMED));
  return [
    ...describeHelperResults(execution, line),
    ...(told ? [`On ${nameLine(execution, line)}, ${told}.`] : []),
    ...describeCaller(execution, line),
  ];
}

/** Such as "`sign` was `1` (set on line 24)". */
function listVariables(execution: Execution, line: TracedLine): string[] {
  const { memory } = execution;
  const before = line.index - 1;
  return line.statement.reads.flatMap((name) => {
    const value = memory.variableAt(line.call, name, before);
    if (value === undefined || memory.gridAt(value, before)) return [];
    const text = memory.textAt(value, before);
    if (/^an? /.test(text)) return []; // Such as "a Queue", which says nothing.
    return [`${code(name)} was ${code(text)}${describeOrigin(execution, line, name)}`];
  });
}

/** Such as "`added[0][1]` was `1`". A comprehension reads every cell, so none of them says much. */
function listCells(execution: Execution, line: TracedLine): string[] {
  if (hasTrait(line, 'hasComprehension')) return [];
  return (line.accesses ?? []).flatMap(({ row, column, value, before, negativeIndex }) => {
    const name = before === null ? nameCellVariable(execution, line, row, column) : undefined;
    const route = negativeIndex === null ? '' : ` (reached by the index ${signed(negativeIndex)})`;
    return name ? [`${name} was ${code(String(value))}${route}`] : [];
  });
}

function describeHelperResults(execution: Execution, line: TracedLine): string[] {
  const returns = execution
    .findReturnsTo(line)
    .filter(({ call }) => !execution.calls[call].isGenerator);
  // Of the many calls that a comprehension makes, only the latest belongs to this moment.
  const told = hasTrait(line, 'hasComprehension')
    ? returns.filter(({ index }) => line.uses && index === line.index - 1)
    : returns.slice(-2);
  return told.map((one) => {
    const [name, value] = [
      code(execution.functionName(one)),
      nameValue(execution, one.result, one.index),
    ];
    return `${name} had returned ${value}, on ${nameLine(execution, one)}.`;
  });
}

/** A helper's values come from the line that called it. */
function describeCaller(execution: Execution, line: TracedLine): string[] {
  const caller = execution.findCallingLine(line);
  const name = execution.functionName(line);
  const isRecursive = caller && execution.functionName(caller) === name;
  if (!caller || (isRecursive && line.kind !== 'returns')) return [];
  return [lineDid(execution, caller, `had called ${code(name)}`)];
}

/** Where a variable was assigned. A loop's own variables need no such pointer. */
function describeOrigin(execution: Execution, reader: TracedLine, name: string): string {
  const origin = execution.lines.findLast(({ index, call, statement }) => {
    return index < reader.index && call === reader.call && statement.assigns.includes(name);
  });
  const isWorthNaming = origin?.statement.kind === 'assignment' && origin.line !== reader.line;
  return isWorthNaming ? ` (set on ${nameLine(execution, origin)})` : '';
}

/** "Line 24 tested `done`, which was true.", and then what the test was given. */
export function describeTest(execution: Execution, line: TracedLine): string[] {
  const statement = execution.findTest(line) ?? line.statement;
  return [
    lineDid(execution, line, `tested ${code(statement.text)}, which was ${line.testResult}`),
    ...describeValues(execution, { ...line, statement }),
  ];
}

export function describeChange(before: number | undefined, after: number): string {
  return before === after ? `wrote ${signed(after)} to it again` : `made it ${signed(after)}`;
}
