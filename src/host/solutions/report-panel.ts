import { basename } from 'node:path';
import { commands, Disposable, Uri, ViewColumn, window, workspace } from 'vscode';
import { type CheckId, failedChecks, type Place, type Trace, type Verdict } from '../../check';
import { flatten } from '../../engine/grid';
import { withDefaults } from '../../engine/outcome';
import { Run } from '../../engine/run';
import { writeNewFile } from '../../format/write';
import type { Comparison, Readable, Report, ReportAction } from '../../protocol';
import { type OwnersMessage, Page, type PageOwner } from '../board/page';
import { runState } from '../board/run-state';
import { saveRun } from '../commands/export';
import { Scheduler, type Situation } from '../document/scheduler';
import type { Simulation } from '../document/simulation';
import { sameUri, suggestion, writeSafely } from '../workbench/files';
import { askWhereToSaveGrid } from '../workbench/new-files';
import { openBoard } from '../workbench/tabs';
import { comparisonOf, type GridCase, caseToShow, placeIn, reportOn } from './report';
import type { Judgement, Solution } from './solution';
import { SourceMarks } from './source-marks';

const ONE_GRID =
  'A check that this one grid does not put to the test passes. Check Solution tries them all.';

/** What the boards show. */
interface Shown {
  gridCase: GridCase;
  content: Readable;
  comparison: Comparison;
}

/** The checklist and the boards of one solution. It has no document, and so ends with the window. */
export class ReportPanel implements PageOwner {
  readonly page: Page;
  private readonly marks = new SourceMarks(() => this.page.view.viewColumn);
  private readonly scheduler = new Scheduler({ progressed: () => this.inform(), started() {} });
  /** The solution's latest judgement, when last seen. The user may have turned to an earlier one. */
  private followed: Judgement | undefined;
  private chosen: CheckId | undefined;
  private shown: Shown | undefined;
  /** What the page has been given. */
  private sent: Shown | undefined;

  constructor(
    private readonly solution: Solution,
    private judgement: Judgement,
    assets: Uri,
  ) {
    this.followed = solution.latest;
    const title = `Check: ${workspace.asRelativePath(solution.uri)}`;
    const place = { viewColumn: ViewColumn.Beside, preserveFocus: true };
    const view = window.createWebviewPanel('overflowGrid.report', title, place);
    this.page = new Page(view, assets, this);
    const parts = Disposable.from(
      this.page,
      this.marks,
      solution.onDidChange(() => this.follow()),
      view.onDidChangeViewState(() => view.visible || this.marks.mark(undefined)),
      new Disposable(() => this.scheduler.pause()),
    );
    view.onDidDispose(() => void parts.dispose());
  }

  get simulation(): Simulation | undefined {
    return this.scheduler.simulation;
  }

  private get verdict(): Verdict {
    return this.judgement.verdict;
  }

  /** @param check The check to show from now on, for as long as it fails. */
  show(judgement: Judgement, check = this.chosen): void {
    this.judgement = judgement;
    this.chosen = check;
    const gridCase = caseToShow(judgement.verdict, check);
    if (gridCase !== this.shown?.gridCase) this.draw(gridCase);
    this.inform();
  }

  /** Turns to a check that blames this line, unless the one on show does. */
  showCheckAt(file: Uri, line: number): void {
    const here = failedChecks(this.verdict.checks).filter(
      (check) => check.line === line && sameUri(file, Uri.file(check.file)),
    );
    const isShown = here.some((check) => check === this.shown?.gridCase);
    if (here.length > 0 && !isShown && !this.judgement.stale) this.show(this.judgement, here[0].id);
  }

  greet(): void {
    this.sent = undefined;
    this.inform();
  }

  receive(message: OwnersMessage): unknown {
    if (message.type === 'pause') this.scheduler.pause();
    if (message.type === 'simulate') return this.scheduler.demand(this.situation());
    return message.type === 'report' && this.act(message.action);
  }

