// Where a solution's list is wrong, `overflow` is judged with a right list in its place.
import type { Program } from '../running/program';
import type { ListForm } from '../verdict';
import { tryList } from './attempts';
import type { ListAttempt, RunAttempt } from './fault';
import { Position } from './position';

const CONTAINERS = ['list', 'tuple', 'set', 'dict'] as const;

/**
 * The lists to try `overflow` with, where undefined is the solution's own.
 *
 * The two functions may share a misunderstanding, and that is still only one slip. For example,
 * the list returns `[]` in place of `None`, and `overflow` tests `len(cells) == 0`; or both put
 * the column before the row.
 */
export function listsToTry(lists: readonly ListAttempt[]): (ListForm | undefined)[] {
  if (lists.length > 0 && lists.every(({ faults }) => faults.length === 0)) return [undefined];

  const answers = lists.flatMap(({ report }) => report.answer ?? []);
  const filled = answers.find(({ cells }) => cells?.length);
  const container = CONTAINERS.find((type) => type === filled?.type) ?? 'list';
  const hasLists = container !== 'set' && String(filled?.cellTypes) === 'list';
  const right: ListForm = { container, cell: hasLists ? 'list' : 'tuple', isNoneWhenEmpty: true };

  const choices: (ListForm | undefined)[] = [right];
  if (answers.some(({ cells }) => cells?.length === 0)) {
    choices.push({ ...right, isNoneWhenEmpty: false });
  }
  if (answers.length > 0 && answers.length === lists.length) choices.push(undefined);
  return choices;
}

/** The runs that went wrong in a step, or in stopping, at a grid on which the list is wrong too. */
export async function findMisledRuns(
  program: Program,
  runs: RunAttempt[],
): Promise<Set<RunAttempt>> {
  const suspects = runs.flatMap((run) =>
    run.faults.flatMap(({ check, step }) => {
      const grid = step > 1 ? run.report.frames[step - 2] : run.trial.grid;
      if (!grid || !['step', 'touching', 'stop'].includes(check)) return [];
      const list = new Position(grid).overflowing;
      return [{ run, trial: { ...run.trial, grid, list, earlierGrids: [], rightList: undefined } }];
    }),
  );
  const lists = await tryList(
    program,
    suspects.map(({ trial }) => trial),
  );
  const isMisleading = (index: number) =>
    lists.at(index)?.faults.some(({ kind }) => kind !== 'not-none');
  return new Set(suspects.filter((_, index) => isMisleading(index)).map(({ run }) => run));
}
