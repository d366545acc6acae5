import { readFile } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { type TestController, type TestItem, type TestRunRequest, Uri, workspace } from 'vscode';
import { CHECK_IDS, type CheckId, findDefinitions, TITLES } from '../../check';
import { lineRange } from './source-marks';
import type { TrackedSolution } from './tracked-solution';

export function getCheckId(item: TestItem): CheckId | undefined {
  return CHECK_IDS.find((id) => id === item.id);
}

/** The Testing view's items: one for each solution, with its eight checks under it. */
export class TestTree {
  private readonly items = new Map<TrackedSolution, TestItem>();
  /** Part of each id. VS Code keeps results by id, and would give a new file those of an old one. */
  private removals = 0;

  constructor(private readonly controller: TestController) {}

  find(solution: TrackedSolution): TestItem | undefined {
    return this.items.get(solution);
  }

  /** One check cannot be judged apart from the others, so asking for one asks for its solution. */
  requested({ include, exclude = [] }: TestRunRequest): TrackedSolution[] {
    const included = new Set(include?.map((item) => item.parent ?? item) ?? this.items.values());
    return [...this.items]
      .filter(([, item]) => included.has(item) && !exclude.includes(item))
      .map(([solution]) => solution);
  }

  /** Adds the solution if it is new, and puts its checks on the lines that define its functions. */
  async update(solution: TrackedSolution): Promise<void> {
    const item = this.find(solution) ?? this.add(solution);
    const definitions = findDefinitions(await readFile(solution.path, 'utf8').catch(() => ''));
    for (const [id, check] of item.children) {
      check.range = lineRange(definitions.at(id === 'list' ? 0 : -1)?.line ?? 1);
    }
  }

  remove(solution: TrackedSolution): void {
    const item = this.find(solution);
    if (item) this.controller.items.delete(item.id);
    this.items.delete(solution);
    this.removals++;
  }

  private add(solution: TrackedSolution): TestItem {
    const { controller } = this;
    const uri = Uri.file(solution.path);
    const id = `${uri.toString()}#${this.removals}`;
    const item = controller.createTestItem(id, basename(solution.path), uri);
    const folder = dirname(workspace.asRelativePath(uri));
    item.description = folder === '.' ? undefined : folder;
    for (const [index, checkId] of CHECK_IDS.entries()) {
      const check = controller.createTestItem(checkId, TITLES[checkId], uri);
      check.description = checkId;
      check.sortText = `${index}`;
      item.children.add(check);
    }
    controller.items.add(item);
    this.items.set(solution, item);
    return item;
  }
}