  private act(action: ReportAction): unknown {
    const { solution, judgement, shown, marks } = this;
    const place = placeIn(this.verdict, this.chosen);
    switch (action.kind) {
      case 'choose':
        this.show(judgement, action.check);
        return undefined;
      case 'showLine':
        return place && marks.goTo(place);
      case 'showLines':
        return shown && this.showLines(shown.gridCase);
      case 'showMoment':
        return marks.mark(
          shown?.comparison.trace && placeAt(shown.comparison.trace, action.moment),
        );
      case 'showFrames':
        this.draw(shown?.gridCase);
        this.inform();
        return undefined;
      case 'saveGrid':
      case 'saveTest':
        return shown && this[action.kind](shown.content);
      case 'checkAgain':
        return judgement.on
          ? commands.executeCommand(
              'overflowGrid.compareWithSolution',
              judgement.on.board,
              solution.uri,
            )
          : commands.executeCommand('overflowGrid.checkSolution', solution.uri);
      case 'switchRule':
        return commands.executeCommand('overflowGrid.switchRule', solution.uri);
    }
  }

  private follow(): void {
    const { latest } = this.solution;
    const isNew = latest !== this.followed;
    this.followed = latest;
    // The lines of a trace are those of the file as it was.
    if (this.judgement.stale && this.shown?.comparison.trace) this.shown = undefined;
    this.show(latest && isNew ? latest : this.judgement);
  }

  private draw(gridCase: GridCase | undefined, trace?: Trace): void {
    const { stop, file } = this.verdict;
    this.shown = gridCase && {
      gridCase,
      content: { grid: flatten(gridCase.grid), stop },
      comparison: comparisonOf(gridCase, file, trace),
    };
    this.scheduler.review(this.situation());
    void this.marks.mark(undefined);
  }

  private situation(): Situation {
    if (!this.shown || this.shown.comparison.list) return { wanted: 'blank', final: true };
    const { grid, stop } = this.shown.content;
    return { wanted: { grid, options: withDefaults({ stop }) }, final: true };
  }

  private inform(): void {
    const { shown, judgement, verdict, chosen } = this;
    const news = shown === this.sent ? undefined : shown;
    this.sent = shown;
    const settled: Report['standing'] = judgement.stale ? 'stale' : 'current';
    const report = reportOn(verdict, this.solution.isBeingJudged ? 'checking' : settled, chosen);
    this.page.inform({
      content: news?.content,
      comparison: news?.comparison,
      // A grid of the user's has its own stop rule, which no setting would change.
      report: judgement.on
        ? { ...report, otherRule: undefined, notes: [...report.notes, ONE_GRID] }
        : report,
      readOnly: true,
      run: runState(this.scheduler),
      answered: 0,
    });
  }

  private async showLines(gridCase: GridCase): Promise<void> {
    const trace = await this.solution.trace(gridCase, this.verdict.stop);
    if (gridCase !== this.shown?.gridCase || this.judgement.stale) return;
    if (trace.moments.length === 0) throw new Error('No line of it ran to its end on this grid.');
    this.draw(gridCase, trace);
    this.inform();
  }

  private async saveGrid({ grid, stop }: Readable): Promise<void> {
    const name = `${this.module}-${grid.rows}x${grid.columns}.grid`;
    const target = await askWhereToSaveGrid(suggestion(this.solution.uri, name));
    if (!target) return;
    await writeSafely(target, [writeNewFile(grid, stop)]);
    await openBoard(target);
  }

  private saveTest({ grid, stop }: Readable): Promise<void> {
    const stem = `${this.module}-${grid.rows}x${grid.columns}`;
    return saveRun(new Run(grid, { stop }), 'unittest', stem, this.solution.uri, this.module);
  }

  private get module(): string {
    return basename(this.solution.uri.fsPath).replace(/\.py$/i, '');
  }
}

function placeAt({ files, moments }: Trace, index: number): Place | undefined {
  const moment = moments.at(index);
  return moment && { file: files[moment.file], line: moment.line };
}
