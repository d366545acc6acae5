import { commands, type Disposable, env, type Uri, type WebviewPanel } from 'vscode';
import type { GridContent, Snapshot, UnreadableContent } from '../../protocol';
import { copyFrame, startFromStep } from '../commands/frame';
import { fillEmptyGrid } from '../commands/new-grid';
import { openText } from '../commands/open-text';
import type { OpenGrid } from '../document/open-grid';
import { RequestHandler } from '../document/request-handler';
import type { LiveRun } from '../document/live-run';
import { encodeContent } from './encode-content';
import { makeContent } from './content';
import { type OwnerMessage, PageConnection, type PageOwner } from './page-connection';
import { runState } from './run-state';

/** One board on one document. It acts on the page's messages, and keeps the page up to date. */
export class BoardPanel implements PageOwner {
  readonly page: PageConnection;
  private readonly listener: Disposable;
  /** What the page has been given. */
  private shown: { version: number; content: GridContent | UnreadableContent } | undefined;
  private readonly requests: RequestHandler;

  constructor(
    readonly grid: OpenGrid,
    view: WebviewPanel,
    assets: Uri,
  ) {
    this.page = new PageConnection(view, assets, this);
    // VS Code's undo and redo act on whatever has the focus. If the request had to wait for other
    // edits, that may be the Explorer by now, where it would undo a change to files.
    const stepHistory = async (direction: string): Promise<void> => {
      if (this.page.hasFocus) await commands.executeCommand(direction);
    };
    this.requests = new RequestHandler(grid.edits, grid.text, stepHistory);
    this.listener = grid.onDidChange(() => this.sendSnapshot());
  }

  get simulation(): LiveRun | undefined {
    return this.grid.scheduler.simulation;
  }

  pageLoaded(): Promise<void> {
    this.shown = undefined;
    this.requests.count = 0;
    return this.grid.refresh();
  }

  receive(message: OwnerMessage): unknown {
    const { grid } = this;
    switch (message.type) {
      case 'edit':
      case 'cancel':
      case 'undo':
      case 'redo':
        return this.requests.handle(message);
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

  /** `onDidChange` fires only when the edit queue is empty, so every request has been answered. */
  private sendSnapshot(): void {
    const { document, reading, scheduler, text } = this.grid;
    const { version } = document;
    let content: Snapshot['content'];
    if (this.shown?.version !== version) {
      const before = this.shown?.content;
      this.shown = { version, content: makeContent(document, reading) };
      content = encodeContent(before, this.shown.content);
    }
    this.page.sendSnapshot({
      content,
      readOnly: text.readOnly,
      run: runState(scheduler),
      answered: this.requests.count,
    });
  }
}
