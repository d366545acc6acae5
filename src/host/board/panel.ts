import { commands, type Disposable, env, type Uri, type WebviewPanel } from 'vscode';
import type { Readable, Unreadable } from '../../protocol';
import { copyFrame, startFromStep } from '../commands/frame';
import { fillEmptyGrid } from '../commands/new-grid';
import { openText } from '../commands/open-text';
import type { OpenGrid } from '../document/open-grid';
import { Requests } from '../document/requests';
import type { Simulation } from '../document/simulation';
import { amend } from './amend';
import { contentOf } from './content';
import { type OwnersMessage, Page, type PageOwner } from './page';
import { runState } from './run-state';

/** One board on one document. */
export class BoardPanel implements PageOwner {
  readonly page: Page;
  private readonly listener: Disposable;
  /** What the page has been given. */
  private shown: { version: number; content: Readable | Unreadable } | undefined;
  private readonly requests: Requests;

  constructor(
    readonly grid: OpenGrid,
    view: WebviewPanel,
    assets: Uri,
  ) {
    this.page = new Page(view, assets, this);
    // The commands go to whatever has the focus, which behind a backlog may be the Explorer by now.
    const travel = async (direction: string): Promise<unknown> =>
      this.page.hasFocus && commands.executeCommand(direction);
    this.requests = new Requests(grid.edits, grid.text, travel);
    this.listener = grid.onDidChange(() => this.inform());
  }

  get simulation(): Simulation | undefined {
    return this.grid.scheduler.simulation;
  }

  greet(): Promise<void> {
    this.shown = undefined;
    this.requests.count = 0;
    return this.grid.refresh();
  }

  receive(message: OwnersMessage): unknown {
    const { grid } = this;
    switch (message.type) {
      case 'edit':
      case 'cancel':
      case 'undo':
      case 'redo':
        return this.requests.make(message);
      case 'readClipboard':
        return env.clipboard.readText().then((text) => this.page.send({ type: 'paste', text }));
      case 'startFromStep':
        return startFromStep(grid, message.step);
      case 'copyFrame':
        return copyFrame(grid, message.step);
      case 'simulate':
        return grid.simulate();
      case 'pause':
        grid.scheduler.pause();
        return undefined;
      case 'openText':
        return openText(grid);
      case 'makeGrid':
        return fillEmptyGrid(grid);
      case 'report':
        return undefined;
    }
  }

  dispose(): void {
    this.page.dispose();
    this.listener.dispose();
  }

  /** The grid speaks only when its queue is empty, so by then every request has been answered. */
  private inform(): void {
    const { document, reading, scheduler, text } = this.grid;
    const { version } = document;
    const before = this.shown;
    this.shown =
      before?.version === version ? before : { version, content: contentOf(document, reading) };
    this.page.inform({
      content: this.shown === before ? undefined : amend(before?.content, this.shown.content),
      readOnly: text.readOnly,
      run: runState(scheduler),
      answered: this.requests.count,
    });
  }
}
