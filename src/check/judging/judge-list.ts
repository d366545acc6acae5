import { type Cell, cellName } from '../../engine/grid';
import { type ListReport, findProblem, type Reply } from '../running/protocol';
import type { Finding, ListAttempt } from './fault';
import type { Trial } from './trial';

export function judgeList(trial: Trial, reply: Reply<ListReport>): ListAttempt {
  const { report, recording, isLast } = reply;
  const finding = compareList(trial.list, report);
  return {
    trial,
    report,
    recording,
    endedProcess: isLast,
    faults: finding ? [{ ...finding, check: 'list', step: 0 }] : [],
    confirmed: finding ? [] : ['list'],
  };
}

/** The cells that `get_overflow_list` returned, unless it returned something else. */
export function listedCells({ answer }: ListReport): Cell[] | undefined {
  const cells = answer?.type === 'NoneType' ? [] : answer?.cells;
  return cells?.every((cell): cell is Cell => cell.length === 2) ? cells : undefined;
}

function compareList(right: readonly Cell[], report: ListReport): Finding | undefined {
  const { answer } = report;
  const problem = findProblem(report);
  if (problem) return { kind: 'problem', problem };
  if (!answer) return undefined; // A trace was full before the call returned.
  if (right.length === 0 && !answer.cells?.length) {
    return answer.type === 'NoneType' ? undefined : { kind: 'not-none', returned: answer.text };
  }
  const cells = listedCells(report);
  if (!cells) return { kind: 'not-cells', returned: answer.text };

  const [rightNames, names] = [right, cells].map((some) => new Set(some.map(cellName)));
  const missing = right.filter((cell) => !names.has(cellName(cell)));
  const extra = cells.filter((cell) => !rightNames.has(cellName(cell)));
  if (missing.length + extra.length > 0) return { kind: 'wrong-cells', missing, extra };
  // Each name can be deleted only once.
  const repeated = cells.find((cell) => !names.delete(cellName(cell)));
  return repeated ? { kind: 'repeated-cell', cell: repeated } : undefined;
}
