import pMap from 'p-map';
import {
  type CancellationToken,
  type Memento,
  TestRunProfileKind,
  TestRunRequest,
  tests,
  workspace,
} from 'vscode';
import { reportingErrors } from '../workbench/errors';
import { ContinuousRun } from './continuous-run';
import type { Reports } from './reports';
import { saveSolution } from './saving';
import { toAbortSignal } from './abort-signal';
import type { SolutionStore, StoreEvent } from './solution-store';
import { TestResults } from './test-results';
import { getCheckId, TestTree } from './test-tree';
import type { TrackedSolution } from './tracked-solution';

const SOLUTIONS_AT_ONCE = 2;

/** Runs the checklist as VS Code's tests. */
export class Testing {
  private readonly controller = tests.createTestController('overflowGrid', 'Overflow Grid');
  private readonly profile = this.controller.createRunProfile(
    'Check Solution',
    TestRunProfileKind.Run,
    (request, token) =>
      request.continuous ? this.runContinuously(request, token) : this.runOnce(request),
  );
  private readonly tree = new TestTree(this.controller);
  private readonly results: TestResults;
  private readonly continuousRuns = new Set<ContinuousRun>();
  private readonly listener: { dispose(): void };

  constructor(
    private readonly store: SolutionStore,
    private readonly reports: Reports,
    memory: Memento,
  ) {
    this.results = new TestResults(this.controller, this.profile, this.tree, memory);
    this.profile.isDefault = true;
    this.profile.supportsContinuousRun = true;
    this.controller.resolveHandler = this.controller.refreshHandler = () => this.scanWorkspace();
    for (const solution of store.all) void this.tree.update(solution);
    this.listener = store.onDidChange((event) => this.follow(event));
  }

  async check(solution: TrackedSolution): Promise<void> {
    await this.runOnce(this.makeRequest([solution], false));
  }

  dispose(): void {
    this.listener.dispose();
    this.controller.dispose();
  }

  private async scanWorkspace(): Promise<void> {
    const folders = (workspace.workspaceFolders ?? []).filter(({ uri }) => uri.scheme === 'file');
    await Promise.all(folders.map(({ uri }) => this.store.scan(uri.fsPath)));
  }

  private follow({ kind, solution }: StoreEvent): void {
    if (kind === 'removed') this.tree.remove(solution);
    if (kind === 'scanned') {
      void this.tree.update(solution);
      for (const run of this.continuousRuns) void run.recheck(solution);
    }
    this.results.update();
  }

  /** Saves and checks. A run of one solution ends by showing its report. */
  private async runOnce(request: TestRunRequest): Promise<void> {
    const solutions = this.tree.requested(request);
    const only = solutions.length === 1 ? solutions[0] : undefined;
    const earlier = only?.checked;
    await this.run(request, solutions, { save: true });
    if (!only?.checked || only.checked === earlier) return;
    const asked = request.include?.at(0);
    this.reports.show(only, only.checked, asked ? getCheckId(asked) : undefined);
  }

  /** Checks at once, and again whenever a solution's files change on disk. */
  private async runContinuously(request: TestRunRequest, stop: CancellationToken): Promise<void> {
    const solutions = this.tree.requested(request);
    const continuous = new ContinuousRun(
      solutions,
      (solution) => this.tree.requested(request).includes(solution),
      async (due) => {
        if (stop.isCancellationRequested) return;
        // The user may be typing again by now, so nothing is saved.
        await this.run(this.makeRequest(due, true), due, { save: false, stop });
      },
    );
    const renames = workspace.onWillRenameFiles(({ files }) => {
      for (const { oldUri, newUri } of files) continuous.followRename(oldUri.fsPath, newUri.fsPath);
    });
    this.continuousRuns.add(continuous);
    stop.onCancellationRequested(() => {
      renames.dispose();
      this.continuousRuns.delete(continuous);
    });
    await continuous.start(() => this.run(request, solutions, { save: true, stop }));
  }

  private run(
    request: TestRunRequest,
    solutions: TrackedSolution[],
    { save, stop }: { save: boolean; stop?: CancellationToken },
  ): Promise<void> {
    return this.results.withTestRun(request, (run) => {
      const cancel = toAbortSignal(run.token, stop);
      const check = async (solution: TrackedSolution): Promise<void> => {
        if (save && !cancel.aborted) await saveSolution(solution.path);
        if (cancel.aborted) return;
        this.results.start(run, solution);
        const result = await solution.judge(undefined, cancel);
        if (result) this.results.record(run, solution, result);
      };
      return pMap(solutions, (solution) => reportingErrors(() => check(solution)), {
        concurrency: SOLUTIONS_AT_ONCE,
      });
    });
  }

  private makeRequest(solutions: TrackedSolution[], continuous: boolean): TestRunRequest {
    const items = solutions.flatMap((solution) => this.tree.find(solution) ?? []);
    return new TestRunRequest(items, [], this.profile, continuous);
  }
}
