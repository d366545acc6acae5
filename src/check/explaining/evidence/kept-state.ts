import type { Evidence } from './evidence';
import type { Execution, TracedLine } from './execution';
import { code } from './phrases';

/**
 * The evidence for a fault that needs an earlier call: the first variable that begins with another
 * value than it does when the same call follows a fresh import.
 */
export function explainKeptState(execution: Execution, fresh: Execution): Evidence | undefined {
  const usual = findFirstValues(fresh);
  for (const [key, { name, text, line }] of findFirstValues(execution)) {
    const other = usual.get(key)?.text;
    if (other === undefined || other === text) continue;
    const later = execution.lines.filter(({ index }) => index >= line.index);
    const culprit =
      later.find(({ statement }) => [...statement.assigns, ...statement.changes].includes(name)) ??
      later.find(({ statement }) => statement.reads.includes(name));
    const sentences = [
      `When ${code(execution.functionName(line))} started, ${code(name)} was already ${code(text)}.`,
      `Without the earlier call, it starts as ${code(other)}.`,
    ];
    return { sentences, culprit };
  }
  return undefined;
}

/** The variables with which each function first started, by the names of both. */
function findFirstValues(execution: Execution) {
  const { lines, memory } = execution;
  const values = new Map<string, { name: string; text: string; line: TracedLine }>();
  for (const line of lines.filter(({ kind }) => kind === 'starts')) {
    for (const [name, value] of memory.variablesAt(line.call, line.index)) {
      const key = `${execution.functionName(line)} ${name}`;
      if (!values.has(key)) values.set(key, { name, text: memory.textAt(value, line.index), line });
    }
  }
  return values;
}
