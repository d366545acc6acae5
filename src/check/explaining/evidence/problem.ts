// The evidence for a call that crashed or never ended.
import { counted, grouped, listed, signed } from '../../../engine/humanize';
import type { Fault } from '../../judging/fault';
import type { Evidence } from './evidence';
import { type Execution, hasTrait, isLoop, type TracedLine } from './execution';
import { code, describeTest, describeValues, lineDid, nameLine } from './phrases';

export function explainProblem(execution: Execution, fault: Fault & { kind: 'problem' }): Evidence {
  const { kind, place } = fault.problem;
  const loop = kind === 'timeout' || kind === 'memory' ? explainEndlessLoop(execution) : undefined;
  if (loop) return loop;
  if (!place) return { sentences: [] };

  const isThere = ({ file, line, statement }: TracedLine) =>
    file === place.file && line <= place.line && place.line <= statement.lastLine;
  const raising = execution.lines.filter((line) => isThere(line) && line.kind === 'raises');
  const line = raising.at(0) ?? execution.lines.findLast(isThere);
  const culprit = { ...place, index: line?.index ?? 0 };
  if (kind === 'timeout') {
    return { sentences: [lineDid(execution, place, 'was running when the time ran out')], culprit };
  }
  if (kind === 'recursion') return { sentences: describeRecursion(execution, line), culprit };

  const sentences = [lineDid(execution, place, 'is where the call stopped')];
  if (line?.badIndex) {
    const [index, length] = line.badIndex;
    sentences.push(`It used the index ${signed(index)} in a list of ${counted(length, 'item')}.`);
  }
  if (!line) return { sentences, culprit };
  sentences.push(...describeValues(execution, line));
  const caller = execution.findCallingLine(line);
  // The run was already over, so the lines that take a step should not have been reached.
  const test = fault.check === 'stop' ? execution.findEndingTests(fault.step).at(-1) : undefined;
  const isInTest = [line, caller].some((one) => one && hasTrait(one, 'endsRun'));
  if (!test || isInTest || line.statement.kind === 'return') return { sentences, culprit };
  const over = 'The run was already over.';
  return { sentences: [over, ...describeTest(execution, test), ...sentences], culprit: test };
}

/** The outermost loop that was still turning, in the second half of a trace that filled up. */
function explainEndlessLoop(execution: Execution): Evidence | undefined {
  const { lines, attempt, memory } = execution;
  const last = lines.at(-1);
  if (!last || attempt.report.ending.kind !== 'cut') return undefined;
  const recent = lines.slice(Math.floor(lines.length / 2));
  // A call that was open all that time never returned. The innermost such call holds the loop.
  const stack = execution.stackAt(recent[0]);
  const stuck = execution.stackAt(last).find((call) => stack.includes(call));
  const own = recent.filter(({ call }) => call === stuck);
  const holdsAll = (loop: TracedLine['statement']) =>
    own.every(
      ({ file, statement }) =>
        statement === loop || execution.ancestorsOf(file, statement).includes(loop),
    );
  const first = own.at(0);
  const loop =
    first &&
    [first.statement, ...execution.ancestorsOf(first.file, first.statement)]
      .filter(isLoop)
      .find(holdsAll);
  const heading = lines.findLast(({ call, statement }) => call === stuck && statement === loop);
  if (!first || !loop || !heading) return undefined;

  const count = grouped(lines.filter(({ index }) => index >= first.index).length);
  const sentences = [
    `The loop on ${nameLine(execution, heading)} did not end during the last ${count} lines that were recorded.`,
  ];
  const unchanged = loop.reads.flatMap((name) => {
    const texts = own.map(({ call, index }) => {
      const value = memory.variableAt(call, name, index);
      return value === undefined ? undefined : memory.textAt(value, index);
    });
    const [text] = texts;
    return text && texts.every((other) => other === text)
      ? [`${code(name)} stayed ${code(text)}`]
      : [];
  });
  if (unchanged.length > 0) sentences.push(`All that time, ${listed(unchanged)}.`);
  return { sentences, culprit: heading };
}

function describeRecursion(execution: Execution, line: TracedLine | undefined): string[] {
  if (!line) return [];
  const { lines, calls, memory } = execution;
  const stack = execution.stackAt(lines[lines.length - 1]);
  const own = stack.filter((call) => calls[call].name === execution.functionName(line));
  const name = code(execution.functionName(line));
  const sentences = [`${counted(own.length, 'call')} of ${name} were open at the same time.`];
  const [latest, previous] = own.slice(1, 3).map((call) => {
    const index = lines.find((one) => one.call === call)?.index ?? 0;
    return memory.variablesAt(call, index).map(([, value]) => memory.textAt(value, index));
  });
  if (own.length > 2 && String(latest) === String(previous)) {
    sentences.push('The last calls were given the same values.');
  }
  return sentences;
}
