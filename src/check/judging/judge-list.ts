import { type Cell, cellName } from '../../engine/grid';
import type { Reply } from '../running/reply';
import type { Attempt, Finding } from './fault';
import type { Trial } from './trial';

export function judgeList(trial: Trial, reply: Reply): Attempt {
  const finding = listFinding(trial.list, reply);
  const faults = finding ? [{ ...finding, check: 'list' as const, step: 0 }] : [];
  return { trial, reply, faults, shown: finding ? [] : ['list'], excused: [], steps: [] };
}

/** The cells that `get_overflow_list` returned, unless it returned something else. */
export function listedCells({ list }: Reply): Cell[] | undefined {
  const cells = list?.type === 'NoneType' ? [] : list?.cells;
  return cells?.every((cell): cell is Cell => cell.length === 2) ? cells : undefined;
}

export function listFinding(right: readonly Cell[], reply: Reply): Finding | undefined {
  const { list, problem } = reply;
  if (problem) return { kind: 'problem', problem };
  if (right.length === 0 && !list?.cells?.length) {
    return list?.type === 'NoneType' ? undefined : { kind: 'not-none' };
  }
  const cells = listedCells(reply);
  if (!cells) return { kind: 'not-cells' };

  const [rightNames, names] = [right, cells].map((some) => new Set(some.map(cellName)));
  const missing = right.filter((cell) => !names.has(cellName(cell)));
  const extra = cells.filter((cell) => !rightNames.has(cellName(cell)));
  if (missing.length + extra.length > 0) return { kind: 'wrong-cells', missing, extra };
  const repeated = cells.find((cell) => !names.delete(cellName(cell)));
  return repeated && { kind: 'repeated-cell', cell: repeated };
}
