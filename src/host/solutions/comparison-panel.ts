import { type Uri, ViewColumn, window } from 'vscode';
import type { FlatGrid } from '../../engine/grid';
import { type StopRule, withDefaults } from '../../engine/outcome';
import type { Comparison, ComparisonAction } from '../../protocol';
import { runState } from '../board/run-state';
import { Page, type PageOwner } from '../board/page';
import { Scheduler } from '../document/scheduler';
import type { Simulation } from '../document/simulation';

export interface Compared {
  grid: FlatGrid;
  stop: StopRule;
  comparison: Comparison;
  act(action: ComparisonAction): unknown;
}

/** A solution's frames beside the right ones. It has no document, and so does not outlive the window. */
export class ComparisonPanel implements PageOwner {
  readonly page: Page;
  private readonly scheduler = new Scheduler({
    progressed: () => this.inform(),
    started: () => undefined,
  });

  constructor(
    title: string,
    assets: Uri,
    private compared: Compared,
  ) {
    const view = window.createWebviewPanel('overflowGrid.comparison', title, ViewColumn.Beside);
    this.page = new Page(view, assets, this);
    view.onDidDispose(() => {
      this.scheduler.pause();
      this.page.dispose();
    });
  }

  get simulation(): Simulation | undefined {
    return this.scheduler.simulation;
  }

  greet(): void {
    const { grid, stop, comparison } = this.compared;
    this.scheduler.review({ wanted: { grid, options: withDefaults({ stop }) }, final: true });
    this.inform({ content: { grid, stop }, comparison });
  }

  receive(message: Parameters<PageOwner['receive']>[0]): unknown {
    return message.type === 'comparison' && this.compared.act(message.action);
  }

  private inform(news = {}): void {
    this.page.inform({ ...news, readOnly: true, run: runState(this.scheduler), answered: 0 });
  }
}
