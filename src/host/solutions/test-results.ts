// Keeps the results that VS Code shows in step with those of the solutions.
import {
  Location,
  MarkdownString,
  type Memento,
  type TestController,
  type TestItem,
  TestMessage,
  type TestRun,
  type TestRunProfile,
  TestRunRequest,
  Uri,
} from 'vscode';
import {
  describeFailure,
  type FailedCheck,
  type Place,
  showStatus,
  summarise,
  type Verdict,
} from '../../check';
import { lineRange } from './source-marks';
import type { TestTree } from './test-tree';
import type { SolutionResult, TrackedSolution } from './tracked-solution';

/** Whether the workspace's newest run has results, which VS Code would count again after a reload. */
const HAS_RESULTS = 'hasTestResults';

export class TestResults {
  /** The result that VS Code has for each solution, and whether it is marked as outdated there. */
  private readonly shown = new Map<
    TrackedSolution,
    { result: SolutionResult; outdated: boolean }
  >();
  private liveRuns = 0;

  constructor(
    private readonly controller: TestController,
    private readonly profile: TestRunProfile,
    private readonly tree: TestTree,
    private readonly memory: Memento,
  ) {
    // The files may have changed while no window was open.
    if (memory.get(HAS_RESULTS)) this.republish();
  }

  /** Makes a test run that lasts as long as the work. */
  async withTestRun(
    request: TestRunRequest,
    work: (run: TestRun) => Promise<unknown>,
  ): Promise<void> {
    const run = this.controller.createTestRun(request);
    this.liveRuns++;
    try {
      await work(run);
    } finally {
      run.end();
      this.liveRuns--;
      this.update();
    }
  }

  start(run: TestRun, solution: TrackedSolution): void {
    // Forget the last result. Marking it as outdated later would also mark the one that is coming.
    this.shown.delete(solution);
    this.tree.find(solution)?.children.forEach((check) => run.started(check));
  }

  record(run: TestRun, solution: TrackedSolution, result: SolutionResult): void {
    const item = this.tree.find(solution);
    if (!item) return;
    recordVerdict(run, item, result.verdict);
    this.shown.set(solution, { result, outdated: false });
    void this.memory.update(HAS_RESULTS, true);
    this.markOutdated();
  }

  /** Call this whenever a solution changes. */
  update(): void {
    this.markOutdated();
    // VS Code is wrong if it still counts an obsolete result, or dims one that an undo has restored.
    const isUntrue = [...this.shown.values()].some(
      ({ result, outdated }) =>
        result.freshness === 'obsolete' || (outdated && result.freshness === 'current'),
    );
    if (isUntrue && this.liveRuns === 0) this.republish();
  }

  private markOutdated(): void {
    for (const [solution, entry] of this.shown) {
      if (entry.outdated || entry.result.freshness === 'current') continue;
      entry.outdated = true;
      const item = this.tree.find(solution);
      if (item) this.controller.invalidateTestResults(item);
    }
  }

  /**
   * The badge and the messages in the editor come from the newest run, even if it is outdated, and
   * no result can be taken back. So this makes a newer run, of the results that still hold.
   */
  private republish(): void {
    // The two flags make it a continuous run that keeps the focus, so that it opens no view.
    const request = new TestRunRequest(undefined, undefined, this.profile, true, true);
    const run = this.controller.createTestRun(request, 'Results that still hold');
    for (const [solution, { result }] of this.shown) {
      if (result.freshness === 'obsolete') this.shown.delete(solution);
      else this.record(run, solution, result);
    }
    if (this.shown.size === 0) {
      run.appendOutput('The last results are out of date. Run the tests again.\r\n');
      void this.memory.update(HAS_RESULTS, undefined);
    }
    run.end();
  }
}

function recordVerdict(run: TestRun, item: TestItem, verdict: Verdict): void {
  const { message, notes, otherRule } = verdict;
  const lines = [
    `${item.label}: ${summarise(verdict).join(' ')}`,
    ...notes,
    otherRule?.message ?? '',
  ];
  // The output is a terminal, which would obey any control character in the student's text.
  run.appendOutput(`${lines.map((line) => line.replace(/\p{Cc}/gu, ' ')).join('\r\n')}\r\n`);
  if (verdict.verdict === 'error') {
    run.errored(item, testMessage(escapeMarkdown(message), verdict.crash));
  }
  for (const check of verdict.checks) {
    const test = item.children.get(check.id);
    if (!test) continue;
    const status = showStatus(check, verdict.stop);
    // VS Code calls both of the other statuses "skipped".
    test.description = status.startsWith('not') ? `${check.id}, ${status}` : check.id;
    if (check.status === 'fail') run.failed(test, testMessage(asMarkdown(check), check));
    else if (status === 'pass') run.passed(test);
    else run.skipped(test);
  }
}

function asMarkdown(failure: FailedCheck): string {
  const paragraphs = describeFailure(failure).map(({ label, text }) => {
    // Between backticks, Markdown takes every character as it is.
    const parts = text
      .split('`')
      .map((part, index) => (index % 2 === 1 ? part : escapeMarkdown(part)));
    return `**${label}:** ${parts.join('`')}`;
  });
  return paragraphs.join('\n\n');
}

/** Only Markdown is wrapped to the view, and `appendText` would make every space unbreakable. */
function escapeMarkdown(text: string): string {
  return text.replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

function testMessage(markdown: string, place: Place | undefined): TestMessage {
  const message = new TestMessage(new MarkdownString(markdown));
  if (place) message.location = new Location(Uri.file(place.file), lineRange(place.line));
  return message;
}
