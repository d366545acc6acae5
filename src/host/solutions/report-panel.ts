import { basename } from 'node:path';
import { commands, Disposable, Uri, ViewColumn, window, workspace } from 'vscode';
import {
  type CheckId,
  failedChecks,
  type Place,
  type Verdict,
  whyNotComparable,
} from '../../check';
import { flatten } from '../../engine/grid';
import { withDefaults } from '../../engine/outcome';
import { Run } from '../../engine/run';
import { writeNewFile } from '../../format/write';
import type { SolutionView, GridContent, Report, ReportAction } from '../../protocol';
import type { Trace } from '../../trace/trace';
import { type OwnerMessage, PageConnection, type PageOwner } from '../board/page-connection';
import { runState } from '../board/run-state';
import { saveRun } from '../commands/export';
import { Scheduler, type SchedulerInput } from '../document/scheduler';
import type { LiveRun } from '../document/live-run';
import { sameUri, suggestSaveUri, writeSafely } from '../workbench/files';
import { askWhereToSaveGrid } from '../workbench/new-files';
import { openBoard } from '../workbench/tabs';
import { caseToShow, makeSolutionView, type GridCase, makeReport, findBlamedPlace } from './report';
import { SourceMarks } from './source-marks';
import type { SolutionResult, TrackedSolution } from './tracked-solution';

const ONE_GRID_NOTE =
  'A check that this one grid does not put to the test passes. Check Solution tries them all.';

/** What the boards show. */
interface Shown {
  gridCase: GridCase;
  content: GridContent;
  comparison: SolutionView;
}

/** The checklist and the boards of one solution. It has no document, so a reload closes it. */
export class ReportPanel implements PageOwner {
  readonly page: PageConnection;
  private readonly marks = new SourceMarks(() => this.page.view.viewColumn);
  private readonly scheduler = new Scheduler({
    progressed: () => this.sendSnapshot(),
    started() {},
  });
  /** The solution's latest result, when last seen. The user may have turned to an earlier one. */
  private followed: SolutionResult | undefined;
  private chosen: CheckId | undefined;
  private shown: Shown | undefined;
  /** What the page has been given. */
  private sent: Shown | undefined;

  constructor(
    private readonly solution: TrackedSolution,
    private result: SolutionResult,
    assets: Uri,
  ) {
    this.followed = solution.latest;
    const title = `Check: ${workspace.asRelativePath(solution.path)}`;
    const place = { viewColumn: ViewColumn.Beside, preserveFocus: true };
    const view = window.createWebviewPanel('overflowGrid.report', title, place);
    this.page = new PageConnection(view, assets, this);
    const parts = Disposable.from(
      this.page,
      this.marks,
      view.onDidChangeViewState(() => {
        if (!view.visible) void this.marks.mark(undefined);
      }),
      new Disposable(() => this.scheduler.pause()),
    );
    view.onDidDispose(() => void parts.dispose());
  }

  get simulation(): LiveRun | undefined {
    return this.scheduler.simulation;
  }

  private get file(): Uri {
    return Uri.file(this.solution.path);
  }

  /** The board's file, if this is the report of a comparison. */
  private get board(): Uri | undefined {
    const { board } = this.result;
    return board ? Uri.parse(board.uri) : undefined;
  }

  private get isStale(): boolean {
    return this.result.freshness !== 'current';
  }

  private get verdict(): Verdict {
    return this.result.verdict;
  }

  private get standing(): Report['standing'] {
    if (this.solution.isJudging) return 'checking';
    return this.isStale ? 'stale' : 'current';
  }

  /** The stop rule to offer. After a comparison it is for the board, and otherwise for the setting. */
  private get otherRule(): Report['otherRule'] {
    const { board, verdict } = this.result;
    if (!board) return verdict.otherRule;
    const stop = this.solution.stopRule;
    if (verdict.verdict !== 'fail' || stop === board.stop) return undefined;
    if (whyNotComparable(flatten(board.grid), stop)) return undefined;
    const message = `This board uses the stop rule ${board.stop}, but Check Solution uses ${stop}. You can switch the board.`;
    return { stop, message };
  }

  /** @param check The check to show from now on, for as long as it fails. */
  show(result: SolutionResult, check = this.chosen): void {
    this.result = result;
    this.chosen = check;
    const gridCase = caseToShow(result.verdict, check);
    if (gridCase !== this.shown?.gridCase) this.draw(gridCase);
    this.sendSnapshot();
  }

  /** Turns to a check that blames this line, unless the one on show does. */
  showCheckAt(file: Uri, line: number): void {
    const here = failedChecks(this.verdict.checks).filter(
      (check) => check.line === line && sameUri(file, Uri.file(check.file)),
    );
    const isShown = here.some((check) => check === this.shown?.gridCase);
    if (here.length > 0 && !isShown && !this.isStale) this.show(this.result, here[0].id);
  }

