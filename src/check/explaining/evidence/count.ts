import { counted } from '../../../engine/humanize';
import type { Evidence } from './evidence';
import { type Execution, hasTrait, type TracedLine } from './execution';
import { describeValues, lineDid, nameValue } from './phrases';

/** The evidence for a wrong count: the innermost `return` that the wrong number comes from. */
export function explainWrongCount(execution: Execution): Evidence {
  const { calls, lines } = execution;
  const addedBy = ({ call, queued }: TracedLine) => queued - calls[call].queuedBefore;
  const valueOf = ({ result }: TracedLine) => (typeof result === 'string' ? Number(result) : NaN);
  const errorOf = (line: TracedLine) => valueOf(line) - addedBy(line);

  const outermost = execution.findReturn(0);
  const steps = execution.attempt.trial.frames.length;
  const enqueue = execution.findEnqueue(steps + 1);
  if (outermost && enqueue && valueOf(outermost) === steps) {
    const sentences = [
      `The right run has ${counted(steps, 'step')}, which is the number that was returned.`,
      lineDid(execution, enqueue, 'queued more grids than that'),
    ];
    return { sentences, culprit: enqueue };
  }

  let culprit = outermost;
  while (culprit) {
    const outer: TracedLine = culprit;
    const inner = lines.findLast(
      (line) =>
        line.kind === 'returns' &&
        calls[line.call].caller === outer.call &&
        hasTrait(line, 'inQueueingFunction'),
    );
    // The outer call is innocent if it only adds its own step to a wrong count, or passes one on.
    const passesOn =
      inner && (errorOf(inner) === errorOf(outer) || valueOf(inner) === valueOf(outer));
    if (!passesOn || errorOf(inner) === 0) break;
    culprit = inner;
  }
  if (!culprit) return { sentences: [] };

  // A count that is carried in a parameter comes back unchanged from the innermost call.
  const isPassedOn = culprit !== outermost && culprit.result === outermost?.result;
  const value = nameValue(execution, culprit.result, culprit.index);
  const sentences = [
    lineDid(execution, culprit, `returned ${value}`),
    isPassedOn
      ? `By then, ${counted(culprit.queued, 'grid')} had been added in all.`
      : `That call had added ${counted(addedBy(culprit), 'grid')} to the queue.`,
    ...describeValues(execution, culprit),
  ];
  return { sentences, culprit };
}
