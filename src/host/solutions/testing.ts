import pMap from 'p-map';
import {
  type CancellationToken,
  Disposable,
  Location,
  MarkdownString,
  type TestItem,
  TestMessage,
  type TestRun,
  TestRunProfileKind,
  TestRunRequest,
  tests,
  Uri,
  workspace,
} from 'vscode';
import type { Place, Verdict } from '../../check';
import { reportingErrors } from '../workbench/errors';
import { findingOf } from './report';
import type { Reports } from './reports';
import { signalOf } from './signal';
import type { Solution } from './solution';
import type { Solutions } from './solutions';
import { rangeOf } from './source-marks';
import { checkOf, TestTree } from './test-tree';

const SOLUTIONS_AT_ONCE = 2;

/** Runs the checklist as VS Code's tests. */
export class Testing {
  private readonly controller = tests.createTestController('overflowGrid', 'Overflow Grid');
  private readonly tree = new TestTree(this.controller);
  private readonly profile = this.controller.createRunProfile(
    'Check Solution',
    TestRunProfileKind.Run,
    (request, token) =>
      reportingErrors(() => (request.continuous ? this.watch(request, token) : this.run(request))),
    true,
    undefined,
    true,
  );
  private readonly parts: Disposable;

  constructor(
    private readonly solutions: Solutions,
    private readonly reports: Reports,
  ) {
    const outdated = solutions.onDidChange(({ uri, checked }) => {
      const item = this.tree.find(uri);
      if (item && checked?.stale) this.controller.invalidateTestResults(item);
    });
    this.parts = Disposable.from(this.controller, this.tree, outdated);
  }

  async check(file: Uri): Promise<void> {
    await this.run(new TestRunRequest([await this.tree.itemFor(file)], [], this.profile));
  }

  dispose(): void {
    this.parts.dispose();
  }

  /** Checks at once, and again whenever a solution or a file that it imports is saved. */
  private async watch(request: TestRunRequest, token: CancellationToken): Promise<void> {
    const saves = workspace.onDidSaveTextDocument(({ uri }) => {
      const affected = this.itemsOf(request).filter((item) => this.solutionOf(item).uses(uri));
      const again = new TestRunRequest(affected, [], request.profile, true);
      if (affected.length > 0) void reportingErrors(() => this.run(again));
    });
    token.onCancellationRequested(() => void saves.dispose());
    await this.run(request);
  }

  /** One check cannot be judged apart from the others, so asking for one runs all eight. */
  private async run(request: TestRunRequest): Promise<void> {
    const items = this.itemsOf(request);
    const whole = new TestRunRequest(items, [], request.profile, request.continuous);
    const run = this.controller.createTestRun(whole, undefined, false);
    const cancel = signalOf(run.token);
    try {
      const judge = (item: TestItem): Promise<boolean> => this.judge(item, run, cancel);
      const judged = await pMap(items, judge, { concurrency: SOLUTIONS_AT_ONCE });
      if (request.continuous || items.length !== 1 || !judged[0]) return;
      const solution = this.solutionOf(items[0]);
      const [asked] = request.include ?? items;
      this.reports.show(solution, solution.checked, checkOf(asked));
    } finally {
      run.end();
    }
  }

  private async judge(item: TestItem, run: TestRun, cancel: AbortSignal): Promise<boolean> {
    if (cancel.aborted) return false;
    item.children.forEach((check) => run.started(check));
    const solution = this.solutionOf(item);
    const verdict = await solution.judge(undefined, cancel);
    if (verdict) record(verdict, await this.tree.itemFor(solution.uri), run);
    if (solution.checked?.stale) this.controller.invalidateTestResults(item);
    return !!verdict;
  }

  private itemsOf({ include = this.tree.all, exclude = [] }: TestRunRequest): TestItem[] {
    const solutions = new Set(include.map((item) => item.parent ?? item));
    return [...solutions].filter((item) => !exclude.includes(item));
  }

  private solutionOf({ id }: TestItem): Solution {
    return this.solutions.of(Uri.parse(id));
  }
}

function record(verdict: Verdict, item: TestItem, run: TestRun): void {
  const { message, notes, otherRule } = verdict;
  const lines = [`${item.label}: ${message}`, ...notes, otherRule?.message ?? ''];
  // The output is a terminal, which would obey any control character in the student's text.
  run.appendOutput(`${lines.map((line) => line.replace(/\p{Cc}/gu, ' ')).join('\r\n')}\r\n`);
  if (verdict.verdict === 'error') run.errored(item, messageAt(verdict.crash, [message]));
  for (const check of verdict.checks) {
    const test = item.children.get(check.id);
    if (!test) continue;
    if (check.status === 'fail') run.failed(test, messageAt(check, findingOf(check)));
    else run[check.status === 'pass' ? 'passed' : 'skipped'](test);
  }
}

function messageAt(place: Place | undefined, sentences: string[]): TestMessage {
  const location = place && new Location(Uri.file(place.file), rangeOf(place));
  // Only Markdown is wrapped to the view, and `appendText` would make every space unbreakable.
  const escaped = sentences.map((text) => text.replace(/[!-/:-@[-`{-~]/g, '\\$&'));
  return Object.assign(new TestMessage(new MarkdownString(escaped.join('\n\n'))), { location });
}