  /** Call this whenever the solution changes. */
  followSolution(): void {
    const { latest } = this.solution;
    const isNew = latest !== this.followed;
    this.followed = latest;
    // A trace names lines of the file as it was, so it is dropped once the file changes.
    if (this.isStale && this.shown?.comparison.trace) this.shown = undefined;
    this.show(latest && isNew ? latest : this.result);
  }

  pageLoaded(): void {
    this.sent = undefined;
    this.sendSnapshot();
  }

  async receive(message: OwnerMessage): Promise<void> {
    if (message.type === 'pause') this.scheduler.pause();
    if (message.type === 'simulate') await this.scheduler.demand(this.makeSchedulerInput());
    if (message.type === 'report') await this.act(message.action);
  }

  private async act(action: ReportAction): Promise<void> {
    const { shown, marks } = this;
    switch (action.kind) {
      case 'choose':
        this.show(this.result, action.check);
        break;
      case 'showLine': {
        const place = findBlamedPlace(this.verdict, this.chosen);
        if (place) await marks.goTo(place);
        break;
      }
      case 'showLines':
        if (shown) await this.showLines(shown.gridCase);
        break;
      case 'showMoment':
        await marks.mark(locateMoment(shown?.comparison.trace, action.moment));
        break;
      case 'showFrames':
        this.draw(shown?.gridCase);
        this.sendSnapshot();
        break;
      case 'saveGrid':
        if (shown) await this.saveGrid(shown.content);
        break;
      case 'saveTest':
        if (shown) await this.saveTest(shown.content);
        break;
      case 'checkAgain':
        await this.checkAgain();
        break;
      case 'switchRule':
        await this.switchRule();
    }
  }

  private async checkAgain(): Promise<void> {
    const { board, file } = this;
    if (board) await commands.executeCommand('overflowGrid.compareWithSolution', board, file);
    else await commands.executeCommand('overflowGrid.checkSolution', file);
  }

  private async switchRule(): Promise<void> {
    const { board, file } = this;
    const stop = this.otherRule?.stop;
    if (!stop) return;
    if (board) await commands.executeCommand('overflowGrid.switchBoardRule', board, file, stop);
    else await commands.executeCommand('overflowGrid.switchRule', file, stop);
  }

  private draw(gridCase: GridCase | undefined, trace?: Trace): void {
    const { stop, file } = this.verdict;
    if (gridCase) {
      const content = { grid: flatten(gridCase.grid), stop };
      this.shown = { gridCase, content, comparison: makeSolutionView(gridCase, file, trace) };
    } else {
      this.shown = undefined;
    }
    this.scheduler.review(this.makeSchedulerInput());
    void this.marks.mark(undefined);
  }

  private makeSchedulerInput(): SchedulerInput {
    if (!this.shown || this.shown.comparison.list) return { wanted: 'blank', final: true };
    const { grid, stop } = this.shown.content;
    return { wanted: { grid, options: withDefaults({ stop }) }, final: true };
  }

  private sendSnapshot(): void {
    const { shown } = this;
    const news = shown === this.sent ? undefined : shown;
    this.sent = shown;
    const report = {
      ...makeReport(this.verdict, this.standing, this.chosen),
      otherRule: this.otherRule,
    };
    if (this.result.board) report.notes = [...report.notes, ONE_GRID_NOTE];
    this.page.sendSnapshot({
      content: news?.content,
      comparison: news?.comparison,
      report,
      readOnly: true,
      run: runState(this.scheduler),
      answered: 0,
    });
  }

  private async showLines(gridCase: GridCase): Promise<void> {
    const trace = await this.solution.trace(gridCase, this.verdict.stop);
    if (gridCase !== this.shown?.gridCase || this.isStale) return;
    if (trace.moments.length === 0) throw new Error('No line of it ran to its end on this grid.');
    this.draw(gridCase, trace);
    this.sendSnapshot();
  }

  private async saveGrid({ grid, stop }: GridContent): Promise<void> {
    const name = `${this.module}-${grid.rows}x${grid.columns}.grid`;
    const target = await askWhereToSaveGrid(suggestSaveUri(this.file, name));
    if (!target) return;
    await writeSafely(target, [writeNewFile(grid, stop)]);
    await openBoard(target);
  }

  private saveTest({ grid, stop }: GridContent): Promise<void> {
    const stem = `${this.module}-${grid.rows}x${grid.columns}`;
    return saveRun(new Run(grid, { stop }), 'unittest', stem, this.file, this.module);
  }

  private get module(): string {
    return basename(this.solution.path).replace(/\.py$/i, '');
  }
}

function locateMoment(trace: Trace | undefined, index: number): Place | undefined {
  const moment = trace?.moments.at(index);
  if (!trace || !moment) return undefined;
  return { file: trace.calls[moment.call].file, line: moment.line };
}
